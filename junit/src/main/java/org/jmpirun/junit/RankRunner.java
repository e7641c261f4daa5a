package org.jmpirun.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/** The program of a test's rank. It has JUnit run each test that the driver names. */
final class RankRunner implements TestExecutionListener, InvocationInterceptor {
  private static volatile @Nullable RankRunner current;

  private final RankLink driver;
  private final int rank;
  private final Thread testThread = Thread.currentThread();
  private final BlockingQueue<RankMessage> orders = new LinkedBlockingQueue<>();
  private volatile @Nullable RankMessage result;

  /** The project's listeners would write the same reports from every rank. */
  private final Launcher launcher =
      LauncherFactory.create(
          LauncherConfig.builder()
              .enableTestExecutionListenerAutoRegistration(false)
              .enableLauncherSessionListenerAutoRegistration(false)
              .enablePostDiscoveryFilterAutoRegistration(false)
              .enableTestEngineAutoRegistration(false)
              .addTestEngines(jupiter())
              .build());

  private RankRunner(RankLink driver, int rank) {
    this.driver = driver;
    this.rank = rank;
  }

  /** The argument is the driver's socket. */
  public static void main(String[] args) throws IOException, InterruptedException, MPIException {
    RankLink driver = new RankLink(SocketChannel.open(UnixDomainSocketAddress.of(args[0])));
    MPI.InitThread(args, MPI.THREAD_MULTIPLE);
    RankRunner runner = new RankRunner(driver, MPI.COMM_WORLD.getRank());
    current = runner;
    runner.serve();
    MPI.Finalize();
    // Tests may have left threads behind.
    System.exit(0);
  }

  /** Empty in the driver. */
  static Optional<RankRunner> current() {
    return Optional.ofNullable(current);
  }

  /** Reports a failure first, since a method that cleans up may wait for the other ranks. */
  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    context
        .getExecutionException()
        .filter(thrown -> !(thrown instanceof TestAbortedException))
        .ifPresent(thrown -> driver.send(failed(thrown)));
    invocation.proceed();
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) {
      driver.send(new RankMessage.Started());
    }
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    result = new RankMessage.Aborted(rank, reason);
  }

  /** The test's class may fail too, before or after the test. The first failure stands. */
  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult outcome) {
    if (result instanceof RankMessage.Failed) {
      return;
    }
    if (outcome.getStatus() == TestExecutionResult.Status.FAILED) {
      result = failed(outcome.getThrowable().orElseGet(AssertionError::new));
    } else if (outcome.getStatus() == TestExecutionResult.Status.ABORTED) {
      result =
          new RankMessage.Aborted(
              rank, outcome.getThrowable().map(Throwable::getMessage).orElse("aborted"));
    } else if (test.isTest()) {
      result = new RankMessage.Passed(rank);
    }
  }

  /** Other engines would only slow each test down. */
  private static TestEngine jupiter() {
    return ServiceLoader.load(TestEngine.class).stream()
        .filter(engine -> engine.type().getSimpleName().equals("JupiterTestEngine"))
        .findFirst()
        .orElseThrow()
        .get();
  }

  private void serve() throws InterruptedException {
    Thread.ofPlatform().daemon().name("mpi-test-orders").start(this::listen);
    driver.send(new RankMessage.Ready());
    for (RankMessage order = orders.take();
        !(order instanceof RankMessage.Stop);
        order = orders.take()) {
      RankMessage answer;
      try {
        answer = order instanceof RankMessage.Run run ? run(run) : check();
      } catch (MPIException | RuntimeException | Error e) {
        answer = failed(e);
      }
      System.out.flush();
      // An interrupt that a test left behind is not for this loop.
      var _ = Thread.interrupted();
      driver.send(answer);
    }
  }

  private void listen() {
    driver.readAll(
        order -> {
          if (order instanceof RankMessage.ShowStacks) {
            driver.send(stacks());
          } else {
            orders.add(order);
          }
        });
    // The driver is gone, and a test may be stuck.
    Runtime.getRuntime().halt(1);
  }

  private RankMessage run(RankMessage.Run order) {
    order.properties().forEach(System.getProperties()::putIfAbsent);
    result = null;
    launcher.execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectUniqueId(order.testId()))
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build(),
        this);
    RankMessage outcome = result;
    return outcome != null
        ? outcome
        : failed(new AssertionError("JUnit did not run " + order.testId() + " on this rank"));
  }

  private RankMessage check() throws MPIException {
    Leftovers.requireNone();
    return new RankMessage.Passed(rank);
  }

  private RankMessage failed(Throwable thrown) {
    return new RankMessage.Failed(rank, ThrownText.of(thrown));
  }

  private RankMessage stacks() {
    List<ThrownText> threads = new ArrayList<>();
    threads.add(ThrownText.ofThread(testThread.getName(), testThread.getStackTrace()));
    Thread.getAllStackTraces()
        .forEach(
            (thread, stack) -> {
              if (!thread.equals(testThread)
                  && Stream.of(stack).anyMatch(frame -> frame.getClassName().startsWith("mpi."))) {
                threads.add(ThrownText.ofThread(thread.getName(), stack));
              }
            });
    return new RankMessage.Stacks(rank, threads);
  }
}
