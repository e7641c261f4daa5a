package org.jmpirun.launcher.scheduler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A scheduler's program that starts tasks on the job's hosts, within its limits and accounting. */
public sealed interface TaskLauncher {
  /** Its usual names, best first. */
  List<String> programs();

  /** Whether these are the variables of a job. The program works nowhere else. */
  boolean canStartTasks(Map<String, String> environment);

  /** Where to look for the program before the PATH. */
  default Optional<String> programFolder(Map<String, String> environment) {
    return Optional.empty();
  }

  /** Whether to use the program, given as its file, when the user names no bootstrap. */
  default boolean isDefault(String program, Map<String, String> environment) {
    return true;
  }

  /** One that is called as rsh is, and passes on standard input and output. */
  non-sealed interface WithStreams extends TaskLauncher {
    /** The arguments before the host's name. */
    List<String> options();
  }

  /** One that gives a task no stream of its own, so that the agents call the head back. */
  non-sealed interface WithCallback extends TaskLauncher {
    /** The calls of the program, given as its file, that run the command once on each host. */
    List<Call> calls(JobEnvironment job, String program, List<String> hosts, Agent command);

    /** Whether one of the job's variables would mislead the program, which then doesn't get it. */
    default boolean isMisledBy(String variable) {
      return false;
    }

    /** Whether the program itself reads one of the {@link HostVariables}. */
    default boolean needs(String variable) {
      return false;
    }

    /** The program's variables. It may hand them to every host, so the head's own are left out. */
    default Map<String, String> environment(Map<String, String> job) {
      Set<String> heads = HostVariables.in(job);
      Map<String, String> variables = new HashMap<>(job);
      variables
          .keySet()
          .removeIf(name -> isMisledBy(name) || (heads.contains(name) && !needs(name)));
      return variables;
    }

    /** Whether ranks on the head's own host must be its tasks too, not the head's children. */
    default boolean startsOwnHost(JobEnvironment job, boolean severalHosts) {
      return false;
    }
  }

  /** One run of the program, and the hosts that it starts. */
  record Call(List<String> hosts, List<String> arguments) {}

  /** The command that starts an agent. */
  interface Agent {
    /** The agent takes its host's name from the variable, or else from the kernel. */
    List<String> words(Optional<String> nameVariable);
  }
}
