package org.jmpirun.launcher.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.CallTotals.SizeClass;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.jmpirun.launcher.recorder.ProcessUsage;
import org.jmpirun.launcher.recorder.RankProfile;
import org.jspecify.annotations.Nullable;

/** Reads the ranks' times and calls from a file of {@code --profile-json}, and skips the rest. */
public final class ProfileReader {
  private static final int MOST_RANKS = 1 << 22;

  private record SavedJob(
      int format, boolean complete, int size, @Nullable List<@Nullable SavedRank> ranks) {}

  private record SavedRank(
      int rank,
      @Nullable String host,
      double seconds,
      double mpiSeconds,
      @Nullable Map<String, @Nullable SavedCall> calls) {}

  private record SavedCall(
      long count, long bytes, double seconds, @Nullable List<@Nullable SavedCall> sizes) {}

  private final Path file;

  private ProfileReader(Path file) {
    this.file = file;
  }

  /** Refuses a file that is no profile, or one in which no rank was recorded. */
  public static JobProfile read(Path file) {
    ProfileReader reader = new ProfileReader(file);
    try (Reader in = new InputStreamReader(Files.newInputStream(file), UTF_8)) {
      return reader.job(
          new GsonBuilder().setStrictness(Strictness.STRICT).create().fromJson(in, SavedJob.class));
    } catch (IOException e) {
      throw Refusal.badInput(
          "cannot read profile " + file + ": " + IoFailures.reason(e) + ". Check the path.");
    } catch (JsonParseException e) {
      String cause = String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
      throw reader.refusal(
          "is cut short, or is not a profile's JSON in UTF-8 ("
              + cause.lines().findFirst().orElse("").replaceFirst(".* (at line \\d+)", "$1")
              + ")");
    }
  }

  private JobProfile job(@Nullable SavedJob job) {
    if (job == null || job.format() == 0 || job.ranks() == null) {
      throw refusal("is empty, or lacks \"format\" or \"ranks\"");
    }
    if (job.format() != ProfileJson.FORMAT) {
      throw refusal(
          "has format " + job.format() + ", and this jmpirun reads " + ProfileJson.FORMAT);
    }
    if (job.ranks().isEmpty()) {
      throw refusal("holds no rank, so no MPI call was recorded");
    }
    List<String> hosts = new ArrayList<>(Collections.nCopies(inRange(job.size()), ""));
    List<RankProfile> ranks = new ArrayList<>();
    for (SavedRank rank : job.ranks()) {
      if (rank == null || rank.calls() == null || rank.mpiSeconds() < 0 || rank.seconds() < 0) {
        throw refusal("has a rank without calls, or with a negative time");
      }
      hosts.addAll(Collections.nCopies(Math.max(0, inRange(rank.rank()) + 1 - hosts.size()), ""));
      hosts.set(rank.rank(), requireNonNullElse(rank.host(), ""));
      Map<String, CallTotals> calls = new TreeMap<>();
      rank.calls().forEach((name, call) -> calls.put(name, totals(checked(call))));
      ranks.add(
          new RankProfile(
              rank.rank(),
              job.complete(),
              rank.seconds(),
              Math.min(rank.mpiSeconds(), rank.seconds()),
              0,
              0,
              ProcessUsage.NONE,
              calls,
              PeerBytes.of()));
    }
    return new JobProfile("", hosts, ranks);
  }

  /** Without a histogram, all of a function's messages count as of their mean size. */
  private CallTotals totals(SavedCall call) {
    List<SavedCall> classes = new ArrayList<>();
    if (call.sizes() != null) {
      call.sizes().forEach(size -> classes.add(checked(size)));
    } else if (call.bytes() > 0) {
      classes.add(call);
    }
    List<SizeClass> sizes =
        classes.stream()
            .filter(size -> size.count() > 0)
            .map(
                size ->
                    new SizeClass(
                        Long.highestOneBit(size.bytes() / size.count()),
                        size.count(),
                        size.bytes(),
                        size.seconds()))
            .toList();
    return new CallTotals(call.count(), call.bytes(), call.seconds(), sizes);
  }

  private SavedCall checked(@Nullable SavedCall call) {
    if (call == null || call.count() < 0 || call.bytes() < 0 || call.seconds() < 0) {
      throw refusal("has a call with a missing or negative figure");
    }
    return call;
  }

  private int inRange(int rank) {
    if (rank < 0 || rank > MOST_RANKS) {
      throw refusal("has a rank or size of " + rank + ", outside 0 to " + MOST_RANKS);
    }
    return rank;
  }

  private Refusal refusal(String fault) {
    return Refusal.badInput(
        "profile " + file + " " + fault + ". Make one with jmpirun --profile-json FILE.");
  }
}
