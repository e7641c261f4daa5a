package org.jmpirun.launcher.stacks;

import java.util.Optional;
import org.jmpirun.launcher.posix.ProcFiles;

/** Names what keeps us from tracing a process, since the kernel only says "not permitted". */
final class TraceObstacles {
  private static final String ENDED = "it is ending";

  private TraceObstacles() {}

  static String whyRefused(ProcFiles target) {
    if (hasEnded(target)) {
      return ENDED;
    }
    int tracer = Integer.parseInt(target.status("TracerPid").orElse("0"));
    if (tracer != 0) {
      return new ProcFiles(target.root(), tracer).read("comm") + " already traces it";
    }
    String scope = yamaScope(target);
    if (scope.equals("2") || scope.equals("3")) {
      return "the sysctl kernel.yama.ptrace_scope is "
          + scope
          + ", which forbids tracing; an administrator can set it to 1"
          + (scope.equals("3") ? " for the next boot, since 3 can't be undone" : "");
    }
    if (target.root().read("sys/fs/selinux/booleans/deny_ptrace").orElse("").startsWith("1")) {
      return "SELinux's boolean deny_ptrace forbids tracing; an administrator can turn it off";
    }
    if (target.read("maps").isEmpty()) {
      return "it is set-user-ID, unreadable or not dumpable, which forbids tracing";
    }
    // A rank inherits the filter that the agent runs under.
    if (target.status("Seccomp").equals(Optional.of("2"))) {
      return "a seccomp filter forbids tracing; start the container with --cap-add SYS_PTRACE";
    }
    return "a security module such as AppArmor forbids tracing; the kernel's log names the rule";
  }

  static String whyNoStop(ProcFiles target) {
    if (hasEnded(target)) {
      return ENDED;
    }
    String wait = target.read("wchan");
    return target.state() == 'D'
        ? "it is stuck in the kernel, as on a file server that does not answer"
            + (wait.length() > 1 ? ", in " + wait : "")
        : "it did not stop in time to be looked at";
  }

  /** Empty where the kernel has no Yama. */
  static String yamaScope(ProcFiles target) {
    return target.root().read("proc/sys/kernel/yama/ptrace_scope").orElse("");
  }

  private static boolean hasEnded(ProcFiles target) {
    return target.state() == 'X' || target.state() == 'Z';
  }
}
