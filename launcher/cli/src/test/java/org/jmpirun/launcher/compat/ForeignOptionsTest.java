package org.jmpirun.launcher.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class ForeignOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -npernode 4 app                  | 2 | --ppn 4
          --npernode=4 app                 | 1 | --ppn 4
          -npersocket 2                    | 2 | --map-by ppr:2:socket
          -rmk=lsf app                     | 1 | -x I_MPI_HYDRA_RMK=lsf
          --pmixmca gds KEY app            | 3 | -x PMIX_MCA_gds=KEY
          -mca plm_rsh_agent rsh app       | 3 | --ssh-command rsh
          --prtemca=plm_ssh_args -4 app    | 2 | --ssh-args -4
          --mca plm_rsh_no_tree_spawn 1 a  | 3 | ''
          -gmca pml ob1 app                | 3 | --mca pml ob1
          -ckpoint=off app                 | 1 | ''
          -s all app                       | 2 | --stdin all
          -s app.jar                       | 1 | ''
          -tune x.dat app                  | 2 | --tuning-bin x.dat
          --output TAG,dir=Logs app        | 2 | --label-format [%G,%r]<%s>: --output-tree Logs
          """)
  void flagsBecomeOurs(String line, int taken, String ours) {
    Rewrite rewrite = rewrite(line);

    assertThat(rewrite.wordsTaken()).isEqualTo(taken);
    assertThat(String.join(" ", rewrite.words())).isEqualTo(ours);
    assertThat(rewrite.notice()).isEmpty();
  }

  @Test
  void aLossIsAnnounced() {
    assertThat(rewrite("-rank-by core").notice().orElseThrow()).startsWith("-rank-by is ignored: ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--mca pml ob1",
        "--debug 5",
        "-debug=+5,host",
        "--prefix /opt/jmpirun",
        "-",
        "-n"
      })
  void ourOwnOptionsAreLeftAlone(String line) {
    assertThat(ForeignOptions.rewrite(List.of(line.split(" ")))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -npernode                 | -npernode needs a value: -npernode N
          --mca plm_rsh_args        | --mca plm_rsh_args needs a value
          --bynode=1 app            | takes no value
          -s 1,2 app                | --stdin with one rank
          -ckpoint on               | save its own state
          --output xml              | --output xml is not supported
          --prefix /opt/openmpi-4.1 | Use --mpi /opt/openmpi-4.1
          -tune nowhere             | --tuning-bin FILE
          """)
  void refusalsNameTheCure(String line, String message) {
    assertThatThrownBy(() -> rewrite(line))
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
    assertThat(String.join("|", rewrite("--tune " + file).words()))
        .isEqualTo("--mca|btl|self,tcp|--mca|pml|ob1|-x|A=b c|-x|HOME|--ssh-command|rsh");

    Files.writeString(file, "; ours\nformat = 1\n[bcast]\n");
    assertThat(rewrite("-tune " + file).words()).containsExactly("--tuning-bin", file.toString());

    Files.writeString(file, "pml = ob1\nwhat is this\n");
    assertThatThrownBy(() -> rewrite("-tune " + file))
        .hasMessageContainingAll("line 2", "--tuning-bin", "--mca");
  }

  @Test
  void everyTakenFlagYieldsOptionsThatWeParse() {
    CommandSpec command = CommandSpec.create().mixinStandardHelpOptions(true);
    LaunchOptions.addTo(command, Set.of(Option.Group.values()));
    for (ForeignFlag flag : ForeignFlagTable.FLAGS) {
      if (flag.treatment() == Treatment.TAKEN) {
        for (String name : flag.names()) {
          String[] ours = rewrite(name.replace('/', ' ') + " 1 1").words().toArray(String[]::new);
          assertThat(new CommandLine(command).parseArgs(ours).matchedOptions()).isNotEmpty();
        }
      }
    }
  }

  @Test
  void noNameHasTwoMeaningsButThoseThatTheValueSettles() {
    List<String> names = new ArrayList<>(ForeignOptions.names());
    names.removeAll(List.of("--prefix", "--debug"));
    Arrays.stream(Option.values()).forEach(option -> names.addAll(option.names()));

    assertThat(names.stream().map(name -> name.replaceFirst("^--?", ""))).doesNotHaveDuplicates();
  }

  @Property(seed = "1", tries = 2000)
  void anyWordsAreRewrittenWithinTheirLengthOrRefused(
      @ForAll("flags") String flag, @ForAll("values") List<String> values) {
    List<String> words = new ArrayList<>(values);
    words.addFirst(flag);
    try {
      ForeignOptions.rewrite(words)
          .ifPresent(rewrite -> assertThat(rewrite.wordsTaken()).isBetween(1, words.size()));
    } catch (Refusal refusal) {
      assertThat(refusal.exitCode()).isEqualTo(2);
    }
  }

  @Provide
  Arbitrary<String> flags() {
    return Arbitraries.oneOf(Arbitraries.of(ForeignOptions.names()), Arbitraries.of("--mca", "-s"))
        .flatMap(name -> Arbitraries.of(name, name + "=", name + "=0", name + "=a.jar"));
  }

  @Provide
  Arbitrary<List<String>> values() {
    return Arbitraries.of("", "1", "-n", "=", ",", "plm_rsh_args", "off", "\udc80", "/")
        .list()
        .ofMaxSize(3);
  }

  private static Rewrite rewrite(String line) {
    return ForeignOptions.rewrite(List.of(line.split(" "))).orElseThrow();
  }
}
