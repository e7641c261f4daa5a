package org.jmpirun.launcher.posix;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Linux's signals, in the order of their numbers. */
public enum Signal {
  HUP,
  INT,
  QUIT,
  ILL,
  TRAP,
  ABRT,
  BUS,
  FPE,
  KILL,
  USR1,
  SEGV,
  USR2,
  PIPE,
  ALRM,
  TERM,
  STKFLT,
  CHLD,
  CONT,
  STOP,
  TSTP,
  TTIN,
  TTOU,
  URG,
  XCPU,
  XFSZ,
  VTALRM,
  PROF,
  WINCH,
  IO,
  PWR,
  SYS;

  /** Those that mean nothing to us and are passed on to the ranks, as Open MPI 5 passes them. */
  public static final List<Signal> FOR_RANKS =
      List.of(USR1, USR2, ABRT, ALRM, URG, XCPU, XFSZ, VTALRM, PROF, PWR, SYS);

  @SuppressWarnings("EnumOrdinal")
  public int number() {
    return ordinal() + 1;
  }

  /** Whether the head passes it on to a job that goes on. */
  public boolean isForwarded() {
    return this == TSTP || this == CONT || FOR_RANKS.contains(this);
  }

  /** Takes a name in any case, with or without SIG, or a number. */
  public static Optional<Signal> parse(String word) {
    String name = word.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
    return Arrays.stream(values())
        .filter(signal -> signal.name().equals(name) || word.equals("" + signal.number()))
        .findFirst();
  }

  /** Such as "signal 11 (SIGSEGV)". */
  public static String describe(int number) {
    boolean named = number >= 1 && number <= values().length;
    return "signal " + number + (named ? " (SIG" + values()[number - 1] + ")" : "");
  }

  /**
   * Runs the action, on a new thread, whenever this process gets the signal. The JDK's only API for
   * that is {@code sun.misc.Signal}; naming it gives a compiler warning that can't be turned off.
   *
   * @return what puts the former handler back
   */
  public Runnable handle(Runnable action) {
    InvocationHandler call =
        (_, _, _) -> {
          action.run();
          return null;
        };
    try {
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      Class<?>[] types = {handlerType};
      Object former = install(Proxy.newProxyInstance(Signal.class.getClassLoader(), types, call));
      return () -> install(former);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private Object install(Object handler) {
    try {
      Class<?> type = Class.forName("sun.misc.Signal");
      Method handle = type.getMethod("handle", type, Class.forName("sun.misc.SignalHandler"));
      return handle.invoke(null, type.getConstructor(String.class).newInstance(name()), handler);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
