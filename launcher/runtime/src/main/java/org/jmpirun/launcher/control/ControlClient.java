package org.jmpirun.launcher.control;

import com.google.gson.Gson;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.LocalSocket;
import org.jmpirun.launcher.posix.ffi.Processes;

/**
 * One of this user's running jobs, as another process on the head's host reaches it. Each request
 * throws a {@link Refusal} if the job does not answer it.
 *
 * @param pid the head's
 */
public record ControlClient(String id, int pid) {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(2);
  private static final Duration DESCRIBE_LIMIT = Duration.ofSeconds(10);

  /** Longer than the head waits for its agents. */
  private static final Duration ANSWER_LIMIT = Duration.ofMinutes(1);

  /** In the order of their process ids. */
  public static List<ControlClient> all() {
    String prefix = ControlProtocol.socketPrefix();
    List<ControlClient> jobs = new ArrayList<>();
    for (String name : LocalSocket.names()) {
      if (name.startsWith(prefix)) {
        String id = name.substring(prefix.length());
        try (LocalSocket socket = connect(id)) {
          jobs.add(new ControlClient(id, socket.peer().pid()));
        } catch (IOException endedOrNotOurs) {
          // It is no job to list.
        }
      }
    }
    jobs.sort(Comparator.comparingInt(ControlClient::pid));
    return jobs;
  }

  /** Empty if the job is suspended, or has ended just now. */
  public Optional<JobSummary> summary() {
    try {
      String json = ask(ControlProtocol.DESCRIBE, DESCRIBE_LIMIT);
      return Optional.of(new Gson().fromJson(json, JobSummary.class));
    } catch (Refusal silent) {
      return Optional.empty();
    }
  }

  public JobStatus status() {
    return new Gson().fromJson(ask(ControlProtocol.STATUS, ANSWER_LIMIT), JobStatus.class);
  }

  public String stacks() {
    return ask(ControlProtocol.STACKS, ANSWER_LIMIT);
  }

  public void signal(Signal signal) {
    ask(ControlProtocol.SIGNAL + signal.name(), ANSWER_LIMIT);
  }

  /** Returns when the job has ended, however long its grace period is. */
  public void stop() {
    // A suspended job must run to end, as under a shell's kill.
    if (isSuspended()) {
      Processes.signal(pid, Signal.CONT.number());
    }
    try {
      exchange(ControlProtocol.STOP, Duration.ZERO);
    } catch (IOException endedWithoutAWord) {
      if (isRunning()) {
        throw refusal("does not answer");
      }
    }
  }

  public boolean isRunning() {
    return LocalSocket.names().contains(ControlProtocol.socketPrefix() + id);
  }

  public boolean isSuspended() {
    return ProcFiles.of(pid).isStopped();
  }

  private String ask(String request, Duration limit) {
    if (isSuspended()) {
      throw refusal("is suspended. Resume it with fg, or with kill -CONT " + pid);
    }
    String answer;
    try {
      answer = exchange(request, limit);
    } catch (SocketTimeoutException e) {
      throw refusal("does not answer. Look at its process, " + pid);
    } catch (IOException e) {
      throw refusal("has ended");
    }
    if (answer.startsWith(ControlProtocol.REFUSED)) {
      throw new Refusal(ExitCode.FAILURE, answer.substring(ControlProtocol.REFUSED.length()));
    }
    if (!answer.startsWith(ControlProtocol.DONE) || !answer.endsWith(ControlProtocol.END)) {
      throw refusal("has ended");
    }
    return answer.substring(ControlProtocol.DONE.length(), answer.length() - 1);
  }

  private String exchange(String request, Duration limit) throws IOException {
    try (LocalSocket socket = connect(id)) {
      socket.limitWaits(limit);
      socket.sendMessage(request);
      return socket.receiveMessage();
    }
  }

  /** Anybody can take a name, so it does not tell whose the socket is. */
  private static LocalSocket connect(String id) throws IOException {
    LocalSocket socket = LocalSocket.connect(ControlProtocol.socketPrefix() + id, CONNECT_LIMIT);
    if (socket.peer().user() != Processes.user()) {
      socket.close();
      throw new IOException("the socket is another user's");
    }
    return socket;
  }

  private Refusal refusal(String predicate) {
    return new Refusal(ExitCode.FAILURE, "job " + id + " " + predicate + ".");
  }
}
