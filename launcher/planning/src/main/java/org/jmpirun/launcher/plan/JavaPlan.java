package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Optional;

/**
 * How a host starts a Java rank.
 *
 * @param options the JVM options that come before the user's
 * @param libraries the class path entries that come before the user's
 * @param aotCache a cache made for this JVM and these libraries
 */
public record JavaPlan(
    String executable, List<String> options, List<String> libraries, Optional<String> aotCache) {}
