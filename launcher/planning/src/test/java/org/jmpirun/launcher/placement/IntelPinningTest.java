package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.placement.Job.SMT;
import static org.jmpirun.launcher.placement.Job.on;

import org.jmpirun.base.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntelPinningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | PIN=off PIN_DOMAIN=core                 | - -
          2 | PIN=1                                   | 0-1,4-5 2-3,6-7
          2 | PIN_DOMAIN=auto                         | 0-1,4-5 2-3,6-7
          2 | PIN_DOMAIN=core                         | 0,4 2,6
          2 | PIN_DOMAIN=core PIN_ORDER=compact       | 0,4 1,5
          4 | PIN_DOMAIN=core PIN_ORDER=scatter       | 0,4 2,6 1,5 3,7
          3 | PIN_DOMAIN=core PIN_ORDER=compact PIN_OFFSET=2 | 2,6 3,7 0,4
          4 | PIN_ORDER=scatter                       | 0,4 2,6 1,5 3,7
          4 | PIN_DOMAIN=1 PIN_ORDER=spread           | 0 1 2 3
          3 | PIN_DOMAIN=1 PIN_ORDER=range            | 0 1 2
          3 | PIN_DOMAIN=Socket                       | 0-1,4-5 2-3,6-7 0-1,4-5
          2 | PIN_DOMAIN=node                         | 0-7 0-7
          2 | PIN_DOMAIN=omp                          | 0,4 2,6
          2 | PIN_DOMAIN=4:platform                   | 0-3 4-7
          2 | PIN_DOMAIN=2:scatter PIN_ORDER=compact  | 0,2 1,3
          2 | PIN_DOMAIN=[0x3,c0]                     | 0-1 6-7
          3 | PIN_PROCESSOR_LIST=5,1-2                | 5 1 2
          2 | PIN_PROCS=5,1                           | 5 1
          2 | PIN_PROCESSOR_LIST=5,2 PIN_CELL=core    | 1,5 2,6
          2 | PIN_PROCESSOR_LIST=allcores:map=scatter | 0,4 2,6
          4 | PIN_PROCESSOR_LIST=shift=socket         | 0,4 2,6 1,5 3,7
          4 | PIN_PROCESSOR_LIST=all:grain=2,shift=2,offset=0 | 0 4 2 6
          4 | PIN_PROCESSOR_LIST=all:grain=core,shift=sock,offset=1 | 2 6 1 5
          3 | PIN_PROCESSOR_LIST=allcores:shift=2,preoffset=1 | 1,5 3,7 2,6
          2 | PIN_PROCESSOR_LIST=all:grain=2000000000,shift=2000000000 | 0 4
          2 | PIN_PROCESSOR_LIST=all                  | 0 4
          2 | PIN_PROCESSOR_LIST=7,6 PIN_DOMAIN=core  | 0,4 2,6
          3 | PIN_PROCESSOR_EXCLUDE_LIST=0,4-5        | 1 2,6 3,7
          """)
  void variablesLayOutAHost(int ranks, String variables, String pins) {
    assertThat(job(variables).n(ranks).env("OMP_NUM_THREADS", "2").pins()).isEqualTo(pins);
  }

  @Test
  void optionsBeatVariables() {
    assertThat(job("PIN=0 PIN_DOMAIN=node").n(2).bindTo("core").pins()).isEqualTo("0,4 1,5");
  }

  @Test
  void aListShorterThanTheRanksIsReusedWithANotice() {
    Job job = job("PIN_PROCESSOR_LIST=0,1").n(4);

    assertThat(job.pins()).isEqualTo("0 1 0 1");
    assertThat(job.place().hosts().getFirst().oversubscribed()).isTrue();
    assertThat(job.place().notices().getFirst()).contains("4 ranks are pinned to 2 CPUs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PIN=maybe                           | I_MPI_PIN=maybe
          PIN_DOMAIN=cores                    | "cores" is not understood
          PIN_DOMAIN=0                        | "0" is not a count
          PIN_DOMAIN=9                        | only 8 are allowed
          PIN_DOMAIN=[0]                      | is not a mask
          PIN_DOMAIN=[100]                    | names CPU 8
          PIN_ORDER=random                    | bunch, compact
          PIN_PROCESSOR_LIST=3-1              | a list such as
          PIN_PROCESSOR_LIST=0-2000000000     | a list such as
          PIN_PROCESSOR_LIST=0,12             | names CPU 12, but the CPUs allowed there are 0-7
          PIN_PROCESSOR_LIST=allcores:grin=2  | "grin=2" is not understood
          PIN_PROCESSOR_LIST=all:shift=0      | "0" is not a count
          PIN_PROCESSOR_EXCLUDE_LIST=0-7      | leaves no CPU
          """)
  void badValuesAreNamed(String variables, String message) {
    assertThatThrownBy(job(variables).n(1)::place)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  private static Job job(String variables) {
    Job job = on(SMT, "a");
    for (String variable : variables.split(" ")) {
      String[] parts = variable.split("=", 2);
      job.env("I_MPI_" + parts[0], parts[1]);
    }
    return job;
  }
}
