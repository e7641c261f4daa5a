package org.jmpirun.launcher.wireup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class Pmi1RequestTest {
  @Property(seed = "1")
  void fieldsSurviveAnySpacingAndTheValueTakesTheRest(
      @ForAll("fields") Map<String, String> fields,
      @ForAll @IntRange(min = 1, max = 3) int spaces,
      @ForAll @Chars({'a', '=', ' ', '\t', 'é'}) String value) {
    String gap = " ".repeat(spaces);
    String words =
        fields.entrySet().stream().map(f -> f.getKey() + "=" + f.getValue()).collect(joining(gap));
    Map<String, String> expected = new HashMap<>(fields);
    expected.put("value", value);

    assertThat(Pmi1Request.parse(words + gap + "value=" + value).fields()).isEqualTo(expected);
  }

  @Property(seed = "1")
  void anyLineParsesToFieldsThatItHolds(@ForAll @Chars({'a', 'b', '=', ' ', '\0'}) String line) {
    assertThat(Pmi1Request.parse(line).fields())
        .allSatisfy(
            (name, value) -> {
              assertThat(name).isNotEmpty().doesNotContain(" ", "=");
              assertThat(line).contains(name + "=" + value);
            });
  }

  @Test
  void onlyAWholeIntIsANumber() {
    Pmi1Request request = Pmi1Request.parse("a=-42 b=4x c=99999999999 d=");

    assertThat(request.number("a")).hasValue(-42);
    assertThat(new String[] {"b", "c", "d", "e"}).allMatch(name -> request.number(name).isEmpty());
  }

  @Provide
  Arbitrary<Map<String, String>> fields() {
    return Arbitraries.maps(
            Arbitraries.strings().withChars("abc_").ofMinLength(1).ofMaxLength(8),
            Arbitraries.strings().withChars("ab=#$(,").ofMaxLength(12))
        .ofMaxSize(6);
  }
}
