package org.jmpirun.base.ffi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BridgeTest {
  private static final int EBADF = 9;

  static List<Bridge> bridges() {
    return List.of(Bridge.QUICKEST, new LinkerBridge());
  }

  @Test
  void aBuildWithACompilerCallsThroughJni() {
    assertThat(Bridge.QUICKEST).isInstanceOf(JniBridge.class);
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void passesEightArgumentsToAVariadicFunction(Bridge bridge) {
    try (CMemory memory = new CMemory()) {
      long text = memory.allocate(64);
      long format = memory.copy("%ld %ld %ld %ld %ld");
      call(bridge, "snprintf", text, 64, format, 1, -2, 3, 4, 1L << 40);
      assertThat(CMemory.string(text)).isEqualTo("1 -2 3 4 1099511627776");
    }
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void keepsErrno(Bridge bridge) {
    assertThat((int) call(bridge, "close", -1)).isEqualTo(-1);
    assertThat(bridge.errno()).isEqualTo(EBADF);
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void aThreadOfCsOwnCallsBackAndIsForgottenAtItsEnd(Bridge bridge) {
    AtomicReference<Thread> caller = new AtomicReference<>();
    long start =
        bridge.pointerTo(
            _ -> {
              caller.set(Thread.currentThread());
              return 0;
            });
    try (CMemory memory = new CMemory()) {
      long thread = memory.allocate(Long.BYTES);
      call(bridge, "pthread_create", thread, 0, start, 0);
      call(bridge, "pthread_join", CMemory.pointer(thread), 0);
    }
    assertThat(caller.get().isAlive()).isFalse();
  }

  @ParameterizedTest
  @MethodSource("bridges")
  void eachOfManyCallbacksGetsItsOwnArguments(Bridge bridge) {
    for (int i = 0; i < 40; i++) {
      int number = i;
      long pointer = bridge.pointerTo(a -> (int) Arrays.stream(a).sum() + number);
      assertThat((int) bridge.call(pointer, new long[] {1, 2, 4, 8, 16, 32, 64, 128}))
          .isEqualTo(255 + number);
    }
  }

  private static long call(Bridge bridge, String function, long... arguments) {
    return bridge.call(
        NativeLibrary.libc().function(function).address(),
        Arrays.copyOf(arguments, Bridge.ARGUMENTS));
  }
}
