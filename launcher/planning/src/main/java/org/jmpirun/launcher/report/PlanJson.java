package org.jmpirun.launcher.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jmpirun.launcher.gpus.Gpu;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Writes a plan as one JSON object. Fields may be added; none changes its meaning. */
public final class PlanJson {
  private static final int FORMAT = 1;

  private final LaunchPlan plan;
  private final JsonWriter json;

  private PlanJson(LaunchPlan plan, JsonWriter json) {
    this.plan = plan;
    this.json = json;
  }

  public static void write(LaunchPlan plan, Writer out) throws IOException {
    new PlanJson(plan, new JsonWriter(out)).write();
    out.append('\n').flush();
  }

  private void write() throws IOException {
    json.beginObject().name("format").value(FORMAT);
    json.name("mpi").value(plan.mpi().map(MpiInstallation::title).orElse(null));
    json.name("provider").value(plan.provider().name());
    json.name("transport").value(plan.provider().transport());
    json.name("platform").value(plan.tuning().platform().name());
    json.name("tuning").beginObject();
    json.name("file").value(plan.tuning().file().map(Path::toString).orElse(null));
    json.name("wanted").value(plan.tuning().wantedName());
    strings(
        "notFound",
        plan.tuning().lookup().notFound().stream().map(p -> p.getFileName().toString()).toList());
    json.endObject();
    strings("notices", plan.notices());
    ranks();
    json.endObject();
  }

  private void ranks() throws IOException {
    json.name("ranks").beginArray();
    int[] written = new int[plan.hosts().size()];
    for (int index : plan.world().hostOfRank()) {
      HostPlan host = plan.hosts().get(index);
      List<Gpu> gpus = plan.gpus().of(index, written[index]).gpus();
      RankPlan rank = host.ranks().get(written[index]++);
      json.beginObject().name("rank").value(rank.rank());
      json.name("host").value(plan.world().hosts().get(index));
      json.name("program").value(rank.program());
      json.name("pinned").value(!rank.cpus().isEmpty());
      numbers("cpus", RankTable.cpusOf(plan, host, rank));
      numbers("gpus", gpus.stream().map(Gpu::number).toList());
      strings("gpuIds", gpus.stream().map(Gpu::id).toList());
      json.endObject();
    }
    json.endArray();
  }

  private void strings(String name, Collection<String> values) throws IOException {
    json.name(name).beginArray();
    for (String value : values) {
      json.value(value);
    }
    json.endArray();
  }

  private void numbers(String name, List<Integer> values) throws IOException {
    json.name(name).beginArray();
    for (int value : values) {
      json.value(value);
    }
    json.endArray();
  }
}
