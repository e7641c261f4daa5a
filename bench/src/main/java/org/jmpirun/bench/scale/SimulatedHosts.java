package org.jmpirun.bench.scale;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.bootstrap.entry.AgentMain;

/**
 * Stands in for LSF's {@code blaunch}: one JVM calls the head once for each host. Under PMI-1, the
 * first host has a real agent instead.
 */
public final class SimulatedHosts {
  /** The words are {@code SCENARIO -n -z HOSTS COMMAND...}, whose last say where to call. */
  private static final int HOSTS = 3;

  private static final int AGENT = 4;
  private static final int ADDRESS_WORDS = 3;

  private SimulatedHosts() {}

  public static void main(String[] arguments) throws IOException {
    Thread.setDefaultUncaughtExceptionHandler(SimulatedHosts::fail);
    List<String> words = List.of(arguments);
    Scenario scenario = Scenario.valueOf(words.getFirst());
    List<String> names = new ArrayList<>(List.of(words.get(HOSTS).split(" ", -1)));
    if (scenario.hasRealAgent()) {
      startAgent(names.removeFirst(), words.subList(AGENT, words.size()));
    }
    List<String> address = words.subList(words.size() - ADDRESS_WORDS, words.size());
    List<Thread> hosts = new ArrayList<>();
    for (String name : names) {
      hosts.add(Thread.startVirtualThread(() -> serve(address, name, scenario)));
    }
    hosts.forEach(Threads::join);
  }

  private static void startAgent(String name, List<String> command) throws IOException {
    ProcessBuilder agent =
        new ProcessBuilder("sh", "-c", "exec " + String.join(" ", command) + " SIMULATED_HOST");
    agent.environment().put("SIMULATED_HOST", name);
    agent.inheritIO().start();
  }

  private static void serve(List<String> address, String name, Scenario scenario) {
    try {
      new SimulatedHost(AgentMain.callBack(address, name, System.getenv()), scenario).serve();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The head then loses its hosts, and the benchmark fails. */
  private static void fail(Thread thread, Throwable failure) {
    failure.printStackTrace(System.err);
    System.exit(1);
  }
}
