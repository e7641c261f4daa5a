package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.junit.jupiter.api.Test;

class OutputPumpTest {
  @Test
  void itsOwnerHearsOfAnExceptionOnItsThreadAndCanStillCloseIt() throws Exception {
    RuntimeException bug = new IllegalStateException();
    CompletableFuture<Throwable> death = new CompletableFuture<>();
    Consumer<AgentEvent> head =
        _ -> {
          throw bug;
        };
    Descriptor.Pipe pipe = Descriptor.pipe();
    try (OutputPump pump =
            new OutputPump(false, head, DirectOutput.NONE, (_, cause) -> death.complete(cause));
        Descriptor rank = pipe.writeEnd()) {
      pump.add(new OutputPipe(new RankId(0, 0), AgentEvent.Stream.STDOUT, pipe.readEnd()));
      pump.addCredit(100);
      rank.writeAll(ByteBuffer.allocateDirect(1).put((byte) '\n').flip());
      assertThat(death.get(60, TimeUnit.SECONDS)).isSameAs(bug);
    }
  }

  @Test
  void itCanBeClosedWhileItsReaderStallsAndPrintsTheWholeLinesAfterwards() throws Exception {
    CompletableFuture<Boolean> stalled = new CompletableFuture<>();
    CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    CompletableFuture<String> printed = new CompletableFuture<>();
    DirectOutput reader =
        (_, lines) ->
            stalled.complete(true)
                && resumed.join()
                && printed.complete(US_ASCII.decode(lines).toString());
    Descriptor.Pipe pipe = Descriptor.pipe();
    try (OutputPump pump = new OutputPump(false, _ -> {}, reader, (_, _) -> {});
        Descriptor rank = pipe.writeEnd()) {
      rank.writeAll(ByteBuffer.allocateDirect(5).put("a\nb\nc".getBytes(US_ASCII)).flip());
      pump.add(new OutputPipe(new RankId(0, 0), AgentEvent.Stream.STDOUT, pipe.readEnd()));
      pump.addCredit(100);
      stalled.get(60, TimeUnit.SECONDS);
    }
    resumed.complete(true);
    assertThat(printed.get(60, TimeUnit.SECONDS)).isEqualTo("a\nb\n");
  }
}
