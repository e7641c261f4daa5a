package org.jmpirun.junit;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Makes one test of an {@link MpiTest} for each size, alike in the driver and on the ranks. */
final class MpiTestExtension implements TestTemplateInvocationContextProvider {
  private static final String TIMEOUT_PARAMETER = "jmpirun.test.timeoutSeconds";

  private record Size(int ranks, Duration timeout) implements TestTemplateInvocationContext {
    @Override
    public String getDisplayName(int index) {
      return ranks == 1 ? "1 rank" : ranks + " ranks";
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(
          RankRunner.current()
              .<Extension>map(runner -> runner)
              .orElseGet(() -> new RemoteInvocation(ranks, timeout)));
    }
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), MpiTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    MpiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), MpiTest.class).orElseThrow();
    if (test.ranks().length == 0 || IntStream.of(test.ranks()).anyMatch(ranks -> ranks < 1)) {
      throw new ExtensionConfigurationException(
          "@MpiTest has ranks = "
              + Arrays.toString(test.ranks())
              + ". Give one or more numbers of at least 1.");
    }
    String seconds =
        context
            .getConfigurationParameter(TIMEOUT_PARAMETER)
            .orElse("" + test.timeoutSeconds())
            .strip();
    if (!seconds.matches("[1-9][0-9]{0,9}")) {
      throw new ExtensionConfigurationException(
          "the timeout is "
              + seconds
              + ". Give timeoutSeconds, or "
              + TIMEOUT_PARAMETER
              + ", a whole number of at least 1.");
    }
    Duration timeout = Duration.ofSeconds(Math.min(Long.parseLong(seconds), Integer.MAX_VALUE));
    return IntStream.of(test.ranks()).mapToObj(ranks -> new Size(ranks, timeout));
  }
}
