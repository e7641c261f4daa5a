package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class OutputPipeTest {
  @ParameterizedTest
  @CsvSource({"3, 6, true", "3, 1024, false", "3, 5120, false", "3, 4093, false", "3, 5000, true"})
  void whatAFullStdioBufferHasCutOffIsNoPrompt(int line, int unfinished, boolean prompt)
      throws IOException {
    byte[] text = ("a".repeat(line - 1) + "\n" + "b".repeat(unfinished)).getBytes(US_ASCII);
    Descriptor.Pipe ends = Descriptor.pipe();
    try (Descriptor rank = ends.writeEnd();
        Descriptor agent = ends.readEnd()) {
      rank.writeAll(ByteBuffer.allocateDirect(text.length).put(text).flip());
      OutputPipe pipe = new OutputPipe(new RankId(0, 0), AgentEvent.Stream.STDOUT, agent);
      ByteBuffer buffer = ByteBuffer.allocateDirect(OutputPipe.BUFFER_BYTES);

      assertThat(pipe.read(buffer, OutputPipe.BUSY_BYTES, false)).isTrue();

      assertThat(buffer.remaining()).isEqualTo(line);
      assertThat(pipe.holdsPrompt()).isEqualTo(prompt);
    }
  }
}
