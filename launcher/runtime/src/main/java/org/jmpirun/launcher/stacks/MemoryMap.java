package org.jmpirun.launcher.stacks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of {@code /proc/PID/maps}. */
record MemoryMap(List<Region> regions) {
  /** The path is empty for anonymous memory. */
  record Region(long start, long end, boolean executable, String path) {}

  private static final Pattern LINE =
      Pattern.compile("(\\p{XDigit}+)-(\\p{XDigit}+) ..(.). \\S+ \\S+ \\d+ *(.*)");

  static MemoryMap parse(String text) {
    List<Region> regions = new ArrayList<>();
    for (String line : text.lines().toList()) {
      Matcher fields = LINE.matcher(line);
      if (fields.matches()) {
        boolean executable = fields.group(3).equals("x");
        regions.add(new Region(hex(fields, 1), hex(fields, 2), executable, fields.group(4)));
      }
    }
    return new MemoryMap(regions);
  }

  Optional<Region> regionAt(long address) {
    return regions.stream().filter(r -> r.start <= address && address < r.end).findFirst();
  }

  boolean isCode(long address) {
    return regionAt(address).filter(Region::executable).isPresent();
  }

  /** The program, its libraries and the kernel's vDSO. */
  List<MappedFile> codeFiles() {
    List<MappedFile> files = new ArrayList<>();
    Region first = null;
    for (Region region : regions) {
      if (!region.path.startsWith("/") && !region.path.equals(MappedFile.VDSO)) {
        continue;
      }
      if (first == null || !first.path.equals(region.path)) {
        first = region;
      }
      boolean listed = !files.isEmpty() && files.getLast().start() == first.start;
      if (listed) {
        files.removeLast();
      }
      if (listed || region.executable) {
        files.add(new MappedFile(first.path, first.path, first.start, region.end));
      }
    }
    return files;
  }

  private static long hex(Matcher fields, int group) {
    return Long.parseUnsignedLong(fields.group(group), 16);
  }
}
