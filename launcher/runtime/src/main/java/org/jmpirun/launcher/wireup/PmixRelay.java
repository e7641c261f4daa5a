package org.jmpirun.launcher.wireup;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jmpirun.base.RawText;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.wireup.ffi.PmixApp;
import org.jmpirun.launcher.wireup.ffi.PmixHost;
import org.jmpirun.launcher.wireup.ffi.PmixInfo;
import org.jmpirun.launcher.wireup.ffi.PmixProc;
import org.jmpirun.launcher.wireup.ffi.PmixReply;
import org.jmpirun.launcher.wireup.ffi.PmixSockets;
import org.jmpirun.launcher.wireup.ffi.PmixValue;

/** Passes on what libpmix can't settle within its host, and brings the answers back. */
final class PmixRelay implements PmixHost {
  private static final int PERSIST_FIRST_READ = 1;

  /** The first byte of a published value tells its type. */
  private static final byte TEXT = 't';

  private static final byte BYTES = 'b';

  private final Namespaces names;
  private final HeadRequests head;
  private final HostWireup.Listener listener;
  private final PmixSockets sockets;

  PmixRelay(
      Namespaces names, HeadRequests head, HostWireup.Listener listener, PmixSockets sockets) {
    this.names = names;
    this.head = head;
    this.listener = listener;
    this.sockets = sockets;
  }

  /** The last words of an earlier attempt's ranks may still arrive, and mean nothing. */
  @Override
  public void connected(PmixProc client) {
    sockets.clientConnected();
    names.find(client).ifPresent(listener::connected);
  }

  @Override
  public void finalized(PmixProc client) {
    names.find(client).ifPresent(listener::finalized);
  }

  @Override
  public void aborted(PmixProc client, int exitCode) {
    names.find(client).ifPresent(rank -> listener.aborted(rank, exitCode));
  }

  @Override
  public void fence(List<PmixProc> members, byte[] data, PmixReply.Data reply) {
    Optional<FenceGroup> group = names.group("fence", members);
    if (group.isEmpty()) {
      reply.fail();
      return;
    }
    sockets.fenceBegan();
    head.fence(
        group.get(),
        data,
        part -> {
          part.data().forEach(reply::append);
          if (part.last()) {
            reply.send();
            sockets.fenceEnded();
          }
        });
  }

  @Override
  public void fetch(PmixProc remote, PmixReply.Data reply) {
    Optional<RankId> rank = names.find(remote);
    // Every host already holds all that is known of a whole world.
    if (rank.isEmpty() || rank.get().rank() == RankId.ALL) {
      reply.fail();
      return;
    }
    head.ask(
        request -> new ToHead.Fetch(request, rank.get()),
        answer -> {
          if (answer instanceof ToHost.Fetched fetched) {
            reply.append(fetched.data());
            reply.send();
          } else {
            reply.fail();
          }
        });
  }

  @Override
  public void meet(List<PmixProc> members, PmixReply.Status reply) {
    names
        .group("connection", members)
        .ifPresentOrElse(
            group -> head.fence(group, new byte[0], _ -> reply.send(true)),
            () -> reply.send(false));
  }

  @Override
  public void group(String name, List<PmixProc> members, byte[] data, PmixReply.Group reply) {
    Optional<FenceGroup> group = names.group("group " + name, members);
    if (group.isEmpty()) {
      reply.fail();
      return;
    }
    ByteArrayOutputStream gathered = new ByteArrayOutputStream();
    head.fence(
        group.get(),
        data,
        part -> {
          part.data().forEach(gathered::writeBytes);
          if (part.last()) {
            // A context id need only be unique in the job.
            reply.send(members, part.serial(), gathered.toByteArray());
          }
        });
  }

  @Override
  public void log(List<PmixInfo> messages, PmixReply.Status reply) {
    StringBuilder text = new StringBuilder();
    for (PmixInfo message : messages) {
      if (message.value() instanceof PmixValue.Text(String lines)) {
        text.append(lines).append(lines.endsWith("\n") ? "" : "\n");
      }
    }
    head.ask(request -> new ToHead.Log(request, text.toString()), _ -> reply.send(true));
  }

