package org.jmpirun.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual to the code. */
class ManualTest {
  private static final Path README = Project.HOME.resolve("README.md");
  private static final List<String> MODULES =
      List.of(
          "base",
          "providers",
          "tuning",
          "bindings",
          "mpj",
          "junit",
          "gpu",
          "rank-tools",
          "launcher/planning",
          "launcher/runtime",
          "launcher/cli");

  @Test
  void theOptionReferenceIsTheTableOfOptions() {
    List<String> rows =
        read(Project.HOME.resolve("docs/options.md"))
            .lines()
            .filter(l -> l.matches("- `-.*"))
            .toList();
    assertThat(rows)
        .containsExactlyElementsOf(LaunchOptions.ALL.stream().map(ManualTest::row).toList());
  }

  @Test
  void everyVariableOfOursIsDocumented() {
    Set<String> used = new TreeSet<>();
    for (String part : MODULES) {
      filesIn(part + "/src/main").forEach(file -> used.addAll(variablesIn(file)));
    }
    filesIn("libexec").forEach(file -> used.addAll(variablesIn(file)));
    List<String> documented =
        filesIn("docs").stream().flatMap(f -> variablesIn(f).stream()).toList();
    assertThat(used).contains("JMPIRUN_RANK").isSubsetOf(documented);
  }

  @Test
  void troubleshootingQuotesRealMessages() {
    String code =
        Stream.concat(MODULES.stream().map(module -> module + "/src/main"), Stream.of("libexec"))
            .flatMap(folder -> filesIn(folder).stream())
            .map(file -> read(file).replaceAll("\"\\s*\\+\\s*\"", ""))
            .collect(Collectors.joining());
    List<String> quoted =
        matches("(?m)^\\| `([^`:]+)` \\|", read(Project.HOME.resolve("docs/troubleshooting.md")));
    assertThat(quoted).isNotEmpty().filteredOn(message -> !code.contains(message)).isEmpty();
  }

  @Test
  void linksLeadSomewhereAndTheReadmeListsEveryPage() {
    for (Path page : Stream.concat(Stream.of(README), filesIn("docs").stream()).toList()) {
      for (String link : matches("\\]\\(([^):]+)\\)", read(page))) {
        String[] parts = link.split("#", -1);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(target).as("link in %s", page).exists();
        if (parts.length > 1) {
          assertThat(anchorsIn(target)).as("%s in %s", link, page).contains(parts[1]);
        }
      }
    }
    assertThat(filesIn("docs"))
        .allSatisfy(page -> assertThat(read(README)).contains("(docs/" + page.getFileName()));
  }

  /** A whole run of the release test runs bin/quickstart, and bin/test runs this. */
  @Test
  void theReadmesCommandsRun(@TempDir Path folder) throws IOException {
    String readme = read(README);
    Files.writeString(
        folder.resolve("Hello.java"), matches("(?s)```java\n(.*?)```", readme).getFirst());
    Files.createSymbolicLink(folder.resolve("examples"), Project.HOME.resolve("examples"));
    List<String> commands =
        matches("(?m)^(jmpi[a-z]+ .*)$", String.join("", matches("(?s)```sh\n(.*?)```", readme)));
    assertThat(commands).hasSizeGreaterThan(3);
    StringBuilder printed = new StringBuilder();
    for (String command : commands) {
      Result result =
          Command.of("bash", "-c", command)
              .env("PATH", Project.HOME.resolve("bin") + ":" + System.getenv("PATH"))
              .env("XDG_CONFIG_HOME", folder)
              .in(folder)
              .run()
              .succeeded();
      printed.append(result.out()).append(result.err());
    }
    // These of the README's lines of output are the same on every machine.
    List<String> shown = matches("(?m)^((?:Heat:|Result after|.*libfabric provider:) .*)$", readme);
    assertThat(shown).hasSize(3);
    assertThat(printed).contains(shown).contains("rank 3: the ranks add up to 6", "Verdict: ");
  }

  private static String row(Option<?> option) {
    String value = option.valueLabel().isEmpty() ? "" : " `" + option.valueLabel() + "`";
    String variables = option.variables().isEmpty() ? "" : " (" + code(option.variables()) + ")";
    return "- " + code(option.names()) + value + variables + ": " + option.help();
  }

  private static String code(List<String> names) {
    return names.stream().map(name -> "`" + name + "`").collect(Collectors.joining(", "));
  }

  /** The names that GitHub gives the headings. */
  private static List<String> anchorsIn(Path page) {
    return matches("(?m)^#+ (.*)$", read(page)).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<String> variablesIn(Path file) {
    return matches("\\b(JMPIRUN_[A-Z_]*[A-Z])\\b", read(file));
  }

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static List<Path> filesIn(String folder) {
    try (Stream<Path> files = Files.walk(Project.HOME.resolve(folder))) {
      return files.filter(Files::isRegularFile).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
