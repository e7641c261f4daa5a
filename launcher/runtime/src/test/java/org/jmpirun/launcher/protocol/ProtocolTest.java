package org.jmpirun.launcher.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.transport.Channel;
import org.jmpirun.launcher.transport.Link;
import org.junit.jupiter.api.Test;

class ProtocolTest {
  /** Builds of one release whose messages have the same names. */
  private interface Original {
    enum Mode {
      A,
      B
    }

    record Plan(int ranks, int hosts, Mode mode) {}

    record Start(List<Optional<Plan>> plans) {}
  }

  private interface Rebuilt {
    enum Mode {
      A,
      B
    }

    record Plan(int ranks, int hosts, Mode mode) {}

    record Start(List<Optional<Plan>> plans) {}
  }

  private interface FieldsSwapped {
    record Plan(int hosts, int ranks, Original.Mode mode) {}

    record Start(List<Optional<Plan>> plans) {}
  }

  private interface ConstantsSwapped {
    enum Mode {
      B,
      A
    }

    record Plan(int ranks, int hosts, Mode mode) {}

    record Start(List<Optional<Plan>> plans) {}
  }

  @Test
  void theChecksumChangesWithAnyPositionHoweverDeep() {
    assertThat(checksum(Original.Start.class))
        .isEqualTo(checksum(Rebuilt.Start.class))
        .isNotIn(checksum(FieldsSwapped.Start.class), checksum(ConstantsSwapped.Start.class));
  }

  @Test
  void anAgentOfTheSameReleaseWithOtherMessagesIsRefused() throws Exception {
    assertThat(lossAfter(Installation.version(), new byte[0]))
        .contains("it has jmpirun " + Installation.version() + ", not ", "(protocol ", "--prefix");
  }

  @Test
  void aPayloadThatIsNoMessageEndsTheLink() throws Exception {
    assertThat(lossAfter(Protocol.version(), new byte[] {99})).contains("malformed");
  }

  private static String checksum(Class<?> type) {
    return MessageLayout.checksum(List.of(type));
  }

  /** Why the head gives up on an agent of this version that sends this payload. */
  private static String lossAfter(String version, byte[] payload) throws Exception {
    Pipe down = Pipe.open();
    Pipe up = Pipe.open();
    CompletableFuture<String> loss = new CompletableFuture<>();
    Protocol.Peer<AgentEvent> head =
        new Protocol.Peer<>() {
          @Override
          public void received(AgentEvent event) {}

          @Override
          public void lost(String reason) {
            loss.complete(reason);
          }
        };
    CompletableFuture<Boolean> opened = new CompletableFuture<>();
    Link.Receiver agent =
        new Link.Receiver() {
          @Override
          public void opened() {
            opened.complete(true);
          }

          @Override
          public void received(byte[] bytes) {}

          @Override
          public void lost(String reason) {}
        };
    try (Link toAgent = Protocol.linkToAgent(end(up, down), 0, Duration.ofMinutes(10), head);
        Link toHead = Link.toHead(end(down, up), version, agent)) {
      toAgent.start();
      toHead.start();
      opened.get(60, TimeUnit.SECONDS);
      toHead.send(payload, false);
      return loss.get(60, TimeUnit.SECONDS);
    }
  }

  private static Channel end(Pipe in, Pipe out) {
    return new Channel(
        Channels.newInputStream(in.source()), Channels.newOutputStream(out.sink()), in.source());
  }
}
