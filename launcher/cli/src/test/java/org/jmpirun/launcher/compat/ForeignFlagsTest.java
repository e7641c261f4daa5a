package org.jmpirun.launcher.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.command.CommandLines.jmpirun;
import static org.jmpirun.launcher.command.CommandLines.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.CommandParser;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignFlagsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -npernode 4                   | --ppn=4
          --npernode=4                  | --ppn=4
          -npersocket 2                 | --map-by=ppr:2:socket
          -rmk=lsf                      | -x=I_MPI_HYDRA_RMK=lsf
          --pmixmca gds KEY             | -x=PMIX_MCA_gds=KEY
          -gmca pml ob1                 | --mca=pml=ob1
          -ckpoint=off                  | ''
          -binding map=1,0;CELL=core    | -x=I_MPI_PIN_PROCESSOR_LIST=1,0 -x=I_MPI_PIN_CELL=core
          -binding domain=omp:scatter   | -x=I_MPI_PIN_DOMAIN=omp:scatter
          -binding offset=2             | -x=I_MPI_PIN_OFFSET=2
          -binding map=spread           | -x=I_MPI_PIN_PROCESSOR_LIST=all:map=spread
          -cpu-bind list:0-2,7:4-5:9    | --bind-to=user:0-2+7,4-5,9
          -s all                        | --stdin=all
          -s 1,4-6                      | --stdin=1,4-6
          -s                            | --preload-binary=true
          -trace                        | --prepend-env=LD_PRELOAD=libVT.so
          -check_mpi libmine.so.1       | --prepend-env=LD_PRELOAD=libmine.so.1
          -mps                          | --exec-agent=aps --collection-mode=omp,mpi
          --xterm -1!                   | --ssh-command=ssh -X --gtool=xterm -hold -e:all
          --forward-signals USR1,10     | --no-signal-forwarding=false
          --forward-signals None        | --no-signal-forwarding=true
          --rtos DONOT,timeout=1:30     | --dry-run=true --timeout=1:30
          --runtime-options error-nonzero=F,recoverable=0,show-progress | --ignore-exit-codes=true
          -tune x.dat                   | --tuning-bin=x.dat
          -debug=+5,host                | --debug=+5,host
          --prefix /opt/jmpirun         | --prefix=/opt/jmpirun
          --prefix /opt/openmpi         | --prepend-env=PATH=/opt/openmpi/bin --prepend-env=LD_LIBRARY_PATH=/opt/openmpi/lib
          --launch-agent /opt/bin/orted | ''
          --rtos continuous,autorestart | --keep-going=true
          """)
  void flagsBecomeOurs(String line, String ours) {
    Arguments arguments = jmpirun(line + " app.jar");

    assertThat(text(arguments.jobFlags())).isEqualTo(ours);
    assertThat(arguments.operands()).containsExactly("app.jar");
    assertThat(arguments.notices()).isEmpty();
  }

  @Test
  void whatWrapsOpenMpisDaemonWrapsTheRanks() {
    Arguments arguments =
        CommandParser.parse(
            new JmpirunCommand(),
            List.of("--launch-agent", "apptainer exec x.sif /usr/bin/prted", "app"));
    assertThat(text(arguments.jobFlags())).isEqualTo("--exec-agent=apptainer exec x.sif");
  }

  @Test
  void aLossIsAnnounced() {
    assertThat(jmpirun("--forward-signals SIGUSR1,WINCH").notices())
        .singleElement()
        .asString()
        .startsWith("--forward-signals: \"WINCH\" is ignored");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -npernode                 | -npernode needs a value: -npernode N
          --bynode=1 app            | takes no value
          -binding stride=2 app     | "stride=2" is not understood
          --rtos stop-in-app        | attach to a process
          --rtos stop               | has no item "stop"
          --rtos timeout            | needs = and a value
          -ckpoint on               | save its own state
          --launch-agent start.sh   | use --exec-agent
          -tune nowhere             | --tuning-bin FILE
          --prefix= app.jar         | --prefix has an empty value
          """)
  void refusalsNameTheCure(String line, String message) {
    assertThatThrownBy(() -> jmpirun(line))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void aTuneFilesContentSettlesItsMeaning(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("site");
    Files.writeString(
        file,
        "\uFEFF# both syntaxes\r\n\r\n\tbtl =\u00A0self,tcp  # no sm\r\n"
            + "-mca pml ob1 -x A=\"b c\" -x HOME # why\r\nplm_rsh_agent=rsh");
    assertThat(text(jmpirun("--tune " + file).jobFlags()))
        .isEqualTo("--mca=btl=self,tcp --mca=pml=ob1 -x=A=b c -x=HOME --mca=plm_rsh_agent=rsh");
    assertThat(jmpirun("--tune " + file).jobFlags().getLast().origin())
        .hasToString("plm_rsh_agent in " + file + ", line 5");

    Files.writeString(file, "; ours\nformat = 1\n[bcast]\n");
    assertThat(text(jmpirun("-tune " + file).jobFlags())).isEqualTo("--tuning-bin=" + file);

    Files.writeString(file, "pml = ob1\nwhat is this\n");
    assertThatThrownBy(() -> jmpirun("-tune " + file))
        .hasMessageContainingAll("line 2", "--tuning-bin", "--mca");
  }

  @Test
  void everyTakenFlagSetsWhatItsRowSaysUnderItsOwnName() {
    for (ForeignFlag flag : ForeignFlagTable.FLAGS) {
      if (flag.treatment() == Treatment.TAKEN) {
        String[] given =
            flag.values().stream()
                .map(label -> label.contains("=") ? "A=1" : "1")
                .toArray(String[]::new);
        Arguments ours = CommandParser.parse(new JmpirunCommand(), flag.filledIn(given));

        for (String typed : flag.names()) {
          Arguments arguments = jmpirun(typed + " " + String.join(" ", given) + " app");
          assertThat(text(arguments.jobFlags())).as(typed).isEqualTo(text(ours.jobFlags()));
          assertThat(arguments.jobFlags())
              .map(setting -> setting.origin().toString())
              .containsOnly(typed);
          assertThat(arguments.operands()).containsExactly("app");
        }
      }
    }
  }

  @Test
  void noNameHasTwoMeaningsButThoseThatTheValueSettles() {
    List<String> names = new ArrayList<>(ForeignFlags.names());
    names.removeAll(List.of("--prefix", "--debug"));
    LaunchOptions.ALL.forEach(option -> names.addAll(option.names()));

    assertThat(names.stream().map(name -> name.replaceFirst("^--?", ""))).doesNotHaveDuplicates();
  }
}
