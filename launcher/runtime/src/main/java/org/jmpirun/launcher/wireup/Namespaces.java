package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.wireup.ffi.PmixProc;

/**
 * The PMIx names of the job's worlds. libpmix listens on a TCP port and believes what a client says
 * of its user, so what keeps other users out is that these names hold the job's secret.
 */
final class Namespaces {
  private final String prefix;
  private final List<Integer> sizes = new CopyOnWriteArrayList<>();

  Namespaces(String secret) {
    // Open MPI 5 reads the number after the @ as the job's within a family; 0 is the daemons'.
    prefix = "jmpirun-" + secret + "@";
  }

  void add(HostWorld world) {
    sizes.add(world.size());
  }

  String name(int world) {
    return prefix + (world + 1);
  }

  PmixProc proc(RankId id) {
    return new PmixProc(name(id.world()), id.rank() == RankId.ALL ? PmixProc.WILDCARD : id.rank());
  }

  /** Empty for a process that is no part of this job. */
  Optional<RankId> find(PmixProc proc) {
    for (int world = sizes.size() - 1; world >= 0; world--) {
      if (proc.namespace().equals(name(world))) {
        if (proc.rank() == PmixProc.WILDCARD) {
          return Optional.of(new RankId(world, RankId.ALL));
        }
        boolean exists = proc.rank() >= 0 && proc.rank() < sizes.get(world);
        return exists ? Optional.of(new RankId(world, proc.rank())) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Empty if a member is no part of this job. */
  Optional<FenceGroup> group(String purpose, List<PmixProc> procs) {
    List<RankId> members = new ArrayList<>();
    for (PmixProc proc : procs) {
      Optional<RankId> member = find(proc);
      if (member.isEmpty()) {
        return Optional.empty();
      }
      members.add(member.get());
    }
    members.sort(Comparator.comparingInt(RankId::world).thenComparingInt(RankId::rank));
    return Optional.of(new FenceGroup(purpose, members));
  }
}
