package org.jmpirun.launcher.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Under a limit of 5 minutes there is a beat every 5 s. */
class HeartbeatTest implements Heartbeat.Listener {
  private final List<String> heard = new ArrayList<>();
  private final Heartbeat heartbeat = new Heartbeat(this);
  private final List<Integer> inTouchAt = new ArrayList<>();
  private int seconds;

  @Test
  void aBlipOfHalfAMinutePassesUnmentioned() {
    pass(30);
    heartbeat.heard();
    pass(30);

    assertThat(heard).isEmpty();
  }

  @Test
  void aLongerOneIsReportedOnceAndSoIsItsEnd() {
    pass(295);
    heartbeat.heard();
    heartbeat.heard();
    pass(35);

    assertThat(heard).containsExactly("35: silent for 30", "295: back", "330: silent for 30");
  }

  @Test
  void theLimitEndsTheLink() {
    pass(300);

    assertThat(heard).containsExactly("35: silent for 30", "300: lost after 300");
  }

  @Test
  void anAgentWaitsTwoBeatsLonger() {
    heartbeat.setLimit(300_000);
    heartbeat.outlastOtherEnd();
    pass(310);

    assertThat(heard).containsExactly("35: silent for 30", "310: lost after 300");
  }

  @Test
  void onlyABeatThatFollowsTheOtherEndsWordCountsAsInTouch() {
    pass(20);
    heartbeat.heard();
    pass(20);
    heartbeat.excuseSilenceWhile(() -> true);
    pass(20);

    assertThat(inTouchAt).containsExactly(5, 25);
  }

  private void pass(int time) {
    heartbeat.setLimit(300_000);
    for (int end = seconds + time; seconds < end; ) {
      heartbeat.tick();
    }
  }

  @Override
  public void beat() {
    seconds += 5;
  }

  @Override
  public void inTouch() {
    inTouchAt.add(seconds);
  }

  @Override
  public void fellSilent(Duration silence) {
    heard.add(seconds + ": silent for " + silence.toSeconds());
  }

  @Override
  public void cameBack() {
    heard.add(seconds + ": back");
  }

  @Override
  public void timedOut(Duration limit) {
    heard.add(seconds + ": lost after " + limit.toSeconds());
  }
}
