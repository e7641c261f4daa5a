package org.jmpirun.launcher.job.console;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.job.model.RankStates;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.model.RankId;

/**
 * Shows a job's events on stderr. A thread of its own does the writing, so that a blocked stream
 * holds up nothing else.
 */
public final class NoticePrinter {
  private final ConsoleStream stderr;
  private final RankStates ranks;
  private final boolean showExitCodes;
  private final ThreadOwner threads;
  private final EventLoop loop = new EventLoop();
  private boolean started;
  private boolean closed;

  public NoticePrinter(
      ConsoleStream stderr, RankStates ranks, boolean showExitCodes, ThreadOwner threads) {
    this.stderr = stderr;
    this.ranks = ranks;
    this.showExitCodes = showExitCodes;
    this.threads = threads;
  }

  /** Called on the job's loop. */
  public void show(JobEvent event) {
    switch (event) {
      case JobEvent.Started _, JobEvent.RankExited _ -> {}
      case JobEvent.Notice notice -> say(notice.text());
      case JobEvent.LibraryMessage message -> print(message.text());
      case JobEvent.Stacks dump -> say(StackReport.of(dump.stacks(), ranks.locations()));
      case JobEvent.Hung hang -> say(HangReport.of(hang.ranks(), ranks.locations()));
      case JobEvent.Crashes dead -> say(StackReport.ofCrashes(dead.stacks(), ranks.locations()));
      case JobEvent.Ended end -> {
        if (showExitCodes) {
          say(exitCodes());
        }
        if (!end.cause().isEmpty()) {
          say(end.cause());
        }
      }
    }
  }

  /** Runs the action, on any thread, when all has been written. */
  public void close(Runnable action) {
    if (!started) {
      action.run();
      return;
    }
    loop.post(
        () -> {
          closed = true;
          action.run();
        });
  }

  /** In Hydra's shape: each host, then its ranks' codes. */
  private String exitCodes() {
    Map<String, StringJoiner> byHost = new LinkedHashMap<>();
    for (int number = 0; number < ranks.locations().size(0); number++) {
      RankId rank = new RankId(0, number);
      OptionalInt code = ranks.exitCode(rank);
      byHost
          .computeIfAbsent(
              ranks.locations().hostName(rank),
              host -> new StringJoiner(",", "[" + host + "] ", ""))
          .add(code.isPresent() ? String.valueOf(code.getAsInt()) : "?");
    }
    StringJoiner text = new StringJoiner(" ", "Exit codes: ", "");
    byHost.values().forEach(codes -> text.add(codes.toString()));
    return text.toString();
  }

  private void say(String message) {
    print("jmpirun: " + message + "\n");
  }

  private void print(String text) {
    loop.post(threads.guard("notices", () -> write(text)));
    if (!started) {
      started = true;
      threads.startThread("notices", () -> loop.runUntil(() -> closed));
    }
  }

  private void write(String text) {
    try {
      stderr.writeMessage(text);
    } catch (IOException nobodyListens) {
      // The exit code still tells.
    }
  }
}
