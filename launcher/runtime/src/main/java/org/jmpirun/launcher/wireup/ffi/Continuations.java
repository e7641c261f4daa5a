package org.jmpirun.launcher.wireup.ffi;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Java code that libpmix is to run once, later, found by the number given as its callback data. */
final class Continuations {
  private static final Map<Long, Consumer<long[]>> WAITING = new ConcurrentHashMap<>();
  private static final AtomicLong NUMBERS = new AtomicLong();

  /** A {@code pmix_release_cbfunc_t}. */
  static final long RELEASE = Upcall.pointer(arguments -> resume(arguments[0], arguments));

  /** A {@code pmix_dmodex_response_fn_t}. */
  static final long DATA_RESPONSE = Upcall.pointer(arguments -> resume(arguments[3], arguments));

  private Continuations() {}

  static long of(Consumer<long[]> code) {
    long number = NUMBERS.incrementAndGet();
    WAITING.put(number, code);
    return number;
  }

  private static int resume(long number, long[] arguments) {
    Consumer<long[]> code = WAITING.remove(number);
    if (code != null) {
      code.accept(arguments);
    }
    return PmixStatus.SUCCESS;
  }
}
