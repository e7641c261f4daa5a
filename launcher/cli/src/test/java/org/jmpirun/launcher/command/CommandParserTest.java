package org.jmpirun.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.command.CommandLines.jmpirun;
import static org.jmpirun.launcher.command.CommandLines.parse;
import static org.jmpirun.launcher.command.CommandLines.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.check.JmpicheckCommand;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.jmpirun.launcher.tune.JmpituneCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandParserTest {
  private static final Map<String, Command> COMMANDS =
      Map.of(
          "jmpirun", new JmpirunCommand(),
          "jmpicheck", new JmpicheckCommand(),
          "jmpitune", new JmpituneCommand());

  @ParameterizedTest
  @CsvSource({
    "-np 4, -n=4",
    "--n=4, -n=4",
    "-bootstrap=ssh, --bootstrap=ssh",
    "-genv A b=c, -x=A=b=c",
    "-genv A=b, -x=A=b",
    "-env A b, --env=A=b",
    "-x A, -x=A",
    "-x -h, -x=-h",
    "-J-DJ=J, -J=-DJ=J",
    "-J=-ea -J -da, -J=-ea -J=-da",
    "-Da=b -Xmx1g -ea -jar, -J=-Da=b -J=-Xmx1g -J=-ea",
    "-dev multicore -dport 1 -psl 9, -J=-Djmpirun.mpj.eagerBytes=9",
    "-machinesfile m, --hostfile=m",
    "-mca btl self, --mca=btl=self",
    "--dry-run=no, --dry-run=no",
    "-prepend-rank --, --label=true"
  })
  void readsEverySpelling(String typed, String settings) {
    Arguments arguments = jmpirun(typed + " app -n 3");

    assertThat(text(arguments.jobFlags())).isEqualTo(settings);
    assertThat(arguments.operands()).containsExactly("app", "-n", "3");
  }

  @Test
  void cutsAtLoneColons() {
    assertThat(jmpirun("-n 1 a x:y : -n 7 b").segments())
        .map(segment -> text(segment.options()) + " " + segment.operands())
        .containsExactly("-n=1 [a, x:y]", "-n=7 [b]");
  }

  @ParameterizedTest
  @CsvSource({
    "-gwdir /w, --wdir=/w",
    "--gpmixmca gds hash, -x=PMIX_MCA_gds=hash",
    "-genv A b, -x=A=b",
    "-rmk lsf, -x=I_MPI_HYDRA_RMK=lsf",
    "-ppn 2, --ppn=2",
    "-wdir /w --wd /v --pmixmca gds hash -x A=b -J-ea -n 2 -cp . -env A b -H a, ''"
  })
  void afterAColonOnlyGlobalFlagsAreForTheWholeJob(String typed, String forTheJob) {
    assertThat(text(jmpirun("a : " + typed + " b").jobFlags())).isEqualTo(forTheJob);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jmpirun", "jmpicheck", "jmpitune", "jmpitune compare"})
  void everyCommandReadsLaunchOptionsAlike(String command) {
    String flags = " --no-tuning=false -hosts=a,b -genv A b -launcher ssh -J-ea";

    assertThat(text(parseWhole(command + flags).launchFlags()))
        .isEqualTo("--no-tuning=false --hosts=a,b -x=A=b --bootstrap=ssh -J=-ea");
  }

  @Test
  void aSubcommandsFilesStandAmongItsOptionsAndItsProgramTakesTheRest() {
    Arguments arguments = parseWhole("jmpitune -n 2 compare a -timeout 5 b --program x -n 3 :");

    assertThat(arguments.command().syntax().name()).isEqualTo("compare");
    assertThat(arguments.operands()).containsExactly("a", "b");
    assertThat(text(arguments.launchFlags())).isEqualTo("-n=2");
    assertThat(arguments.jobFlags())
        .map(Setting::text)
        .containsExactly("2", "5", "x", "-n", "3", ":");
    assertThat(parseWhole("jmpitune check -- -a.dat").operands()).containsExactly("-a.dat");
  }

  @Test
  void aCommandsOwnOptionBeatsAnotherLaunchersFlag() {
    assertThat(text(parseWhole("jmpitune --output tag").jobFlags())).isEqualTo("--output=tag");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jmpirun -perhost x app       | -perhost needs a whole number of at least 1, not "x".
          jmpirun -np 0 app            | -np needs a whole number of at least 1, not "0".
          jmpirun --spawn-timeout=soon | --spawn-timeout needs a time
          jmpirun -l=maybe app         | -l needs true or false
          jmpirun -mca btl             | -mca needs a value: -mca KEY VALUE
          jmpirun -provder mlx app     | unknown option -provder. Did you mean --provider?
          jmpirun -dev nio app         | -dev nio is no device of MPJ Express.
          jmpirun -psl 128K app        | -psl needs a number of bytes
          jmpicheck -npernode 2        | -npernode is for jmpirun, not for this command.
          jmpicheck --fabirc           | unknown option --fabirc. Did you mean --fabric?
          jmpitune compare --rounds 1  | --rounds needs a number from 2 to 1000, not "1".
          jmpitune compare -sizes 8,7  | -sizes needs multiples of 4 bytes up to 64M, not "7".
          """)
  void aMistakeIsNamedAsItWasTyped(String line, String message) {
    assertThatThrownBy(() -> parseWhole(line))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void noCommandHasTwoOptionsOfOneName() {
    for (Command command : COMMANDS.values()) {
      for (Command each :
          Stream.concat(Stream.of(command), command.subcommands().stream()).toList()) {
        assertThat(each.syntax().options().stream().flatMap(option -> option.names().stream()))
            .map(ForeignFlags::bare)
            .doesNotHaveDuplicates();
      }
    }
  }

  @Property(seed = "1")
  void programArgumentsAreUntouched(@ForAll("words") List<String> arguments) {
    List<String> program = new ArrayList<>(List.of("app"));
    arguments.stream().filter(word -> !word.equals(":")).forEach(program::add);
    List<String> line = new ArrayList<>(List.of("-n", "2"));
    line.addAll(program);

    assertThat(CommandParser.parse(new JmpirunCommand(), line).operands()).isEqualTo(program);
  }

  @Property(seed = "1", tries = 3000)
  void anyLineIsRefusedAsBadInputOrCanBeSpeltAgain(
      @ForAll("commands") Command command, @ForAll("words") List<String> line) {
    List<Setting> flags;
    try {
      flags = CommandParser.parse(command, line).launchFlags();
    } catch (Refusal refusal) {
      assertThat(refusal.exitCode()).isEqualTo(2);
      return;
    }
    assertThat(text(CommandParser.parse(new JmpirunCommand(), Setting.words(flags)).jobFlags()))
        .isEqualTo(text(flags));
  }

  @Provide
  Arbitrary<Command> commands() {
    return Arbitraries.of(COMMANDS.keySet().stream().sorted().map(COMMANDS::get).toList());
  }

  @Provide
  Arbitrary<List<String>> words() {
    Arbitrary<String> flags =
        Arbitraries.oneOf(
            Arbitraries.of(LaunchOptions.ALL).map(Option::flag),
            Arbitraries.of(ForeignFlags.names()));
    return Arbitraries.oneOf(
            flags.flatMap(name -> Arbitraries.of(name, name + "=", name + "=1", name + "=a.jar")),
            Arbitraries.of(":", "-", "--", "", "=", "-=", "-genv", "--help", "@file", "A=b", "1"),
            Arbitraries.of(",", "plm_rsh_args", "off", "\udc80", "/", "compare", "--program"),
            Arbitraries.strings().ofMaxLength(6))
        .list()
        .ofMaxSize(6);
  }

  private static Arguments parseWhole(String line) {
    String[] parts = line.split(" ", 2);
    return parse(COMMANDS.getOrDefault(parts[0], new JmpirunCommand()), parts[1]);
  }
}
