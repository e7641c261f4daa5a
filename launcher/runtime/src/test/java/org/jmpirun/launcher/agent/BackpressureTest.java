package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BackpressureTest {
  private long millis;
  private final Backpressure reader = new Backpressure(() -> millis * 1_000_000);

  BackpressureTest() {
    reader.addPipe();
  }

  @Test
  void aReaderThatKeepsUpDelaysNothing() {
    assertThat(reader.delaysOutput()).isFalse();
    reader.setWaiting(true);
    millis += 1;
    assertThat(reader.delaysOutput()).isFalse();
  }

  @Test
  void writersGetTheirWholeTimeOnceAStalledReaderResumes() {
    reader.setWaiting(true);
    millis += 60_000;
    assertThat(reader.delaysOutput()).isTrue();
    reader.setWaiting(false);
    millis += 499;
    assertThat(reader.delaysOutput()).isTrue();
    millis += 1;
    assertThat(reader.delaysOutput()).isFalse();
  }

  @Test
  void aProcessThatNeverStopsPrintingIsNotWaitedForForEver() {
    reader.passed(Backpressure.BYTES_PER_PIPE);
    reader.setWaiting(true);
    millis += 100;
    assertThat(reader.delaysOutput()).isTrue();
    reader.passed(Backpressure.BYTES_PER_PIPE);
    assertThat(reader.delaysOutput()).isFalse();
  }
}
