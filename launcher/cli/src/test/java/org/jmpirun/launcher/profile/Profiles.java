package org.jmpirun.launcher.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.jmpirun.launcher.recorder.ProcessUsage;
import org.jmpirun.launcher.recorder.RankProfile;

/** Profiles for tests, whose ranks run for 10 s, four to a host. */
public final class Profiles {
  private Profiles() {}

  public static JobProfile job(int ranks, IntFunction<RankProfile> rank) {
    return new JobProfile(
        "program",
        IntStream.range(0, ranks).mapToObj(i -> "node" + i / 4).toList(),
        IntStream.range(0, ranks).mapToObj(rank).toList());
  }

  public static RankProfile rank(int rank, String call, long bytes, double mpiSeconds) {
    return rank(rank, Map.of(call, calls(bytes, mpiSeconds)), PeerBytes.of());
  }

  public static RankProfile rank(int rank, Map<String, CallTotals> calls, PeerBytes sent) {
    double mpiSeconds = calls.values().stream().mapToDouble(CallTotals::seconds).sum();
    ProcessUsage usage = new ProcessUsage(10, 0, 1 << 28);
    return new RankProfile(rank, true, 10, mpiSeconds, 0.2, 0.1, usage, calls, sent);
  }

  /** 4,096 ranks in a periodic cube, with twelve functions. Rank 2500 holds the others up. */
  static JobProfile stencil() {
    int ranks = 4096;
    return job(
        ranks,
        rank -> {
          Map<String, CallTotals> calls = new HashMap<>();
          calls.put("MPI_Allreduce", calls(8, rank == 2500 ? 0.1 : 3 + rank % 256 / 512.0));
          String others =
              "Isend Irecv Sendrecv Bcast Gather Gatherv Scatter Reduce Alltoallv Allgather"
                  + " Neighbor_alltoallw";
          for (String name : others.split(" ", -1)) {
            calls.put("MPI_" + name, calls(1L << (2 * calls.size()), 0.01 * calls.size()));
          }
          long[] sent = new long[ranks];
          for (int step : List.of(1, 16, 256)) {
            sent[(rank + step) % ranks] = (1L << 30) / step;
            sent[(rank + ranks - step) % ranks] = (1L << 30) / step;
          }
          return rank(rank, calls, PeerBytes.of(sent));
        });
  }

  /** A hundred calls of one size. */
  public static CallTotals calls(long bytes, double seconds) {
    CallTotals.SizeClass size =
        new CallTotals.SizeClass(Long.highestOneBit(bytes), 100, 100 * bytes, seconds);
    return new CallTotals(100, 100 * bytes, seconds, List.of(size));
  }
}
