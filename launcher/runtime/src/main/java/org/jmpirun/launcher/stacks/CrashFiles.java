package org.jmpirun.launcher.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.stacks.ProcessSnapshot.ThreadSnapshot;

/** What {@code recorder/crash/snapshot.c} leaves in the job's folder when a signal kills a rank. */
record CrashFiles(Path folder, int pid, int signal) {
  /** Its {@code struct header}, which the stack's bytes follow. */
  private static final int HEADER_BYTES = 34 * Long.BYTES;

  boolean exist() {
    return Files.exists(file(".stack"));
  }

  /** Empty where the files were cut short, as by a full disk. */
  Optional<ProcessSnapshot> read() {
    try {
      byte[] bytes = Files.readAllBytes(file(".stack"));
      MemoryMap map = MemoryMap.parse(new String(Files.readAllBytes(file(".maps")), UTF_8));
      return bytes.length < HEADER_BYTES
          ? Optional.empty()
          : Optional.of(new ProcessSnapshot(map.codeFiles(), List.of(threadIn(bytes, map))));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private Path file(String ending) {
    return folder.resolve("crash-" + pid + "-" + signal + ending);
  }

  private static ThreadSnapshot threadIn(byte[] bytes, MemoryMap map) {
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    long stackStart = file.getLong();
    long programCounter = file.getLong();
    List<Long> values = new ArrayList<>();
    while (values.size() < Registers.COUNT) {
      values.add(file.getLong());
    }
    Registers registers = new Registers(values, programCounter);
    long top = HEADER_BYTES + registers.stackPointer() - stackStart;
    // A call through a bad pointer lands where there is no code to unwind, so we take it back.
    if (!map.isCode(programCounter) && top >= HEADER_BYTES && top <= bytes.length - Long.BYTES) {
      Registers caller = registers.beforeCall(file.getLong((int) top));
      registers = map.isCode(caller.programCounter()) ? caller : registers;
    }
    byte[] stack = Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length);
    return new ThreadSnapshot(0, "", registers, stackStart, stack);
  }
}
