package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.junit.jupiter.api.Test;

class StreamPumpTest {
  @Test
  void itsOwnerHearsOfAnExceptionOnItsThreadAndCanStillCloseIt() throws Exception {
    RuntimeException bug = new IllegalStateException();
    CompletableFuture<Throwable> death = new CompletableFuture<>();
    Consumer<AgentEvent> head =
        _ -> {
          throw bug;
        };
    Descriptor.Pipe pipe = Descriptor.pipe();
    try (StreamPump pump = new StreamPump(false, head, (_, cause) -> death.complete(cause));
        Descriptor rank = pipe.writeEnd()) {
      pump.addOutput(new OutputPipe(new RankId(0, 0), AgentEvent.Stream.STDOUT, pipe.readEnd()));
      pump.addCredit(100);
      rank.writeAll(ByteBuffer.allocateDirect(1).put((byte) '\n').flip());
      assertThat(death.get(60, TimeUnit.SECONDS)).isSameAs(bug);
    }
  }
}
