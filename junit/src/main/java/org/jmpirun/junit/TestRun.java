package org.jmpirun.junit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** One test on the ranks, and the verdict on it. */
final class TestRun {
  /** After one rank fails, how long the others get to report. They may be waiting for that one. */
  private static final Duration GRACE = Duration.ofMillis(500);

  /** Added to the time-out outside the test itself, since JUnit is slow in a new JVM. */
  private static final Duration SET_UP = Duration.ofSeconds(30);

  private static final Duration STACKS_LIMIT = Duration.ofSeconds(10);

  private final RankJob job;
  private final Duration timeout;
  private final Class<?> testClass;
  private final Set<Integer> finished = new TreeSet<>();
  private final SortedMap<Integer, ThrownText> failures = new TreeMap<>();
  private final SortedMap<Integer, String> aborts = new TreeMap<>();

  TestRun(RankJob job, Duration timeout, Class<?> testClass) {
    this.job = job;
    this.timeout = timeout;
    this.testClass = testClass;
  }

  /** Throws if the test fails. Otherwise the ranks are fit for another. */
  void perform(String testId) throws InterruptedException {
    Properties properties = System.getProperties();
    Map<String, String> values = new HashMap<>();
    properties
        .stringPropertyNames()
        .forEach(name -> values.put(name, properties.getProperty(name, "")));
    ask(new RankMessage.Run(testId, values));
    ask(new RankMessage.Check());
  }

  void throwIfAborted() {
    if (!aborts.isEmpty()) {
      throw new TestAbortedException(
          "rank " + aborts.firstKey() + ": " + aborts.firstEntry().getValue());
    }
  }

  private void ask(RankMessage order) throws InterruptedException {
    finished.clear();
    job.tellAll(order);
    long deadline = System.nanoTime() + timeout.plus(SET_UP).toNanos();
    int started = 0;
    while (finished.size() < job.size) {
      RankMessage answer = job.next(deadline);
      if (answer == null || answer instanceof RankMessage.Ended) {
        throwIfFailed();
        throw answer instanceof RankMessage.Ended(int code)
            ? new AssertionFailedError(
                "the job ended during the test, with exit code " + code + "\n" + job.errorOutput())
            : deadlock();
      }
      if (answer instanceof RankMessage.Failed && failures.isEmpty()) {
        deadline = System.nanoTime() + GRACE.toNanos();
      } else if (answer instanceof RankMessage.Started
          && failures.isEmpty()
          && ++started == job.size) {
        deadline = System.nanoTime() + timeout.toNanos();
      }
      note(answer);
    }
    throwIfFailed();
  }

  private void note(RankMessage answer) {
    switch (answer) {
      case RankMessage.Started _ -> {}
      case RankMessage.Passed(int rank) -> finished.add(rank);
      case RankMessage.Aborted(int rank, String reason) -> {
        finished.add(rank);
        aborts.put(rank, reason);
      }
      case RankMessage.Failed(int rank, ThrownText thrown) -> {
        finished.add(rank);
        failures.putIfAbsent(rank, thrown);
      }
      default -> throw new IllegalStateException("a rank sent " + answer);
    }
  }

  /** The lowest rank's failure, with the others' as suppressed ones. */
  private void throwIfFailed() {
    if (failures.isEmpty()) {
      return;
    }
    List<Throwable> all = new ArrayList<>();
    failures.forEach(
        (rank, thrown) ->
            all.add(
                thrown.toThrowable("rank " + rank + " of " + job.size + lineOf(thrown) + ": ")));
    all.subList(1, all.size()).forEach(all.getFirst()::addSuppressed);
    if (all.getFirst() instanceof Error assertion) {
      throw assertion;
    }
    throw (RuntimeException) all.getFirst();
  }

  private String lineOf(ThrownText thrown) {
    return thrown.stack().stream()
        .filter(this::isOfTest)
        .findFirst()
        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("");
  }

  private boolean isOfTest(StackTraceElement frame) {
    for (Class<?> type = testClass;
        type != null && type != Object.class;
        type = type.getSuperclass()) {
      if ((frame.getClassName() + "$").startsWith(type.getNestHost().getName() + "$")) {
        return true;
      }
    }
    return false;
  }

  private AssertionFailedError deadlock() throws InterruptedException {
    SortedMap<Integer, List<ThrownText>> stacks = stacks();
    Map<String, List<Integer>> ranksByState = new LinkedHashMap<>();
    for (int rank = 0; rank < job.size; rank++) {
      ranksByState
          .computeIfAbsent(stateOf(rank, stacks.get(rank)), _ -> new ArrayList<>())
          .add(rank);
    }
    StringBuilder text =
        new StringBuilder(
            "the test did not end within "
                + timeout.toSeconds()
                + " s: a deadlock, or else raise timeoutSeconds");
    ranksByState.forEach(
        (state, ranks) ->
            text.append(ranks.size() == 1 ? "\nrank " : "\nranks ")
                .append(ranks.stream().map(String::valueOf).collect(Collectors.joining(", ")))
                .append(state));
    return new AssertionFailedError(text.toString());
  }

  private SortedMap<Integer, List<ThrownText>> stacks() throws InterruptedException {
    job.tellAll(new RankMessage.ShowStacks());
    SortedMap<Integer, List<ThrownText>> stacks = new TreeMap<>();
    long deadline = System.nanoTime() + STACKS_LIMIT.toNanos();
    while (stacks.size() < job.size) {
      RankMessage answer = job.next(deadline);
      if (answer == null || answer instanceof RankMessage.Ended) {
        break;
      }
      if (answer instanceof RankMessage.Stacks(int rank, List<ThrownText> threads)) {
        stacks.put(rank, threads);
      } else {
        note(answer);
      }
    }
    throwIfFailed();
    return stacks;
  }

  private String stateOf(int rank, @Nullable List<ThrownText> threads) {
    if (finished.contains(rank)) {
      return aborts.containsKey(rank) ? ": left the test: " + aborts.get(rank) : ": finished";
    }
    if (threads == null) {
      return ": no answer";
    }
    StringBuilder text = new StringBuilder(":");
    for (ThrownText thread : threads) {
      text.append(threads.size() > 1 ? "\n  thread " + thread.text() : "");
      telling(thread.stack()).forEach(frame -> text.append("\n\tat ").append(frame));
    }
    return text.toString();
  }

  /** From the call of MPI, if there is one, to the test's outermost frame. */
  private List<StackTraceElement> telling(List<StackTraceElement> stack) {
    int end =
        IntStream.range(0, stack.size())
                .filter(i -> isOfTest(stack.get(i)))
                .max()
                .orElse(stack.size() - 1)
            + 1;
    int start =
        IntStream.range(0, end)
            .filter(i -> stack.get(i).getClassName().startsWith("mpi."))
            .max()
            .orElse(0);
    return stack.subList(start, end);
  }
}
