package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class LineBufferTest {
  @Property
  void allCompleteLinesPassAtOnceAndNothingIsLost(
      @ForAll List<@Chars({'a', 'b', '\r', '\n'}) @StringLength(max = 8) String> reads) {
    LineBuffer buffer = new LineBuffer();
    StringBuilder read = new StringBuilder();
    StringBuilder passed = new StringBuilder();
    for (String text : reads) {
      read.append(text);
      passed.append(new String(buffer.add(US_ASCII.encode(text)), US_ASCII));
      assertThat(passed).hasToString(read.substring(0, read.lastIndexOf("\n") + 1));
    }
    assertThat(passed + new String(buffer.flush(), US_ASCII)).isEqualTo(read.toString());
  }

  @Test
  void aLinePastTheLimitIsNotHeld() {
    LineBuffer buffer = new LineBuffer();
    assertThat(buffer.add(ByteBuffer.allocate(LineBuffer.LONGEST_LINE))).isEmpty();
    assertThat(buffer.add(ByteBuffer.allocate(1))).hasSize(LineBuffer.LONGEST_LINE + 1);
    assertThat(buffer.isEmpty()).isTrue();
  }
}
