package org.jmpirun.launcher.link;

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
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.launcher.posix.Signal;
import org.junit.jupiter.api.Test;

class LinkTest {
  private static final Duration LONG = Duration.ofMinutes(10);
  private static final int AGENT = 8;

  /** Keeps messages, and the reason for a loss as a string. */
  private static final class Heard<M> implements Link.Receiver<M> {
    final BlockingQueue<Object> all = new LinkedBlockingQueue<>();

    Object next() throws InterruptedException {
      return Objects.requireNonNull(all.poll(60, TimeUnit.SECONDS), "the link hangs");
    }

    @Override
    public void received(M message) {
      all.add(message);
    }

    @Override
    public void lost(String reason) {
      all.add(reason);
    }
  }

  /** What every version of the protocol so far begins with. */
  record Hello(String version, long silenceMillis) {}

  private final Heard<Event> head = new Heard<>();
  private final Heard<Order> agent = new Heard<>();

  @Test
  void controlOvertakesBulkWhichKeepsItsOrder() throws Exception {
    List<Channel> ends = connection();
    try (Link<Event> toAgent = Link.toAgent(ends.getFirst(), 0, LONG, head);
        Link<Order> toHead = Link.toHead(ends.getLast(), agent)) {
      List<Order> bulk = List.of(new Order.NewFile("a", true), new Order.NewFile("b", false));
      bulk.forEach(order -> toAgent.send(Parcel.of(order)));
      toAgent.send(Parcel.of(new Order.Stop(Signal.TERM)));
      toAgent.start();
      toHead.start();
      assertThat(List.of(agent.next(), agent.next(), agent.next()))
          .containsExactly(new Order.Stop(Signal.TERM), bulk.getFirst(), bulk.getLast());
      toHead.send(Parcel.of(new Event.Joined(3)));
      assertThat(head.next()).isEqualTo(new Event.Joined(3));
    }
  }

  @Test
  void silenceIsALossUnlessItIsExpected() throws Exception {
    try (Link<Event> link =
        Link.toAgent(connection().getFirst(), 0, Duration.ofMillis(100), head)) {
      link.expectSilence(true);
      link.start();
      assertThat(head.all.poll(500, TimeUnit.MILLISECONDS)).isNull();
      link.expectSilence(false);
      assertThat(head.next()).asString().startsWith("it was silent");
    }
  }

  @Test
  void anotherVersionOfJmpirunIsNamed() throws Exception {
    assertThat(hearAgent(bytes(hello("0.0.7"))))
        .singleElement()
        .asString()
        .contains("0.0.7", "--prefix");
  }

  @Test
  void anotherProtocolIsNamed() throws Exception {
    assertThat(hearAgent(new byte[] {2, 0, 0})).singleElement().asString().contains("protocol");
  }

  @Test
  void anAgentCannotSpeakForAnother() throws Exception {
    byte[] joined = Parcel.of(new Event.Joined(0)).bytes;
    byte[] stream =
        bytes(
            hello(Installation.version()),
            new Frame(Frame.MESSAGE, AGENT, 0, joined),
            new Frame(Frame.MESSAGE, AGENT + 1, 0, joined));
    assertThat(hearAgent(stream))
        .containsExactly(new Event.Joined(0), "it sent a frame with the wrong address");
  }

  @Property
  void garbageEndsTheLinkWithAReason(@ForAll byte[] garbage, @ForAll boolean framed)
      throws Exception {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.write(bytes(hello(Installation.version())));
    stream.write(framed ? bytes(new Frame(Frame.MESSAGE, AGENT, 0, garbage)) : garbage);
    assertThat(hearAgent(stream.toByteArray()).getLast())
        .asString()
        .containsAnyOf("malformed", "protocol", "closed", "address");
  }

  /** All that the head makes of these bytes, up to the loss of the link. */
  private static List<Object> hearAgent(byte[] stream) throws InterruptedException {
    Heard<Event> heard = new Heard<>();
    Channel channel =
        new Channel(new ByteArrayInputStream(stream), OutputStream.nullOutputStream(), () -> {});
    Link.toAgent(channel, AGENT - 1, LONG, heard).start();
    List<Object> all = new ArrayList<>();
    while (all.isEmpty() || all.getLast() instanceof Event) {
      all.add(heard.next());
    }
    return all;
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
