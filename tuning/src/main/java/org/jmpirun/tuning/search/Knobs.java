package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Transport;
import org.jmpirun.tuning.file.Transport.Layer;

/**
 * The transport settings worth trying, most promising first. Limits count a header too, so each is
 * a little more than a round size.
 */
final class Knobs {
  /** In KiB. A rank takes buffers of this size 64 at a time, from a segment of 4 MiB. */
  private static final List<Integer> EAGER_LIMITS = List.of(9, 13, 17, 33);

  /** Open MPI's own limits, in KiB. */
  private static final int USUAL_EAGER_LIMIT = 4;

  private static final int USUAL_LARGEST_FRAGMENT = 32;

  private final Space space;
  private final List<Step> steps = new ArrayList<>();

  private Knobs(Space space) {
    this.space = space;
  }

  static List<Step> of(Space space) {
    Knobs knobs = new Knobs(space);
    Family family = space.target().family();
    if (family == Family.OPEN_MPI) {
      knobs.addOpenMpis();
    } else if (space.sharedMemory()) {
      knobs.addSharedMemoryOf(family);
    }
    if (space.provider().equals("mlx")) {
      knobs.add(
          "UCX's rendezvous threshold",
          Layer.UCX,
          "rndv_thresh=9K",
          "rndv_thresh=33K",
          "rndv_thresh=129K");
    }
    return knobs.steps;
  }

  private void addOpenMpis() {
    boolean ownTransports = List.of("shm", "tcp", "native").contains(space.provider());
    if (space.sharedMemory() && ownTransports) {
      addEagerLimits();
      add("single copy", Layer.OPENMPI, "btl_vader_single_copy_mechanism=none");
    }
    if (space.sharedMemory() && space.provider().equals("mlx")) {
      add(
          "UCX's shared-memory buffers",
          Layer.UCX,
          "mm_seg_size=13K",
          "mm_seg_size=17K",
          "mm_seg_size=33K");
    }
    if (space.provider().equals("tcp") && (space.target().spansHosts() || !space.sharedMemory())) {
      add(
          "the TCP eager limit",
          Layer.OPENMPI,
          "btl_tcp_eager_limit=257K btl_tcp_max_send_size=512K",
          "btl_tcp_eager_limit=1025K btl_tcp_max_send_size=2M");
    }
  }

  private void addEagerLimits() {
    List<String> options = new ArrayList<>();
    int below = USUAL_EAGER_LIMIT;
    for (int limit : EAGER_LIMITS) {
      if (sendsBetween(below << 10, limit << 10)) {
        options.add(
            ("btl_vader_eager_limit=" + limit + "K")
                + (limit > USUAL_LARGEST_FRAGMENT ? " btl_vader_max_send_size=64K" : ""));
      }
      below = limit;
    }
    if (!options.isEmpty()) {
      add("the shared-memory eager limit", Layer.OPENMPI, options.toArray(String[]::new));
    }
  }

  /**
   * A profile knows a message's size to within an octave, and a collective may cut its data into
   * smaller messages.
   */
  private boolean sendsBetween(int least, int most) {
    return space.mix().isEmpty()
        || space.mix().get().shares().keySet().stream()
            .anyMatch(
                call -> {
                  int octave = Integer.highestOneBit(call.bytes());
                  return 2L * octave > least && (call.collective().isPresent() || octave < most);
                });
  }

  private void addSharedMemoryOf(Family family) {
    if (family == Family.INTEL) {
      add("the shared-memory cells", Layer.INTEL, "shm_cell_fwd_size=16K", "shm_cell_fwd_size=64K");
      return;
    }
    if (space.target().majorVersion() >= 5) {
      add("single copy", Layer.MPICH, "ch4_cma_enable=1 ch4_ipc_cma_p2p_threshold=32K");
    }
  }

  /** Each option is a blank-separated list of settings. The library's own come first. */
  private void add(String subject, Layer layer, String... options) {
    String unset = String.join(" ", options).replaceAll("=\\S+", "=" + Candidate.UNSET);
    List<Candidate> candidates =
        Stream.concat(Stream.of(unset), Stream.of(options))
            .map(option -> candidate(layer, option))
            .filter(space::applies)
            .toList();
    if (!candidates.isEmpty()) {
      steps.add(new TransportStep(subject, candidates, space));
    }
  }

  private Candidate candidate(Layer layer, String option) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String setting : option.split(" ", -1)) {
      String[] pair = setting.split("=", 2);
      settings.put(pair[0], pair[1]);
    }
    return new Candidate(List.of(), List.of(new Transport(layer, space.nearbyRanks(), settings)));
  }
}
