package org.jmpirun.e2e.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.Sample;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Compares what the bindings give with values worked out in plain Java, on every library. A wrong
 * value, a changed gap or guard byte, an exception, a crash or a hang fails the case.
 *
 * <p>Under default settings, each library x each {@link HostLayout} runs:
 *
 * <ul>
 *   <li>collective x kind of communicator x blocking or not x in place or not, twice;
 *   <li>collective with a root x in place or not x root x the world in order or shuffled;
 *   <li>predefined operation x element, in a reduction and again in a one-sided call;
 *   <li>one-sided call x kind of window x synchronization;
 *   <li>atomic operation x word x kind of window;
 *   <li>file call x blocking, non-blocking or split x data representation x kind of view.
 * </ul>
 *
 * <p>With tuning files, each library x each algorithm x with and without {@code --assume} x for all
 * sizes and in bands runs 40 cases of each collective that rules reach. Layouts, segment sizes and
 * fanouts rotate through those jobs. Under a promise, the cases keep it.
 *
 * <p>The other axes are dealt to each call from shuffled decks: ranks, root, element, operation,
 * the datatype's shape on each side or rank, size and kind of buffer.
 *
 * <p>CI runs a sample. The system properties {@code jmpirun.oracle.jobs} and {@code
 * jmpirun.oracle.cases} are patterns that pick by name.
 */
@Alone
class JavaOracleTest {
  @TestFactory
  Stream<DynamicTest> everyValueIsRight() {
    Matrix matrix = new Matrix(Sample.SEED);
    Predicate<String> wantedJob = pattern("jmpirun.oracle.jobs");
    Predicate<String> wantedCase = pattern("jmpirun.oracle.cases");
    return (Sample.WHOLE ? matrix.whole() : matrix.sample())
        .stream()
            .filter(job -> wantedJob.test(job.name()))
            .map(
                job ->
                    job.with(
                        job.cases().stream().filter(c -> wantedCase.test(c.toString())).toList()))
            .map(
                job ->
                    DynamicTest.dynamicTest(
                        job.name() + ", " + job.cases().size() + " cases", () -> check(job)));
  }

  private static Predicate<String> pattern(String property) {
    return Pattern.compile(System.getProperty(property, "")).asPredicate();
  }

  private static void check(OracleJob job) throws IOException {
    OracleRun run = new OracleRun(job);
    assertThat(run.failures().entrySet())
        .as("%s. To run a case alone, add its name to%n%s%n", job.name(), run.commandLine())
        .isEmpty();
  }
}
