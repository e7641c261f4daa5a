package org.jmpirun.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
  @Test
  void plainWordsStayAsTheyAre() {
    assertThat(ShellWords.join(List.of("/a/b-c", "me@n1:2,n2", "", "a b")))
        .isEqualTo("/a/b-c me@n1:2,n2 '' 'a b'");
  }

  @Property(tries = 30)
  void aRealShellReadsTheWordsBack(
      @ForAll @Size(min = 1, max = 8)
          List<
                  @Chars({'a', ' ', '\'', '"', '$', '\\', '\n', '*', '~', '#', '=', ';', '{', '`'})
                  @StringLength(max = 6) String>
              words)
      throws IOException {
    Process shell =
        new ProcessBuilder("sh", "-c", "printf '%s|' " + ShellWords.join(words)).start();
    assertThat(shell.getInputStream()).hasContent(String.join("|", words) + "|");
  }
}
