package org.jmpirun.launcher.wireup;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.TcpSocket;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jspecify.annotations.Nullable;

/**
 * Serves PMI-1 to MPICH's and Intel MPI's ranks, and to no other user, on a loopback port. An
 * inherited descriptor would not reach a program that Python's or Java's process library starts.
 */
final class Pmi1Server implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int BACKLOG = 4096;
  private static final int MAX_LINE_BYTES = 64 << 10;

  /** Runs out only where a rank's child has inherited the connection and outlives it. */
  private static final Duration HANG_UP_WAIT = Duration.ofSeconds(1);

  /** A connection. Its first line says which world it is for. */
  private final class Client {
    final SocketChannel socket;
    final Thread reader;
    volatile Pmi1Engine.@Nullable Session session;

    Client(SocketChannel socket) {
      this.socket = socket;
      reader =
          Thread.ofPlatform()
              .daemon()
              .name("pmi1-client")
              .unstarted(threads.guard("pmi1-client", () -> serve(socket, this)));
    }

    boolean receive(String line) {
      Pmi1Engine.Session known = session;
      if (known == null) {
        var engine = engineByFirstId.floorEntry(Pmi1Request.parse(line).number("pmiid").orElse(-1));
        if (engine == null) {
          return false;
        }
        known = engine.getValue().new Session(reply -> send(socket, reply));
        session = known;
      }
      return known.receive(line);
    }

    boolean isOf(RankId rank) {
      Pmi1Engine.Session known = session;
      return known != null && known.isOf(rank);
    }
  }

  private final String storeName;
  private final HeadRequests head;
  private final HostWireup.Listener events;
  private final Map<Integer, Pmi1Engine> engineOfWorld = new ConcurrentHashMap<>();
  private final NavigableMap<Integer, Pmi1Engine> engineByFirstId = new ConcurrentSkipListMap<>();
  private int nextId;

  private final ThreadOwner threads;
  private final ServerSocketChannel listener;
  private final InetSocketAddress address;
  private final Map<SocketChannel, Client> clients = new ConcurrentHashMap<>();

  Pmi1Server(String storeName, HeadRequests head, HostWireup.Listener events, ThreadOwner threads) {
    this.threads = threads;
    this.storeName = storeName;
    this.head = head;
    this.events = events;
    try {
      listener = ServerSocketChannel.open(StandardProtocolFamily.INET);
      listener.bind(new InetSocketAddress(InetAddress.ofLiteral(LOOPBACK), 0), BACKLOG);
      address = (InetSocketAddress) listener.getLocalAddress();
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "can't listen on "
              + LOOPBACK
              + " for the ranks: "
              + e.getMessage()
              + ". Check that the loopback interface is up");
    }
    threads.startThread("pmi1", this::accept);
  }

  /** The values are those that its ranks find in their store at the start. */
  void add(HostWorld world, Map<String, String> preputs) {
    if (!world.ranks().isEmpty()) {
      Pmi1Engine engine =
          new Pmi1Engine(world, storeName + "_" + world.number(), nextId, preputs, head, events);
      engineOfWorld.put(world.number(), engine);
      engineByFirstId.put(nextId, engine);
      nextId += world.size();
    }
  }

  void wire(HostWorld world, int rank, Map<String, String> environment) {
    Pmi1Engine engine = Objects.requireNonNull(engineOfWorld.get(world.number()));
    environment.put("PMI_PORT", LOOPBACK + ":" + address.getPort());
    environment.put("PMI_ID", String.valueOf(engine.idOf(rank)));
    environment.put("PMI_RANK", String.valueOf(rank));
    environment.put("PMI_SIZE", String.valueOf(world.size()));
    if (world.parent().isPresent()) {
      environment.put("PMI_SPAWNED", "1");
    }
    // MPICH can be built to prefer PMI-2 or PMIx.
    environment.put("MPIR_CVAR_PMI_VERSION", "1");
  }

  void awaitHangUp(RankId rank) {
    try {
      for (Client client : clients.values()) {
        if (client.isOf(rank)) {
          client.reader.join(HANG_UP_WAIT);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    hangUp(listener);
    clients.keySet().forEach(Pmi1Server::hangUp);
  }

  private void accept() {
    try {
      while (true) {
        admit(listener.accept());
      }
    } catch (IOException e) {
      // Unless the job is over, the ranks now fail in MPI_Init instead of waiting there.
      hangUp(listener);
    }
  }

  /** The other end is on this host too, so the kernel knows who holds it. */
  private boolean isThisUsers(SocketChannel client) throws IOException {
    return TcpSocket.find((InetSocketAddress) client.getRemoteAddress(), address)
        .filter(socket -> socket.user() == Processes.user())
        .isPresent();
  }

  private void admit(SocketChannel socket) {
    Client client = new Client(socket);
    clients.put(socket, client);
    client.reader.start();
  }

  private void serve(SocketChannel client, Client conversation) {
    try (client) {
      // Not where connections are accepted: each look takes the kernel several milliseconds.
      if (!isThisUsers(client)) {
        return;
      }
      client.setOption(StandardSocketOptions.TCP_NODELAY, true);
      InputStream in = new BufferedInputStream(Channels.newInputStream(client));
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      for (int next = in.read(); next >= 0 && line.size() < MAX_LINE_BYTES; next = in.read()) {
        if (next != '\n') {
          line.write(next);
        } else if (conversation.receive(RawText.decode(line.toByteArray()))) {
          line.reset();
        } else {
          break;
        }
      }
    } catch (IOException e) {
      // The rank has gone; its exit tells the agent why.
    } finally {
      clients.remove(client);
    }
  }

  /** A client waits for each reply before it asks again, so the socket always has room. */
  private static void send(SocketChannel client, String reply) {
    try {
      client.write(ByteBuffer.wrap(RawText.encode(reply)));
    } catch (IOException e) {
      hangUp(client);
    }
  }

  private static void hangUp(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing more can be done with it.
    }
  }
}
