package org.jmpirun.e2e.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/**
 * Gives a test every {@link MpiLibrary} in a whole run, and else two, which the seed and the test's
 * name pick.
 */
@ArgumentsSource(SampledLibraries.Provider.class)
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface SampledLibraries {
  /** Takes every second library, so that the two are of different families. */
  final class Provider implements ArgumentsProvider {
    @Override
    public Stream<Arguments> provideArguments(
        ParameterDeclarations parameters, ExtensionContext context) {
      MpiLibrary[] all = MpiLibrary.values();
      long first = Sample.SEED + context.getRequiredTestMethod().getName().hashCode();
      return IntStream.range(0, Sample.WHOLE ? all.length : 2)
          .mapToObj(i -> Arguments.of(all[Math.floorMod(first + 2L * i, all.length)]));
    }
  }
}
