package org.jmpirun.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.jmpirun.base.IniFile.Entry;
import org.jmpirun.base.IniFile.Section;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IniFileTest {
  private static final List<Section> EXPECTED =
      List.of(
          new Section("", 1, List.of(new Entry("top", "${env:HOME}, b", 1))),
          new Section("a.b", 3, List.of(new Entry("k", "1", 4), new Entry("k", "", 5))),
          new Section("c", 6, List.of()),
          new Section("a.b", 7, List.of(new Entry("k.j", "x=Y", 8))));

  @TempDir Path folder;

  @Test
  void keepsOrderRepeatsAndLinesAndInterpolatesNothing() {
    String text = "top = ${env:HOME}, b\n\n[a.b]\nk = 1\nk =\n[c]\n[a.b]\nk.j = x=Y\n";
    assertThat(IniFile.parse(text, "f").sections()).isEqualTo(EXPECTED);
  }

  @Test
  void readsAFileAsPeopleSaveIt() throws IOException {
    String text =
        "\uFEFFTOP=\"${env:HOME}, b\"\r\n# note\r\n [ A.b ] ; [note]\r\n\tK\t=\t1\t# one\r\n"
            + "k = ; none\r\n[C]\r\n[a.B]\r\nk.J\u00A0=\u00A0x=Y\u00A0; last";
    Path file = Files.writeString(folder.resolve("f"), text);
    assertThat(IniFile.read(file, "test file").sections()).isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[open", "[a] k = 1", "words", "= 1", "k = a \\\nb", "k = a='b'"})
  void namesTheLineThatItCannotRead(String line) {
    assertThatThrownBy(() -> IniFile.parse("ok = 1\n" + line + "\n", "file f"))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("file f, line 2: ");
  }

  @Test
  void quotesMayHoldQuotesAndACommentMayFollowThem() {
    assertThat(
            IniFile.parse("a = \"'x y' -z\" # note\nb = 'x\\' y'", "f")
                .sections()
                .getFirst()
                .entries())
        .map(Entry::value)
        .containsExactly("'x y' -z", "x' y");
  }

  @Test
  void aValueThatOnlyStartsInQuotesIsKeptWhole() {
    IniFile file = IniFile.parse("a = '/my tools/ssh' -x ; note\nb = \"Fast\"er", "f");
    assertThat(file.sections().getFirst().entries())
        .map(Entry::value)
        .containsExactly("'/my tools/ssh' -x", "\"Fast\"er");
  }

  @Test
  void refusesAFileOverTheLimit() throws IOException {
    Path file = Files.writeString(folder.resolve("f"), "a = 1\n".repeat(200_000));
    assertThatThrownBy(() -> IniFile.read(file, "test file")).hasMessageContaining("1 MiB");
  }

  @Property
  void anyTextIsRefusedOrItsEntriesPointAtTheirLines(
      @ForAll @Chars({'a', '=', '[', ']', ';', '"', '\\', ' ', '\n', '\r'}) @StringLength(max = 14)
          String text) {
    try {
      for (Section section : IniFile.parse(text, "f").sections()) {
        for (Entry entry : section.entries()) {
          assertThat(text.lines().toList().get(entry.line() - 1).strip()).startsWith(entry.key());
        }
      }
    } catch (Refusal refusal) {
      assertThat(refusal).hasMessageStartingWith("f, line ");
    }
  }
}
