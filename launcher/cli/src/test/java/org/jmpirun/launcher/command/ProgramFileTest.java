package org.jmpirun.launcher.command;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.command.CommandLines.jmpirun;
import static org.jmpirun.launcher.command.CommandLines.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-n 1 ocean 'a b'\n-n 2 air\n",
        "\uFEFF# coupled\r\n\r\n\t-n\u00A01 ocean \"a b\" # it's big\r\n-n 2 air",
        "-n 1 ocean a' 'b : -n 2 air",
        "-n 1 ocean 'a b' :\n-n 2\n  air",
        "-n 1 ocean \\\n  'a b'\n-n 2 air \\"
      })
  void eachLineIsAProgramHoweverTheFileIsLaidOut(String content) throws IOException {
    assertThat(jmpirun("-l -configfile " + write(content)).segments())
        .map(
            segment ->
                text(segment.options()).replaceFirst("--app=\\S+ ", "") + " " + segment.operands())
        .containsExactly("--label=true -n=1 [ocean, a b]", "-n=2 [air]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -np x air    | -np in FILE, line 2 needs a whole number
          --npp 2 air  | unknown option --npp in FILE, line 2.
          air it's     | a quote in FILE, line 2 is not closed.
          --app more   | --app in FILE, line 2 names a further file.
          -n 2         | no program follows -n in FILE, line 2.
          """)
  void aMistakeIsNamedWithItsLine(String line, String message) throws IOException {
    Path file = write("ocean\n" + line);

    assertThatThrownBy(() -> jmpirun("--app " + file))
        .hasMessageStartingWith(message.replace("FILE", file.toString()));
  }

  @Test
  void aProgramBesideTheFileIsRefused() throws IOException {
    Path file = write("ocean");

    assertThatThrownBy(() -> jmpirun("--app " + file + " air"))
        .hasMessageContaining("names all the programs");
  }

  @Property(seed = "1", tries = 100)
  void quotedWordsComeBackWhole(
      @ForAll @Size(max = 5)
          List<@Chars({'a', ' ', '\t', '#', '"', '$'}) @StringLength(max = 4) String> words)
      throws IOException {
    Path file = Files.createTempFile("programs", "");
    try {
      Files.writeString(
          file, "app" + words.stream().map(word -> " '" + word + "'").collect(joining()));
      assertThat(jmpirun("--app " + file).operands().stream().skip(1).toList()).isEqualTo(words);
    } finally {
      Files.delete(file);
    }
  }

  private Path write(String content) throws IOException {
    return Files.writeString(folder.resolve("programs"), content);
  }
}
