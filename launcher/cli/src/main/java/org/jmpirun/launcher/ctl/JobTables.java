package org.jmpirun.launcher.ctl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jmpirun.launcher.control.JobStatus;
import org.jmpirun.launcher.control.JobStatus.RankStatus;
import org.jmpirun.launcher.control.JobSummary;
import org.jspecify.annotations.Nullable;

/** The tables of {@code jmpictl list} and {@code jmpictl status}. */
final class JobTables {
  private JobTables() {}

  static String of(List<JobSummary> jobs) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("JOB", "PID", "RANKS", "COMMAND")));
    for (JobSummary job : jobs) {
      String ranks = job.ranks() == 0 ? "-" : String.valueOf(job.ranks());
      rows.add(List.of(job.id(), String.valueOf(job.pid()), ranks, job.command()));
    }
    return aligned(rows);
  }

  static String of(JobStatus job) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("RANK", "HOST", "PID", "STATE", "CPU", "MEMORY", "IN MPI", "CALL"));
    job.ranks().forEach(rank -> rows.add(row(rank)));
    boolean recorded = job.ranks().stream().anyMatch(rank -> rank.calls() != null);
    return aligned(
        recorded ? rows : rows.stream().map(row -> row.subList(0, row.size() - 2)).toList());
  }

  private static List<String> row(RankStatus rank) {
    return List.of(
        (rank.world() == 0 ? "" : rank.world() + ":") + rank.rank(),
        rank.host(),
        cell(rank.pid(), String::valueOf),
        rank.state() + (rank.exitCode() == null ? "" : " " + rank.exitCode()),
        cell(rank.cpuSeconds(), JobTables::seconds),
        cell(rank.memoryBytes(), bytes -> Math.ceilDiv(bytes, 1 << 20) + " MiB"),
        cell(rank.mpiShare(), share -> Math.round(100 * share) + "%"),
        cell(rank.calls(), JobTables::calls));
  }

  private static String calls(List<JobStatus.CallStatus> calls) {
    StringJoiner text = new StringJoiner("; ").setEmptyValue("-");
    for (JobStatus.CallStatus call : calls) {
      text.add((call.name() + " (" + seconds(call.seconds()) + ") " + call.waitsFor()).strip());
    }
    return text.toString();
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.1f s", seconds);
  }

  private static <T> String cell(@Nullable T value, Function<T, String> format) {
    return value == null ? "-" : format.apply(value);
  }

  /** Commands and communicators' names are the user's text, and must not steer the terminal. */
  private static String aligned(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
    }
    StringJoiner table = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).repeat(' ', widths[i] + 2 - row.get(i).length());
      }
      table.add(line.toString().stripTrailing().replaceAll("\\p{Cc}", "?"));
    }
    return table.toString();
  }
}
