package org.jmpirun.launcher.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jmpirun.base.RecordCodec;
import org.junit.jupiter.api.Test;

class LinkTest {
  private static final Duration LONG = Duration.ofMinutes(10);
  private static final int AGENT = 8;

  private static final String VERSION = "1.0";

  /** Keeps payloads as text, and then the reason for a loss after a mark. */
  private static class Heard implements Link.Receiver {
    final BlockingQueue<String> all = new LinkedBlockingQueue<>();

    String next() throws InterruptedException {
      return Objects.requireNonNull(all.poll(60, TimeUnit.SECONDS), "the link hangs");
    }

    @Override
    public void opened() {}

    @Override
    public void received(byte[] payload) {
      all.add("got " + new String(payload, UTF_8));
    }

    @Override
    public void lost(String reason) {
      all.add(reason);
    }
  }

  /** What every version of the protocol so far begins with. */
  record Hello(String version, long silenceMillis) {}

  private final Heard head = new Heard();
  private final Heard agent = new Heard();

  @Test
  void controlOvertakesBulkWhichKeepsItsOrder() throws Exception {
    List<Channel> ends = connection();
    try (Link toAgent = Link.toAgent(ends.getFirst(), VERSION, 0, LONG, head);
        Link toHead = Link.toHead(ends.getLast(), VERSION, agent)) {
      toAgent.send("a".getBytes(UTF_8), true);
      toAgent.send("b".getBytes(UTF_8), true);
      toAgent.send("stop".getBytes(UTF_8), false);
      toAgent.start();
      toHead.start();
      assertThat(List.of(agent.next(), agent.next(), agent.next()))
          .containsExactly("got stop", "got a", "got b");

      toHead.send("back".getBytes(UTF_8), false);
      assertThat(head.next()).isEqualTo("got back");
    }
  }

  @Test
  void silenceIsALossUnlessItIsExcused() throws Exception {
    Channel channel = connection().getFirst();
    try (Link link = Link.toAgent(channel, VERSION, 0, Duration.ofMillis(200), head)) {
      AtomicBoolean excused = new AtomicBoolean(true);
      link.excuseSilenceWhile(excused::get);
      link.start();
      assertThat(head.all.poll(500, TimeUnit.MILLISECONDS)).isNull();
      excused.set(false);
      assertThat(head.next()).startsWith("it was silent");
      assertThat(link.silence()).isGreaterThan(Duration.ofMillis(500));
    }
  }

  @Test
  void anotherVersionOfJmpirunIsNamed() throws Exception {
    assertThat(hearAgent(bytes(hello("0.0.7")), head))
        .singleElement()
        .asString()
        .contains("0.0.7", "--prefix");
  }

  @Test
  void anotherProtocolIsNamed() throws Exception {
    assertThat(hearAgent(new byte[] {2, 0, 0}, head))
        .singleElement()
        .asString()
        .contains("protocol");
  }

  @Test
  void anAgentCannotSpeakForAnother() throws Exception {
    byte[] stream = bytes(hello(VERSION), message(AGENT), message(AGENT + 1));
    assertThat(hearAgent(stream, head))
        .containsExactly("got x", "it sent a frame with the wrong address");
  }

  @Test
  void theDeathOfTheReaderEndsTheLinkWithItsCause() throws Exception {
    Heard broken =
        new Heard() {
          @Override
          public void received(byte[] payload) {
            throw new StackOverflowError("no room");
          }
        };
    assertThat(hearAgent(bytes(hello(VERSION), message(AGENT)), broken))
        .containsExactly("the link-reader failed with java.lang.StackOverflowError: no room");
  }

  @Property
  void garbageEndsTheLinkWithAReason(@ForAll byte[] garbage) throws Exception {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.write(bytes(hello(VERSION)));
    stream.write(garbage);
    assertThat(hearAgent(stream.toByteArray(), new Heard()).getLast())
        .containsAnyOf("malformed", "protocol", "closed", "address");
  }

  /** All that the head makes of these bytes, up to the loss of the link. */
  private static List<String> hearAgent(byte[] stream, Heard heard) throws InterruptedException {
    Channel channel =
        new Channel(new ByteArrayInputStream(stream), OutputStream.nullOutputStream(), () -> {});
    Link.toAgent(channel, VERSION, AGENT - 1, LONG, heard).start();
    List<String> all = new ArrayList<>();
    while (all.isEmpty() || all.getLast().startsWith("got ")) {
      all.add(heard.next());
    }
    return all;
  }

  private static Frame message(int source) {
    return new Frame(Frame.MESSAGE, source, 0, new byte[] {'x'});
  }

  private static Frame hello(String version) {
    return new Frame(Frame.HELLO, AGENT, 0, RecordCodec.encode(Hello.class, new Hello(version, 1)));
  }

  private static byte[] bytes(Frame... frames) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Frame frame : frames) {
      frame.write(new DataOutputStream(bytes));
    }
    return bytes.toByteArray();
  }

  private static List<Channel> connection() throws IOException {
    Pipe down = Pipe.open();
    Pipe up = Pipe.open();
    return List.of(end(up, down), end(down, up));
  }

  private static Channel end(Pipe in, Pipe out) {
    return new Channel(
        Channels.newInputStream(in.source()), Channels.newOutputStream(out.sink()), in.source());
  }
}
