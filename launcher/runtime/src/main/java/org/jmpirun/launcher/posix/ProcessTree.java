package org.jmpirun.launcher.posix;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Sysroot;

/** Finds descendants. Unlike {@link ProcessHandle}, it does not read every process of the host. */
public final class ProcessTree {
  private ProcessTree() {}

  public static List<Integer> children(int pid) {
    List<Integer> children = new ArrayList<>();
    String threads = "proc/" + pid + "/task/";
    for (String thread : Sysroot.LIVE.list(threads)) {
      String listed = Sysroot.LIVE.read(threads + thread + "/children").orElse("");
      if (!listed.isEmpty()) {
        for (String child : listed.split(" ", -1)) {
          children.add(Integer.valueOf(child));
        }
      }
    }
    return children;
  }

  /** The process and its descendants, parents first. */
  public static List<Integer> from(int pid) {
    List<Integer> tree = new ArrayList<>(List.of(pid));
    for (int i = 0; i < tree.size(); i++) {
      tree.addAll(children(tree.get(i)));
    }
    return tree;
  }
}
