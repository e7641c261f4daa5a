package org.jmpirun.launcher.tune;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.translate.Target;

/**
 * What a dry run says of a job.
 *
 * @param mpi the library and its version
 * @param file the tuning file that it would load
 * @param wantedName the name of the file that would suit it exactly
 */
record JobShape(
    String mpi,
    String provider,
    String transport,
    String platform,
    int ranks,
    List<String> hosts,
    Optional<Path> file,
    String wantedName) {

  static JobShape parse(String json) {
    JsonObject plan = JsonParser.parseString(json).getAsJsonObject();
    JsonObject tuning = plan.getAsJsonObject("tuning");
    List<JsonElement> ranks = plan.getAsJsonArray("ranks").asList();
    return new JobShape(
        text(plan, "mpi")
            .orElseThrow(
                () -> Refusal.cannotLaunch("no MPI library was found. Name one with --mpi.")),
        plan.get("provider").getAsString(),
        plan.get("transport").getAsString(),
        plan.get("platform").getAsString(),
        ranks.size(),
        ranks.stream()
            .map(rank -> rank.getAsJsonObject().get("host").getAsString())
            .distinct()
            .toList(),
        text(tuning, "file").map(Path::of),
        tuning.get("wanted").getAsString());
  }

  Family family() {
    return Stream.of(Family.values())
        .filter(f -> mpi.startsWith(f.title()))
        .findFirst()
        .orElseThrow();
  }

  /** {@code shm}, {@code shm-ofi} or {@code ofi}. */
  static String fabricsOf(String fileName) {
    String[] fields = fileName.split("[_.]", -1);
    return fields.length > 2 ? fields[2] : "";
  }

  Target target(Map<String, String> userVariables) {
    String version = mpi.substring(family().title().length()).strip();
    int major = Integer.parseInt(version.split("\\.", 2)[0]);
    return new Target(family(), major, ranks, hosts.size() > 1, userVariables);
  }

  JobShape requireSeveralRanks() {
    if (ranks < 2) {
      throw Refusal.badInput("one rank has no collectives to time. Give -n 2 or more.");
    }
    return this;
  }

  /** Such as "2 ranks on a (skx), Open MPI 4.1.4, shared memory". */
  String describe() {
    return (Plural.of(ranks, "rank") + " on " + HostMessages.names(hosts) + " (" + platform + "), ")
        + (mpi + ", " + transport);
  }

  private static Optional<String> text(JsonObject object, String name) {
    return Optional.of(object.get(name))
        .filter(JsonElement::isJsonPrimitive)
        .map(JsonElement::getAsString);
  }
}
