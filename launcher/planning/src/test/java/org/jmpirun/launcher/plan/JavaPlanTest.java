package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JavaPlanTest {
  private static final List<String> OPTIONS = List.of("-Da=%r", "-Db=$1 %r%p%%r\\");
  private static final JavaPlan PLAN =
      new JavaPlan("/j", List.of(), List.of(), Optional.empty(), OPTIONS);

  @Test
  void onlyTheOptionsOfDashJGetTheRank() {
    List<String> words = new ArrayList<>(OPTIONS);
    words.addAll(List.of("-Da=%relative", "Main", "%r"));
    Map<String, String> environment =
        new HashMap<>(Map.of("JDK_JAVA_OPTIONS", "-Da=%r '-Db=$1 %r%p%%r\\' -Da=%relative"));

    PLAN.fillInRank(12, words, environment);

    assertThat(words).containsExactly("-Da=12", "-Db=$1 12%p%r\\", "-Da=%relative", "Main", "%r");
    assertThat(environment)
        .isEqualTo(Map.of("JDK_JAVA_OPTIONS", "-Da=12 '-Db=$1 12%p%r\\' -Da=%relative"));
  }
}
