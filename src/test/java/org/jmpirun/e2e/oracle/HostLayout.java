package org.jmpirun.e2e.oracle;

import java.util.List;

/** How a job's ranks lie on hosts. The hosts are made up, and all run on this machine. */
enum HostLayout {
  ONE_HOST(5, ""),
  EVEN(6, "--bootstrap local --hosts a:3,b:3"),
  UNEVEN(4, "--bootstrap local --hosts a:1,b:3"),
  /** Hosts a b c a b a b, so that no host's ranks are consecutive. */
  CYCLIC(7, "--bootstrap local --hosts a:3,b:3,c:1 --map-by node");

  private final int ranks;
  private final String hosts;

  HostLayout(int ranks, String hosts) {
    this.ranks = ranks;
    this.hosts = hosts;
  }

  int ranks() {
    return ranks;
  }

  List<String> options() {
    return List.of(("-n " + ranks + " " + hosts).trim().split(" ", -1));
  }
}
