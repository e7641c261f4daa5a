package org.jmpirun.junit;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/**
 * An exception or a thread's stack as plain data, since an exception need not be serializable.
 *
 * @param comparison what an assertion expected and what it got, for an IDE's diff; or empty
 */
record ThrownText(
    String text,
    boolean assertion,
    List<String> comparison,
    List<StackTraceElement> stack,
    @Nullable ThrownText cause,
    List<ThrownText> suppressed)
    implements Serializable {
  /** Causes may form a ring. */
  private static final int MAX_DEPTH = 8;

  /** Prints as the exception that it stands for. */
  private static final class Remote extends RuntimeException {
    private static final long serialVersionUID = 1;

    Remote(String text) {
      super(text);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
      return String.valueOf(getMessage());
    }
  }

  static ThrownText of(Throwable thrown) {
    return of(thrown, MAX_DEPTH);
  }

  static ThrownText ofThread(String name, StackTraceElement[] stack) {
    return new ThrownText(name, false, List.of(), List.of(stack), null, List.of());
  }

  private static ThrownText of(Throwable thrown, int depth) {
    boolean assertion = thrown instanceof AssertionError;
    List<String> comparison =
        thrown instanceof AssertionFailedError failed
                && failed.isExpectedDefined()
                && failed.isActualDefined()
            ? List.of(
                failed.getExpected().getStringRepresentation(),
                failed.getActual().getStringRepresentation())
            : List.of();
    Throwable cause = thrown.getCause();
    String message = thrown.getMessage();
    return new ThrownText(
        assertion && message != null && !message.isBlank() ? message : thrown.toString(),
        assertion,
        comparison,
        List.of(thrown.getStackTrace()),
        cause == null || depth == 0 ? null : of(cause, depth - 1),
        Stream.of(thrown.getSuppressed()).limit(depth).map(other -> of(other, depth / 2)).toList());
  }

  /** An exception with this stack and these causes, and a prefix before its message. */
  Throwable toThrowable(String prefix) {
    Throwable because = cause == null ? null : cause.toThrowable("");
    Throwable thrown;
    if (!assertion) {
      thrown = new Remote(prefix + text).initCause(because);
    } else if (comparison.isEmpty()) {
      thrown = new AssertionFailedError(prefix + text, because);
    } else {
      thrown =
          new AssertionFailedError(
              prefix + text, comparison.getFirst(), comparison.getLast(), because);
    }
    thrown.setStackTrace(stack.toArray(StackTraceElement[]::new));
    suppressed.forEach(other -> thrown.addSuppressed(other.toThrowable("")));
    return thrown;
  }
}
