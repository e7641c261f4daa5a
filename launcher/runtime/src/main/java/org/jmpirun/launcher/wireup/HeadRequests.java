package org.jmpirun.launcher.wireup;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A host's open requests to the {@link Exchange}, and what is to happen when each is answered. */
final class HeadRequests {
  private final Consumer<ToHead> head;
  private final Map<Integer, Consumer<ToHost.Answer>> requests = new HashMap<>();
  private final Map<FenceGroup, Queue<Consumer<ToHost.Gathered>>> fences = new HashMap<>();
  private final Map<Integer, Consumer<ToHost.BarrierEnded>> barrierOfWorld = new HashMap<>();
  private int lastRequest;

  HeadRequests(Consumer<ToHead> head) {
    this.head = head;
  }

  void tell(ToHead message) {
    head.accept(message);
  }

  synchronized void ask(IntFunction<ToHead> request, Consumer<ToHost.Answer> onAnswer) {
    requests.put(++lastRequest, onAnswer);
    head.accept(request.apply(lastRequest));
  }

  synchronized void fence(FenceGroup group, byte[] data, Consumer<ToHost.Gathered> onPart) {
    fences.computeIfAbsent(group, _ -> new ArrayDeque<>()).add(onPart);
    head.accept(new ToHead.Fence(group, data));
  }

  synchronized void barrier(
      int world, Map<String, byte[]> puts, Consumer<ToHost.BarrierEnded> onEnd) {
    barrierOfWorld.put(world, onEnd);
    head.accept(new ToHead.Barrier(world, puts));
  }

  /** The receivers run unlocked, since they take the locks under which requests are made. */
  void receive(ToHost.Reply reply) {
    switch (reply) {
      case ToHost.Gathered part -> receiverOf(part).accept(part);
      case ToHost.BarrierEnded end -> receiverOf(end).accept(end);
      case ToHost.Answer answer -> receiverOf(answer).accept(answer);
    }
  }

  private synchronized Consumer<ToHost.BarrierEnded> receiverOf(ToHost.BarrierEnded end) {
    return Objects.requireNonNull(barrierOfWorld.remove(end.world()));
  }

  private synchronized Consumer<ToHost.Answer> receiverOf(ToHost.Answer answer) {
    return Objects.requireNonNull(requests.remove(answer.request()));
  }

  private synchronized Consumer<ToHost.Gathered> receiverOf(ToHost.Gathered part) {
    Queue<Consumer<ToHost.Gathered>> open = Objects.requireNonNull(fences.get(part.group()));
    Consumer<ToHost.Gathered> receiver = part.last() ? open.remove() : open.element();
    if (open.isEmpty()) {
      fences.remove(part.group());
    }
    return receiver;
  }
}
