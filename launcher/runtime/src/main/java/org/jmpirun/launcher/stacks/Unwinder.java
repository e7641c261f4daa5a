package org.jmpirun.launcher.stacks;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.stacks.ProcessSnapshot.ThreadSnapshot;
import org.jmpirun.launcher.stacks.ffi.AddressSpace;
import org.jmpirun.launcher.stacks.ffi.Libdw;
import org.jmpirun.launcher.stacks.ffi.SourceLocations;

/** Turns snapshots into frames, in one child JVM for all the ranks of a host. */
final class Unwinder {
  /** The folder takes a copy of the vDSO. */
  record Question(List<ProcessSnapshot> processes, String folder) {}

  /**
   * The frames of each thread of each process, innermost first, in the question's order.
   *
   * @param problem why each thread has only one frame; else empty
   */
  record Answer(List<List<List<NativeFrame>>> frames, String problem) {}

  private static final Duration LIMIT = Duration.ofSeconds(20);

  private static final ProbeJvm<Question, Answer> PROBE =
      new ProbeJvm<>(Unwinder.class, Question.class, Answer.class);

  private record CodePlace(String file, long offset) {}

  /** Debug information is slow to read, and the ranks' stacks are mostly alike. */
  private final Map<CodePlace, List<NativeFrame>> known = new HashMap<>();

  private final Libdw libdw;
  private final Path vdso;

  private Unwinder(Libdw libdw, Path vdso) {
    this.libdw = libdw;
    this.vdso = vdso;
  }

  public static void main(String[] arguments) throws IOException {
    PROBE.serve(Unwinder::answer);
  }

  /**
   * The child's environment is all but empty: with DEBUGINFOD_URLS, libdw would use the network.
   */
  static Answer unwind(List<ProcessSnapshot> processes, Path folder) {
    if (processes.isEmpty()) {
      return new Answer(List.of(), "");
    }
    Map<String, String> environment =
        Map.of("LD_LIBRARY_PATH", System.getenv().getOrDefault("LD_LIBRARY_PATH", ""));
    try {
      ProbeJvm.Reply<Answer> reply =
          PROBE.ask(new Question(processes, folder.toString()), environment, LIMIT);
      String failure = reply.run().exitCode().isEmpty() ? "took too long" : "failed";
      return reply
          .answer()
          .orElseGet(() -> innermostOnly(processes, "unwinding with libdw " + failure));
    } catch (IOException e) {
      return innermostOnly(processes, "the unwinder could not start: " + e.getMessage());
    }
  }

  private static Answer answer(Question question) {
    Optional<Libdw> libdw = Libdw.load();
    if (libdw.isEmpty()) {
      return innermostOnly(
          question.processes,
          "whole stacks need libdw.so.1: install the package libdw1 or elfutils-libs");
    }
    Unwinder unwinder = new Unwinder(libdw.get(), copyOfVdso(Path.of(question.folder)));
    return new Answer(question.processes.stream().map(unwinder::framesOf).toList(), "");
  }

  private static Answer innermostOnly(List<ProcessSnapshot> processes, String problem) {
    List<List<List<NativeFrame>>> frames = new ArrayList<>();
    for (ProcessSnapshot process : processes) {
      frames.add(
          process.threads().stream()
              .map(thread -> List.of(unnamed(process, thread.registers().programCounter())))
              .toList());
    }
    return new Answer(frames, problem);
  }

  /** A rank that polls is often in the vDSO's clock. All processes have the same one. */
  private static Path copyOfVdso(Path folder) {
    MemoryMap map = MemoryMap.parse(ProcFiles.of(Processes.ownPid()).read("maps"));
    try (RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "r")) {
      Path copy = Files.createTempFile(folder, "vdso", "");
      for (MappedFile file : map.codeFiles()) {
        if (file.path().equals(MappedFile.VDSO)) {
          byte[] image = new byte[(int) (file.end() - file.start())];
          memory.seek(file.start());
          memory.readFully(image);
          Files.write(copy, image);
        }
      }
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<List<NativeFrame>> framesOf(ProcessSnapshot process) {
    List<AddressSpace.Module> modules = new ArrayList<>();
    for (MappedFile file : process.files()) {
      String path = file.path().equals(MappedFile.VDSO) ? vdso.toString() : file.readFrom();
      modules.add(new AddressSpace.Module(path, file.start(), file.end()));
    }
    try (AddressSpace space = new AddressSpace(libdw, modules)) {
      List<List<NativeFrame>> threads = new ArrayList<>();
      for (ThreadSnapshot thread : process.threads()) {
        Registers registers = thread.registers();
        List<Long> addresses =
            space.unwind(
                registers.values(),
                registers.programCounter(),
                thread.stackStart(),
                thread.stack());
        threads.add(addresses.stream().flatMap(at -> name(process, space, at).stream()).toList());
      }
      return threads;
    }
  }

  /** Several frames, where functions were inlined. */
  private List<NativeFrame> name(ProcessSnapshot process, AddressSpace space, long address) {
    NativeFrame bare = unnamed(process, address);
    Optional<MappedFile> file = fileAt(process, address);
    if (file.isEmpty()) {
      return List.of(bare);
    }
    return known.computeIfAbsent(
        new CodePlace(file.get().path(), bare.offset()),
        _ ->
            new SourceLocations(libdw, space.moduleAt(address), address)
                .innermostFirst().stream()
                    .map(
                        place ->
                            new NativeFrame(
                                place.function(),
                                place.function().isEmpty() ? bare.offset() : place.offset(),
                                bare.file(),
                                place.source()))
                    .toList());
  }

  private static NativeFrame unnamed(ProcessSnapshot process, long address) {
    return fileAt(process, address)
        .map(file -> new NativeFrame("", address - file.start(), file.name(), ""))
        .orElse(new NativeFrame("", 0, "", ""));
  }

  private static Optional<MappedFile> fileAt(ProcessSnapshot process, long address) {
    return process.files().stream().filter(file -> file.contains(address)).findFirst();
  }
}
