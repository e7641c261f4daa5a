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
  private final ByteBuffer bytes = ByteBuffer.allocate(OutputPipe.BUFFER_BYTES);

  @Property
  void allCompleteLinesPassAtOnceAndNothingIsLost(
      @ForAll List<@Chars({'a', 'b', '\r', '\n'}) @StringLength(max = 8) String> reads) {
    LineBuffer buffer = new LineBuffer();
    StringBuilder read = new StringBuilder();
    StringBuilder passed = new StringBuilder();
    for (String text : reads) {
      read.append(text);
      passed.append(add(buffer, text));
      assertThat(passed).hasToString(read.substring(0, read.lastIndexOf("\n") + 1));
    }
    assertThat(passed + US_ASCII.decode(buffer.flush(bytes)).toString()).isEqualTo(read.toString());
  }

  @Test
  void aLinePastTheLimitIsNotHeld() {
    LineBuffer buffer = new LineBuffer();
    assertThat(add(buffer, "a".repeat(LineBuffer.LONGEST_LINE))).isEmpty();
    assertThat(add(buffer, "a")).hasSize(LineBuffer.LONGEST_LINE + 1);
    assertThat(buffer.length()).isZero();
  }

  private String add(LineBuffer buffer, String text) {
    buffer.resume(bytes).put(text.getBytes(US_ASCII));
    return US_ASCII.decode(buffer.wholeLines(bytes)).toString();
  }
}