  @Override
  public void publish(PmixProc client, List<PmixInfo> infos, PmixReply.Status reply) {
    Map<String, byte[]> values = new HashMap<>();
    for (PmixInfo info : infos) {
      if (info.value() instanceof PmixValue.Text text) {
        values.put(info.key(), tagged(TEXT, RawText.encode(text.text())));
      } else if (info.value() instanceof PmixValue.Bytes object) {
        values.put(info.key(), tagged(BYTES, object.bytes()));
      } else if (!info.key().startsWith("pmix.")) {
        reply.send(false);
        return;
      }
    }
    boolean once =
        PmixInfo.find(infos, "pmix.persist").orElse(null) instanceof PmixValue.Scalar persistence
            && (byte) persistence.bits() == PERSIST_FIRST_READ;
    askFor(
        client,
        (request, owner) -> new ToHead.Publish(request, owner, values, once),
        answer -> reply.send(answer instanceof ToHost.Done));
  }

  @Override
  public void lookUp(List<String> keys, List<PmixInfo> directives, PmixReply.Lookup reply) {
    boolean waits = PmixInfo.find(directives, "pmix.wait").isPresent();
    head.ask(
        request -> new ToHead.Lookup(request, keys, waits),
        answer ->
            reply.send(
                answer instanceof ToHost.Found found
                    ? found.publications().stream().map(this::untagged).toList()
                    : List.of()));
  }

  private static byte[] tagged(byte type, byte[] value) {
    byte[] bytes = new byte[value.length + 1];
    bytes[0] = type;
    System.arraycopy(value, 0, bytes, 1, value.length);
    return bytes;
  }

  private PmixReply.Published untagged(ToHost.Publication publication) {
    byte[] bytes = Arrays.copyOfRange(publication.value(), 1, publication.value().length);
    PmixValue value =
        publication.value()[0] == TEXT
            ? new PmixValue.Text(RawText.decode(bytes))
            : new PmixValue.Bytes(bytes);
    return new PmixReply.Published(
        names.proc(publication.owner()), new PmixInfo(publication.name(), value));
  }

  @Override
  public void unpublish(PmixProc client, List<String> keys, PmixReply.Status reply) {
    askFor(
        client,
        (request, owner) -> new ToHead.Unpublish(request, owner, keys),
        answer -> reply.send(answer instanceof ToHost.Done));
  }

  @Override
  public void spawn(
      PmixProc parent, List<PmixInfo> infos, List<PmixApp> apps, PmixReply.Spawn reply) {
    List<SpawnedProgram> programs = apps.stream().map(app -> program(app, infos)).toList();
    askFor(
        parent,
        (request, rank) -> new ToHead.Spawn(request, rank, programs),
        answer -> {
          if (answer instanceof ToHost.Spawned spawned) {
            reply.send(names.name(spawned.world()));
          } else {
            reply.fail();
          }
        });
  }

  private static SpawnedProgram program(PmixApp app, List<PmixInfo> jobInfos) {
    List<PmixInfo> infos = new ArrayList<>(app.infos());
    infos.addAll(jobInfos);
    List<String> hosts =
        PmixInfo.find(infos, "pmix.host").orElse(null) instanceof PmixValue.Text(String list)
            ? SpawnedProgram.hostsIn(list)
            : List.of();
    Map<String, String> environment = new HashMap<>();
    RankVariables.putEntries(app.environment(), environment);
    return new SpawnedProgram(
        app.command(),
        app.arguments().stream().skip(1).toList(),
        PmixInfo.find(infos, "pmix.wdir").orElse(null) instanceof PmixValue.Text(String folder)
            ? folder
            : app.workingFolder(),
        environment,
        app.ranks(),
        hosts);
  }

  /** The request of an earlier attempt's rank fails here. */
  private void askFor(
      PmixProc client,
      BiFunction<Integer, RankId, ToHead> message,
      Consumer<ToHost.Answer> onAnswer) {
    names
        .find(client)
        .ifPresentOrElse(
            rank -> head.ask(request -> message.apply(request, rank), onAnswer),
            () -> onAnswer.accept(new ToHost.Failed(0)));
  }
}
