package org.jmpirun.launcher.stacks;

import java.util.List;

/** All that is needed to unwind a process's threads, after it has gone on or died. */
@SuppressWarnings("ArrayRecordComponent")
record ProcessSnapshot(List<MappedFile> files, List<ThreadSnapshot> threads) {
  /**
   * A thread at one moment.
   *
   * @param stack a copy of memory from {@code stackStart} upwards
   */
  record ThreadSnapshot(int id, String name, Registers registers, long stackStart, byte[] stack) {}
}
