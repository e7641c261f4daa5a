package org.jmpirun.e2e.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.launcher.topology.CpuLists;
import org.junit.jupiter.api.Test;

/**
 * The peer is the oracle. {@code -Djmpirun.launches=17,200-299} picks launches by their numbers,
 * and {@code -Djmpirun.seed} draws others.
 */
class DifferentialTest {
  private static final String LAUNCHES =
      System.getProperty("jmpirun.launches", Sample.WHOLE ? "0-999" : "0-5");

  /** The peers sleep for much of a launch, so a long run has several going at once. */
  private static final int MOST_TESTBEDS = 3;

  private static final int LAUNCHES_FOR_A_TESTBED = 25;
  private static final String RAN_UNDER_BOTH = "ran under both";

  private final Queue<Integer> numbers =
      new ConcurrentLinkedQueue<>(CpuLists.parse(LAUNCHES).orElseThrow());
  private final Queue<String> unlisted = new ConcurrentLinkedQueue<>();
  private final Map<String, Integer> tally = new ConcurrentSkipListMap<>();

  @Test
  void everyDifferenceFromThePeersIsListed() throws Throwable {
    int launches = numbers.size();
    int testbeds = Math.clamp(launches / LAUNCHES_FOR_A_TESTBED, 1, MOST_TESTBEDS);
    List<Callable<Void>> workers = Collections.nCopies(testbeds, this::work);
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Void> worker : threads.invokeAll(workers)) {
        rethrowFailure(worker);
      }
    }

    System.out.println(launches + " launches: " + tally);
    assertThat(unlisted).isEmpty();
    // A launch that the peer refuses proves nothing.
    assertThat(tally.get(RAN_UNDER_BOTH)).isGreaterThanOrEqualTo(launches * 3 / 4);
  }

  /** Unwrapped, so that a missing library or cluster skips the test. */
  private static void rethrowFailure(Future<Void> worker) throws Throwable {
    if (worker.state() == Future.State.FAILED) {
      throw worker.exceptionNow();
    }
  }

  private Void work() throws IOException {
    List<KnownDifference> listed = listedDifferences();
    try (Testbed testbed = new Testbed()) {
      for (Integer number = numbers.poll(); number != null; number = numbers.poll()) {
        GeneratedLaunch launch = Grammar.generate(Sample.SEED, number);
        judge(
            new Comparison(launch, testbed.underPeer(launch), testbed.underJmpirun(launch)),
            listed);
      }
    }
    return null;
  }

  private void judge(Comparison comparison, List<KnownDifference> listed) {
    List<Difference> left = new ArrayList<>(comparison.differences());
    count("alike in everything", left.isEmpty());
    count(
        RAN_UNDER_BOTH,
        !comparison.theirs().ranks().isEmpty() && !comparison.ours().ranks().isEmpty());
    for (KnownDifference row : listed) {
      count(row.subject, left.removeIf(difference -> row.rule.covers(comparison, difference)));
    }
    if (!left.isEmpty()) {
      unlisted.add(comparison.describe(left));
      System.out.println(comparison.describe(left));
    }
  }

  private void count(String what, boolean applies) {
    tally.merge(what, applies ? 1 : 0, Integer::sum);
  }

  private static List<KnownDifference> listedDifferences() throws IOException {
    String page = Files.readString(Project.HOME.resolve("docs/from-mpirun.md"));
    String table = page.split("## Defaults that differ", 2)[1].split("\n## ", 2)[0];
    return Stream.of(KnownDifference.values())
        .filter(known -> table.contains("\n| " + known.subject + " |"))
        .toList();
  }
}
