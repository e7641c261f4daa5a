package org.jmpirun.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.time.Duration;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** In the driver, has the ranks run a test, with the methods before and after it. */
record RemoteInvocation(int ranks, Duration timeout) implements InvocationInterceptor {
  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws IOException, InterruptedException {
    invocation.skip();
    // Within a suite, the id starts with the suite's own parts.
    String id = context.getUniqueId();
    String testId = id.substring(id.lastIndexOf("[engine:"));
    SharedRanks.of(context, ranks).run(context, testId, timeout);
  }
}
