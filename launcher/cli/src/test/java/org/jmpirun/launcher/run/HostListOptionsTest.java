package org.jmpirun.launcher.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.command.CommandLines.jmpirun;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Ranges;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.placement.LauncherStyle;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected hosts and CPUs are those of the launcher that each flag comes from. */
class HostListOptionsTest {
  private static final Topology EIGHT_CORES =
      new Topology(
          IntStream.range(0, 8).mapToObj(i -> new Cpu(i, i, i, i, i, i / 4, i / 4, i / 4)).toList(),
          IntStream.range(0, 8).boxed().toList(),
          true);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --rankfile F                    | rank 0=b slot=1:0-1/rank 1=a slot=2,5/rank 2=b slot=0:* | b4-5 a2,5 b0-3
          -n 1 -rf F -H a,b               | rank 0=b slot=3/rank 1=a slot=2   | b3
          -H a,b --map-by rankfile:file=F | rank 0=+n1 slot=1/rank 1=+n0 slot=0:0,1,3 | b1 a0-1,3
          -rf F --bind-to none            | rank 0=b slot=3                   | b
          -f F --map-by seq --bind-to core | b/a/a/b slots=4                  | b0 a0 a1 b1
          -H a,b --map-by seq:FILE=F -n 3 --bind-to none | b/a/a/b            | b a a
          -H b,a,b --map-by seq --bind-to none |                              | b a b
          -hosts a,b,c -rankmap 1,1,2,0 --bind-to none |                      | b b c a
          -hosts a,b,c -rankmap (vector,(1,2,2)) --bind-to none |             | b b c c
          -hosts a:1,b:3,c:2 -order-nodes descending --bind-to none |         | b b b c c a
          -H localhost:2,a:2 --nolocal --bind-to none |                       | a a
          -H localhost:2,a:2 --map-by :NOLOCAL --bind-to none |               | a a
          -f F --add-host c,a:+1,b:-1 --bind-to none | b slots=2/a slots=2    | b a a a c
          -n 3 --hostfile F --bind-to none | a/b                              | a a a
          -n 3 --default-hostfile F --bind-to none | a/b                      | a a a
          -n 3 -f F --bind-to none        | a/b                               | a a b
          -H c --add-hostfile F --bind-to none | a slots=2                    | c a a
          -f F -H +n1:2 --bind-to none    | b slots=2/a slots=2               | a a
          -f F -H +e:2 --bind-to none     | b slots=2/a slots=1/c             | b b a
          -f F -H +e,+n0 --bind-to none   | b slots=2/a slots=2               | a a b
          --default-hostfile F --bind-to none -n 1 -H +n0 true : -n 2 -H +e | b/a/c | b a c
          --default-hostfile F --bind-to none | b slots=1/a slots=1           | b a
          --default-hostfile F -H c --bind-to none | b slots=1/a slots=1      | c
          -f F --default-slots 2 --max-vm-size 2 --bind-to none | a/b slots=1/c | a a b
          """)
  void ranksLandWhereTheFlagsSay(String flags, @Nullable String file, String places)
      throws IOException {
    assertThat(places(flags, file, Map.of())).isEqualTo(places);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -n 2 --rankfile F           | rank 0=a slot=0   | places 1 rank, but the job has 2
          -H c --rankfile F           | rank 0=a slot=0   | puts rank 0 on a, which is not among the hosts of -H
          --rankfile F                | rank 0=a slot=2:0 | names socket 2, but the job may use 2 sockets
          --map-by rankfile           |                   | rankfile:FILE=path
          -hosts a -rankmap 0,1       |                   | there is no host number 1
          -hosts a -rankmap 0,x       |                   | "x" names no rank's host
          -f F -H a,+e:2              | a/b               | +e:2 asks for more than the 1 host that host file
          -f F                        | a/+n0             | line 2: there is no host number 0
          --nolocal                   |                   | leaves no host
          --require-allocation        |                   | allows only jobs that a scheduler started
          -H a -n 2 --nooversubscribe |                   | 2 ranks on 1 slot
          """)
  void whatCannotBeDoneIsRefused(String flags, @Nullable String file, String message) {
    assertThatThrownBy(() -> places(flags, file, Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSchedulersHostsBeatTheDefaultFile() throws IOException {
    Map<String, String> lsf = Map.of("LSB_JOBID", "1", "LSB_MCPU_HOSTS", "x 1 y 1");
    assertThat(places("--default-hostfile F --bind-to none", "a", lsf)).isEqualTo("x y");
  }

  /** The layout of orte_hosts(7), "Relative indexing". */
  @Test
  void aHostFileMayNameTheSchedulersHostsByTheirPlaces() throws IOException {
    Map<String, String> lsf =
        Map.of("LSB_JOBID", "1", "LSB_MCPU_HOSTS", "d1 4 d2 4 d3 4 d4 4 d5 4");
    String layout = "+n2 slots=2/+e:1/d4 slots=1/+n2/+e";
    assertThat(places("--hostfile F --map-by seq --bind-to none", layout, lsf))
        .isEqualTo("d3 d1 d4 d3 d2 d5");
    assertThat(places("--hostfile F --bind-to none", "+n4 slots=1/+e:1", lsf))
        .isEqualTo("d5 d1 d1 d1 d1");
  }

  private String places(String flags, @Nullable String text, Map<String, String> variables)
      throws IOException {
    Path file =
        Files.writeString(folder.resolve("List"), Objects.toString(text, "").replace('/', '\n'));
    Arguments arguments = jmpirun(flags.replaceAll("\\bF\\b", file.toString()) + " true");
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("HOME", folder.toString());
    Settings settings = Settings.read(arguments.jobFlags(), environment, Installation.current());
    Allocation hosts = JobHosts.allocation(settings, arguments.segments());
    Placement placement =
        Requests.of(settings, hosts, arguments.segments(), _ -> {})
            .placer()
            .place(
                hosts,
                Collections.nCopies(hosts.hosts().size(), EIGHT_CORES),
                LauncherStyle.OPEN_MPI_5);
    int[] next = new int[placement.hosts().size()];
    return IntStream.of(placement.world().hostOfRank())
        .mapToObj(
            host ->
                placement.world().hosts().get(host)
                    + Ranges.format(placement.hosts().get(host).pins().get(next[host]++).cpus()))
        .collect(joining(" "));
  }
}
