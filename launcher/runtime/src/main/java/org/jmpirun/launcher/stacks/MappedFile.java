package org.jmpirun.launcher.stacks;

/**
 * A file of code in a process's memory.
 *
 * @param path as the process knows it
 * @param readFrom where we can open it
 */
record MappedFile(String path, String readFrom, long start, long end) {
  static final String VDSO = "[vdso]";

  /** What the kernel adds to the path of a file that has since been removed or replaced. */
  static final String DELETED = " (deleted)";

  String name() {
    return path.substring(path.lastIndexOf('/') + 1).replace(DELETED, "");
  }

  MappedFile readingFrom(String file) {
    return new MappedFile(path, file, start, end);
  }

  boolean contains(long address) {
    return start <= address && address < end;
  }
}
