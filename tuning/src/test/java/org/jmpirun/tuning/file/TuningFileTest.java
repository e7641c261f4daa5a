package org.jmpirun.tuning.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.tuning.file.TuningFiles.parse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Transport.Layer;
import org.jmpirun.tuning.file.TuningFile.Origin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningFileTest {
  /** Users keep files of format 1, so this text must read the same in every release. */
  private static final String FORMAT_1 =
      """
      format = 1
      origin = measured        ; or derived
      description = 2 x 32
      library = openmpi

      [allreduce]
      rule = 2-64  0-16K  recursive_doubling
      rule = 2-64  16K-   rabenseifner

      [bcast]
      rule = 8  *  chain  segment=128K fanout=4

      [gpu.sm_90]
      small = 64

      [openmpi]
      ranks = 2-
      btl_vader_eager_limit = 32K
      """;

  @Test
  void readsFormat1() {
    Range upTo64 = new Range(2, 64);
    List<Rule> rules =
        List.of(
            new Rule(TunedCollective.ALLREDUCE, upTo64, new Range(0, 16384), "recursive_doubling"),
            new Rule(
                TunedCollective.ALLREDUCE, upTo64, new Range(16384, Range.ENDLESS), "rabenseifner"),
            new Rule(TunedCollective.BCAST, new Range(8, 8), Range.ANY, "chain", 131072, 4));
    Transport transport =
        new Transport(
            Layer.OPENMPI, new Range(2, Range.ENDLESS), Map.of("btl_vader_eager_limit", "32k"));
    TuningFile expected =
        new TuningFile(
            Origin.MEASURED,
            "2 x 32",
            Optional.of(Family.OPEN_MPI),
            false,
            rules,
            List.of(transport),
            Map.of("sm_90", Map.of("small", "64")));
    assertThat(parse(FORMAT_1)).isEqualTo(expected);
    assertThat(parse(expected.text())).isEqualTo(expected);
  }

  @Test
  void readsOtherCaseTabsAndLineEndsAlike() {
    String typed =
        FORMAT_1
            .toUpperCase(Locale.ROOT)
            .replace("2 X 32", "2 x 32")
            .replace("BTL_", "OMPI_MCA_BTL_")
            .replace("  ", "\t")
            .replace("16K", "16KiB")
            .replace("\n", " # note\r\n");
    assertThat(parse(typed)).isEqualTo(parse(FORMAT_1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [allreduce] | rule = * * rabensiefner       | Did you mean rabenseifner?
          [allreduce] | rule = 2-64 0-16K             | expected rule = RANKS BYTES ALGORITHM
          [allreduce] | rule = 64-2 * linear          | is not a range of ranks
          [allreduce] | rule = * 1.5K- linear         | is not a range of bytes
          [allreduce] | rule = * 99999999999G linear  | is not a range of bytes
          [barrier]   | rule = * 1K- tree             | carries no bytes
          [bcast]     | rule = * * chain fanout=33    | bad option
          [bcast]     | rule = * * chain size=3       | bad option
          [openmpi]   | coll_tuned_bcast_algorithm=1  | not a transport setting
          [openmpi]   | btl_tcp_if_include = eth0     | not a transport setting
          [intel]     | I_MPI_ADJUST_BCAST = 1        | not a transport setting
          [mpich]     | ch4_netmod = ofi              | not a transport setting
          [ucx]       | LD_PRELOAD = x                | not a transport setting
          [openmpi]   | btl_sm_eager_limit = ${env:X} | needs a whole number
          ;           | [alreduce]                    | Did you mean allreduce?
          ;           | library = lam                 | openmpi, mpich, intel
          origin=derived | origin = measured          | set on line 2 too
          """)
  void namesTheLineAndTheCure(String before, String line, String message) {
    assertThatThrownBy(() -> parse("format = 1\n" + before + "\n" + line))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("f, line 3: ")
        .hasMessageContaining(message);
  }

  @Test
  void refusesAnEmptyFileANewerFormatAndTooManyRules() {
    assertThatThrownBy(() -> parse("")).hasMessageContaining("format = 1");
    assertThatThrownBy(() -> parse("new = 1\nformat = 2")).hasMessageContaining("newer jmpirun");
    assertThatThrownBy(() -> parse("format=1\n[bcast]\n" + "rule = * * linear\n".repeat(1001)))
        .hasMessageContaining("more than 1000 rules");
  }

  @Test
  void aFileWithUnsafeRulesOpensWhole() {
    String rules = "\n[allreduce]\nrule = * * ring\n[alltoall]\nrule = 2-4 * two_proc";
    assertThat(parse("format=1\nassume_commutative=true" + rules).rules()).hasSize(2);
    assertThat(parse("format=1" + rules).rules()).hasSize(2);
  }

  @Property
  void whatIsWrittenReadsBack(
      @ForAll("rules") List<Rule> rules,
      @ForAll @Chars({'a', '"', '\'', ';', '=', ' ', '\\', '\n', '['}) String description) {
    TuningFile file =
        new TuningFile(
            Origin.DERIVED, description, Optional.empty(), true, rules, List.of(), Map.of());
    TuningFile read = parse(file.text());
    assertThat(read.rules()).isEqualTo(rules);
    assertThat(read.description()).isEqualTo(description.replaceAll("[\n\\\\]", " "));
  }

  @Property
  void aFileCutAnywhereIsRefusedOrHoldsNoNewAlgorithm(@ForAll @IntRange(max = 300) int length) {
    try {
      assertThat(parse(FORMAT_1.substring(0, Math.min(length, FORMAT_1.length()))).rules())
          .extracting(Rule::algorithm)
          .isSubsetOf("recursive_doubling", "rabenseifner", "chain");
    } catch (Refusal refusal) {
      assertThat(refusal).hasMessageStartingWith("f");
    }
  }

  @Provide
  Arbitrary<List<Rule>> rules() {
    return TuningFiles.allreduceRules();
  }
}
