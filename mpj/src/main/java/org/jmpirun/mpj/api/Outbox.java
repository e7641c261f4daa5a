package org.jmpirun.mpj.api;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.locks.LockSupport;

/**
 * The sends that are under way. MPJ Express moves messages in the background, so its programs send
 * and then compute, and often never wait. A thread therefore drives the library while any is open.
 */
final class Outbox {
  private static final long TICK_NANOS = 1_000_000;
  private static final int TESTS_PER_TICK = 64;

  /** More than one, so that the queue shrinks. */
  private static final int TESTS_PER_ADDITION = 2;

  /** Waking the thread for each message would cost more than a ping-pong. */
  private static final int IDLE_TICKS = 100;

  private static final long BACKLOG_WAIT_NANOS = 1_000_000_000;

  private final Deque<OutgoingMessage> open = new ArrayDeque<>();
  private volatile long backlogBytes;
  private volatile long backlogLimit = 64L << 20;
  private boolean driven;

  void add(OutgoingMessage message) {
    if (message.isDone()) {
      return;
    }
    synchronized (this) {
      test(TESTS_PER_ADDITION);
      open.add(message);
      backlogBytes += message.backlogBytes;
      if (!driven) {
        driven = true;
        Thread.ofPlatform().daemon().name("mpj-outbox").start(this::drive);
      }
    }
  }

  /**
   * Holds back a sender that runs far ahead of its receivers. If they take nothing, they may be
   * waiting for this rank, so the limit then grows.
   */
  void awaitRoom() {
    if (backlogBytes <= backlogLimit) {
      return;
    }
    long start = System.nanoTime();
    Polling.until(
        () -> {
          test(TESTS_PER_ADDITION);
          if (System.nanoTime() - start > BACKLOG_WAIT_NANOS) {
            backlogLimit = 2 * backlogBytes;
          }
          return backlogBytes <= backlogLimit ? this : null;
        });
  }

  /** Tests all, and tells whether any is open on a communicator that still exists. */
  synchronized boolean isWaiting() {
    test(open.size());
    return open.stream().anyMatch(message -> !message.comm.isNull());
  }

  synchronized void abandonAll() {
    open.forEach(OutgoingMessage::abandon);
    open.clear();
  }

  /** The oldest message is the likeliest to be done, but one that is stuck must not hide others. */
  private synchronized void test(int most) {
    Iterator<OutgoingMessage> messages = open.iterator();
    for (int missed = 0; missed < most && messages.hasNext(); ) {
      OutgoingMessage message = messages.next();
      if (message.isDone()) {
        messages.remove();
        backlogBytes -= message.backlogBytes;
      } else {
        missed++;
      }
    }
  }

  private void drive() {
    for (int idle = 0, tick = 1; ; tick++) {
      LockSupport.parkNanos(TICK_NANOS);
      synchronized (this) {
        idle = open.isEmpty() ? idle + 1 : 0;
        if (idle == IDLE_TICKS) {
          driven = false;
          return;
        }
        // Now and then all of them, at a cost that averages out.
        boolean all = tick % (1 + open.size() / TESTS_PER_TICK) == 0;
        test(all ? open.size() : TESTS_PER_ADDITION);
      }
    }
  }
}
