package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.RawText;
import org.jmpirun.launcher.model.RankId;

/** The PMI-1 protocol for one world's ranks on one host: lines in, lines out, and no I/O. */
final class Pmi1Engine {
  /** MPICH's clients size their buffers for these, terminator included, whatever they are told. */
  private static final int VALUE_ROOM = 1024;

  private static final String MAXES = "kvsname_max=256 keylen_max=64 vallen_max=" + VALUE_ROOM;

  private final HostWorld world;
  private final String storeName;
  private final int firstId;
  private final Map<String, String> preputs;
  private final HeadRequests head;
  private final HostWireup.Listener listener;
  private final Pmi1Values values;
  private final Optional<byte[]> processMapping;
  private final Map<Integer, Session> inBarrier = new HashMap<>();

  /**
   * MPICH derives the names of its shared-memory files from the store's, so it is the world's own.
   *
   * @param firstId the {@code PMI_ID} of rank 0. It tells the worlds of one host apart
   * @param preputs what the launcher, or a spawned world's parent, left for it
   */
  Pmi1Engine(
      HostWorld world,
      String storeName,
      int firstId,
      Map<String, String> preputs,
      HeadRequests head,
      HostWireup.Listener listener) {
    this.world = world;
    this.storeName = storeName;
    this.firstId = firstId;
    this.preputs = preputs;
    this.head = head;
    this.listener = listener;
    values = new Pmi1Values(world.number(), head);
    processMapping = ProcessMapping.of(world.layout(), VALUE_ROOM - 1).map(RawText::encode);
  }

  int idOf(int rank) {
    return firstId + rank;
  }

  /** One client's conversation. */
  final class Session {
    private static final int UNKNOWN = -1;

    private final Consumer<String> client;
    private int rank = UNKNOWN;
    private final Pmi1Spawn spawn = new Pmi1Spawn();

    /** The client is given whole replies, each line with its newline. */
    Session(Consumer<String> client) {
      this.client = client;
    }

    /** Takes a line without its newline. Returns false if the client is to be cut off. */
    boolean receive(String line) {
      Pmi1Request request = Pmi1Request.parse(line);
      synchronized (Pmi1Engine.this) {
        if (rank == UNKNOWN) {
          return introduce(request);
        }
        if (line.startsWith("cmd=")) {
          return obey(request);
        }
        spawn.add(line).ifPresent(this::spawn);
        return true;
      }
    }

    boolean isOf(RankId wanted) {
      synchronized (Pmi1Engine.this) {
        return rank == wanted.rank() && world.number() == wanted.world();
      }
    }

    private boolean introduce(Pmi1Request request) {
      int claimed = request.number("pmiid").orElse(UNKNOWN) - firstId;
      if (!request.text("cmd").equals("initack")
          || claimed < 0
          || claimed >= world.size()
          || world.layout().hostOf(claimed) != world.host()) {
        return false;
      }
      rank = claimed;
      listener.connected(id());
      client.accept(
          "cmd=initack\ncmd=set size="
              + world.size()
              + "\ncmd=set rank="
              + rank
              + "\ncmd=set debug=0\n");
      return true;
    }

    private boolean obey(Pmi1Request request) {
      switch (request.text("cmd")) {
        case "init" ->
            reply(
                "response_to_init pmi_version=1 pmi_subversion=1",
                request.text("pmi_version").equals("1"));
        case "get_maxes" -> reply("maxes " + MAXES, true);
        case "get_appnum" -> reply("appnum appnum=" + world.programOf(rank), true);
        case "get_my_kvsname" -> reply("my_kvsname kvsname=" + storeName, true);
        case "get_universe_size" -> reply("universe_size size=" + world.universeSize(), true);
        case "put" -> put(request.text("key"), request.text("value"));
        case "get" -> get(request.text("key"));
        case "barrier_in" -> enterBarrier(this);
        case "publish_name" -> publish(request.text("service"), request.text("port"));
        case "lookup_name" -> lookUp(request.text("service"));
        case "unpublish_name" -> unpublish(request.text("service"));
        case "finalize" -> {
          listener.finalized(id());
          reply("finalize_ack", true);
        }
        case "abort" -> listener.aborted(id(), request.number("exitcode").orElse(ExitCode.FAILURE));
        default -> {
          return false;
        }
      }
      return true;
    }

    private void spawn(List<SpawnedProgram> programs) {
      head.ask(
          request -> new ToHead.Spawn(request, id(), programs),
          answer -> reply("spawn_result", answer instanceof ToHost.Spawned));
    }

    private void put(String key, String value) {
      values.put(key, RawText.encode(value));
      reply("put_result", true);
    }

    private void get(String key) {
      if (key.equals("PMI_process_mapping")) {
        replyWith(processMapping);
      } else if (preputs.containsKey(key)) {
        replyWith(Optional.of(RawText.encode(preputs.get(key))));
      } else {
        values.get(key, this::replyWith);
      }
    }

    private void replyWith(Optional<byte[]> value) {
      client.accept(
          value.isEmpty()
              ? "cmd=get_result rc=-1 msg=key_not_found value=unknown\n"
              : "cmd=get_result rc=0 msg=success value=" + RawText.decode(value.get()) + "\n");
    }

    private void publish(String name, String port) {
      head.ask(
          request -> new ToHead.Publish(request, id(), Map.of(name, RawText.encode(port)), false),
          answer -> replyAboutName("publish_result", answer instanceof ToHost.Done));
    }

    private void lookUp(String name) {
      head.ask(
          request -> new ToHead.Lookup(request, List.of(name), false),
          answer -> {
            if (answer instanceof ToHost.Found found) {
              String port = RawText.decode(found.publications().getFirst().value());
              replyAboutName("lookup_result port=" + port, true);
            } else {
              replyAboutName("lookup_result", false);
            }
          });
    }

    private void unpublish(String name) {
      head.ask(
          request -> new ToHead.Unpublish(request, id(), List.of(name)),
          answer -> replyAboutName("unpublish_result", answer instanceof ToHost.Done));
    }

    private void replyAboutName(String words, boolean succeeded) {
      reply(words + (succeeded ? " info=ok msg=success" : " info=ok msg=refused"), succeeded);
    }

    private void reply(String words, boolean succeeded) {
      client.accept("cmd=" + words + (succeeded ? " rc=0\n" : " rc=-1\n"));
    }

    private RankId id() {
      return new RankId(world.number(), rank);
    }
  }

  private void enterBarrier(Session session) {
    inBarrier.put(session.rank, session);
    if (inBarrier.size() == world.ranks().size()) {
      List<Session> waiting = new ArrayList<>(inBarrier.values());
      inBarrier.clear();
      values.share(() -> waiting.forEach(each -> each.reply("barrier_out", true)));
    }
  }
}
