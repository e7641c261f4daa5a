package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.base.ffi.NativeLibrary;

/** Starts processes with {@code posix_spawn}, each in a process group of its own. */
public final class Spawner {
  private static final int POSIX_SPAWN_SETPGROUP = 2;
  private static final int POSIX_SPAWN_SETSIGDEF = 4;
  private static final int POSIX_SPAWN_SETSIGMASK = 8;
  private static final int O_PATH = 0x200000;
  private static final int F_SETFD = 2;
  private static final int FD_CLOEXEC = 1;
  private static final int SIGPIPE = 13;
  private static final long SIG_IGN = 1;

  /** Room for any of glibc's opaque spawn structures and for a signal set. */
  private static final int OPAQUE_BYTES = 512;

  /** Room for the 8,192 CPUs that a Linux kernel can be built for. */
  private static final int CPU_SET_BYTES = 1024;

  /**
   * A process to start. Strings are {@link RawText}.
   *
   * @param arguments the whole argument vector, the program's name first
   * @param cpus where it runs from its first instruction; with none, wherever the caller may
   * @param streams its stdin, stdout and stderr
   */
  public record Command(
      String executable,
      List<String> arguments,
      Map<String, String> environment,
      String workingFolder,
      List<Integer> cpus,
      List<Descriptor> streams,
      boolean ignoresSigpipe) {}

  /** New in glibc 2.34. It also closes what another thread opens while a child is being started. */
  private static final Optional<CFunction> CLOSE_FROM =
      NativeLibrary.libc().find("posix_spawn_file_actions_addclosefrom_np");

  private Spawner() {}

  /** Keeps the files that are open now from children. The JVM opens its own as inheritable. */
  public static void withholdOpenFiles() {
    if (CLOSE_FROM.isPresent()) {
      return;
    }
    for (String name : Sysroot.LIVE.list("proc/self/fd")) {
      int number = Integer.parseInt(name);
      if (number > Descriptor.STDERR.number()) {
        Libc.call("fcntl", number, F_SETFD, FD_CLOEXEC);
      }
    }
  }

  /**
   * Returns the new process's id. The child inherits its CPUs, its folder and an ignored signal, so
   * the caller's change for a moment: glibc 2.28 has no spawn attribute for these.
   *
   * @throws SystemError if the executable can't run
   * @throws IOException if the folder or the CPUs can't be had
   */
  public static synchronized int spawn(Command command) throws IOException {
    try (CMemory memory = new CMemory();
        Descriptor here =
            new Descriptor(Libc.call("open", memory.copy("."), O_PATH | Libc.O_CLOEXEC))) {
      long ownCpus = memory.allocate(CPU_SET_BYTES);
      Libc.checked("sched_getaffinity", 0, CPU_SET_BYTES, ownCpus);
      long ownAction = memory.allocate(OPAQUE_BYTES);
      Libc.checked("sigaction", SIGPIPE, command.ignoresSigpipe ? ignoring(memory) : 0, ownAction);
      try {
        enter(command.workingFolder, memory);
        pin(command.cpus, memory);
        return spawnHere(command, memory);
      } finally {
        Libc.call("sched_setaffinity", 0, CPU_SET_BYTES, ownCpus);
        Libc.call("fchdir", here.number());
        Libc.call("sigaction", SIGPIPE, ownAction, 0);
      }
    }
  }

  /** A {@code struct sigaction}, whose first field is the handler. */
  private static long ignoring(CMemory memory) {
    long action = memory.allocate(OPAQUE_BYTES);
    CMemory.view(action, Long.BYTES).putLong(SIG_IGN);
    return action;
  }

  private static void enter(String folder, CMemory memory) throws IOException {
    try {
      Libc.checked("chdir", memory.copy(folder));
    } catch (SystemError e) {
      throw new IOException("cannot enter the folder " + folder + ": " + e.getMessage(), e);
    }
  }

  private static void pin(List<Integer> cpus, CMemory memory) throws IOException {
    if (cpus.isEmpty()) {
      return;
    }
    BitSet set = new BitSet();
    cpus.forEach(set::set);
    // The kernel reads whole words, which are little-endian on our platforms.
    byte[] mask = Arrays.copyOf(set.toByteArray(), CPU_SET_BYTES);
    if (Libc.call("sched_setaffinity", 0, mask.length, memory.copy(mask)) != 0) {
      throw new IOException("the CPUs " + set + " are not allowed");
    }
  }

  private static int spawnHere(Command command, CMemory memory) throws IOException {
    long actions = memory.allocate(OPAQUE_BYTES);
    Libc.call("posix_spawn_file_actions_init", actions);
    for (int i = 0; i < command.streams.size(); i++) {
      Libc.call("posix_spawn_file_actions_adddup2", actions, command.streams.get(i).number(), i);
    }
    if (CLOSE_FROM.isPresent()) {
      CLOSE_FROM.get().call(actions, command.streams.size());
    }
    List<String> variables = new ArrayList<>();
    command.environment.forEach((name, value) -> variables.add(name + "=" + value));
    long pid = memory.allocate(Integer.BYTES);
    int errno =
        Libc.call(
            "posix_spawn",
            pid,
            memory.copy(command.executable),
            actions,
            attributes(command, memory),
            memory.copy(command.arguments),
            memory.copy(variables));
    Libc.call("posix_spawn_file_actions_destroy", actions);
    if (errno != 0) {
      throw Libc.failure(errno);
    }
    return CMemory.integer(pid);
  }

  /** The JVM blocks SIGQUIT, and our caller may ignore signals; the child does neither. */
  private static long attributes(Command command, CMemory memory) {
    long attributes = memory.allocate(OPAQUE_BYTES);
    long signals = memory.allocate(OPAQUE_BYTES);
    Libc.call("posix_spawnattr_init", attributes);
    Libc.call("posix_spawnattr_setsigmask", attributes, signals);
    Libc.call("sigfillset", signals);
    if (command.ignoresSigpipe) {
      Libc.call("sigdelset", signals, SIGPIPE);
    }
    Libc.call("posix_spawnattr_setsigdefault", attributes, signals);
    Libc.call(
        "posix_spawnattr_setflags",
        attributes,
        POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    return attributes;
  }
}
