package org.jmpirun.e2e.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Running;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.jmpirun.e2e.support.Yielding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other tests' jobs run at the same time, so each job here is named. */
class JmpictlTest {
  private static final String TRAPPING =
      "trap 'echo got $JMPIRUN_RANK' USR1; echo $JMPIRUN_RANK $$ $JMPIRUN_JOB_ID;"
          + " [ $JMPIRUN_RANK = 2 ] && exit; while :; do sleep 600 & wait; done";

  private final LocalJob job;

  JmpictlTest(@TempDir Path temporary) {
    job = new LocalJob(temporary);
  }

  @Test
  void aJobIsListedInspectedSignalledAndStoppedFromAnotherProcess() {
    try (Running running = job.ranks(3, TRAPPING).start()) {
      running.until("the ranks", () -> running.out().lines().count() == 3);
      String[] first = running.out().lines().sorted().findFirst().orElseThrow().split(" ", -1);
      String id = first[2];
      long head = running.process().pid();

      assertThat(json("list", "--json").getAsJsonArray())
          .map(JsonElement::getAsJsonObject)
          .filteredOn(listed -> listed.get("id").getAsString().equals(id))
          .singleElement()
          .asString()
          .contains("\"pid\":" + head, "\"ranks\":3", "\"command\":\"sh -c 'trap ");

      JsonArray ranks = json("status", head, "--json").getAsJsonObject().getAsJsonArray("ranks");
      JsonObject rank = ranks.get(0).getAsJsonObject();
      assertThat(ranks.size()).isEqualTo(3);
      assertThat(rank.get("pid").getAsString()).isEqualTo(first[1]);
      assertThat(rank.get("state").getAsString()).isEqualTo("running");
      assertThat(rank.get("memoryBytes").getAsLong()).isBetween(100L << 10, 100L << 20);

      jmpictl("signal", id, "sigusr1").succeeded();
      running.until("the traps", () -> running.out().lines().toList().containsAll(got(0, 1)));
      assertThat(jmpictl("stacks", id).succeeded().out()).contains("ranks 0-1 in ", "sleep");

      jmpictl("stop", id).succeeded();
      assertThat(running.await().exited(143).err())
          .endsWith("jmpirun: the job was ended by jmpictl stop.\n");
      assertThat(job.leftovers()).isEmpty();
    }
  }

  /** Such a job runs in the background of a user's first launch. */
  @Test
  void aJobThatTrainsTheStartUpCachesIsNotListed() {
    Command training =
        job.ranks(1, "echo $JMPIRUN_JOB_ID; sleep 600").env("_JMPIRUN_JOB_LIST", "training");
    try (Running running = training.start()) {
      running.until("the rank", () -> running.out().endsWith("\n"));
      assertThat(jmpictl("list").succeeded().out()).doesNotContain(running.out().strip());
      running.signal("TERM");
      running.await().exited(143);
    }
  }

  @Test
  @WholeRunOnly
  void underTheRecorderTheStatusHasEachRanksCallAndWatchEndsWithTheJob() {
    MpiLibrary library = MpiLibrary.OPEN_MPI_4;
    Command command =
        job.jmpirun(
            "-n",
            2,
            "--hang-timeout",
            "1h",
            Yielding.options(library),
            library.compile("deadlock"));
    try (Running running = command.start()) {
      running.until("both ranks", () -> running.out().equals("up\nup\n"));
      long head = running.process().pid();
      try (Running watch = Command.of(Project.bin("jmpictl"), "status", head, "--watch").start()) {
        watch.until("two tables", () -> watch.out().split("RANK", -1).length > 2);
        running.signal("TERM");
        assertThat(watch.await().succeeded().out())
            .containsPattern(
                "\n0 .* running .* MiB +\\d+% +MPI_Recv \\([0-9.]+ s\\) for rank 1 to send with tag 7");
      }
      running.await().exited(143);
      jmpictl("status", head).refused(1, "no job \"" + head + "\"");
    }
  }

  @Test
  @WholeRunOnly
  void aSuspendedJobIsListedAndCanBeStopped() {
    try (Running running = job.ranks(1, "echo up; exec sleep 600").start()) {
      running.until("the rank", () -> running.out().equals("up\n"));
      long head = running.process().pid();
      running.signal("TSTP");
      running.until("the stop", () -> LocalJob.isStopped(head));
      assertThat(jmpictl("list").succeeded().out()).containsPattern(head + " +- +\\(suspended\\)");
      jmpictl("stacks", head).refused(1, "is suspended", "kill -CONT " + head);
      jmpictl("stop", head).succeeded();
      running.await().exited(143);
    }
  }

  /** Debian's Python stands in for a jmpictl that another user has changed. */
  @Test
  void anotherUserGetsNoAnswerAndChangesNothing() {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can be another user");
    String client =
        """
        import socket, sys
        s = socket.socket(socket.AF_UNIX)
        s.connect("\\0jmpirun/0/" + sys.argv[1])
        try:
            s.sendall(sys.argv[2].encode()); s.shutdown(socket.SHUT_WR); print(s.recv(4).decode())
        except OSError:
            print()
        """;
    try (Running running = job.ranks(1, "echo $JMPIRUN_JOB_ID; exec sleep 600").start()) {
      running.until("the rank", () -> running.out().endsWith("\n"));
      List<String> python = List.of("/usr/bin/python3", "-c", client, running.out().strip());
      Command stranger = Command.of("setpriv", "--reuid=65534", python, "stop").in(Path.of("/"));
      assertThat(stranger.run().succeeded().out()).isBlank();
      assertThat(Command.of(python, "describe").run().out()).isEqualTo("done\n");
      running.signal("HUP");
      running.await().exited(129);
    }
  }

  private static List<String> got(int... ranks) {
    return IntStream.of(ranks).mapToObj(rank -> "got " + rank).toList();
  }

  private static JsonElement json(Object... words) {
    return JsonParser.parseString(jmpictl(words).succeeded().out());
  }

  private static Result jmpictl(Object... words) {
    return Command.of(Project.bin("jmpictl"), List.of(words)).run();
  }
}
