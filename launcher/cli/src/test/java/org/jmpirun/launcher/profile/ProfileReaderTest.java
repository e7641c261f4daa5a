package org.jmpirun.launcher.profile;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.jmpirun.base.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileReaderTest {
  private static final JobProfile JOB = Profiles.job(2, i -> Profiles.rank(i, "MPI_Send", 9, 1));

  @Property(tries = 30)
  void whatWasWrittenReadsBack(
      @ForAll @IntRange(min = 1, max = 20) int ranks, @ForAll @LongRange(max = 1L << 40) long bytes)
      throws IOException {
    JobProfile job = Profiles.job(ranks, i -> Profiles.rank(i, "MPI_Send", bytes, i / 4.0));

    JobProfile read = read(json(job).getBytes());

    assertThat(read.calls()).isEqualTo(job.calls());
    assertThat(read.hostOfRank()).isEqualTo(job.hostOfRank());
    assertThat(read.mpiShare()).isEqualTo(job.mpiShare());
  }

  @Property(tries = 50)
  void aFileThatIsCutShortIsRefused(@ForAll @IntRange(max = 500) int length) throws IOException {
    byte[] start = json(JOB).substring(0, length).getBytes();

    assertThatThrownBy(() -> read(start)).isInstanceOf(Refusal.class);
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsMakeNoDifferenceAndUtf16IsNamed() throws IOException {
    String saved = json(JOB).replace(",", ",\r\n\t");

    assertThat(read(("\uFEFF" + saved).getBytes()).calls()).isEqualTo(JOB.calls());
    assertThatThrownBy(() -> read(saved.getBytes(UTF_16))).hasMessageContaining("in UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"format": 2, "ranks": []}                                    | has format 2
          {"format": 1, "ranks": []}                                    | holds no rank
          {"hosts": 3}                                                  | lacks "format"
          [1]                                                           | at line 1
          {"format": 1, "ranks": [null]}                                | a rank without calls
          {"format": 1, "ranks": [{"rank": 2000000000, "calls": {}}]}   | outside 0 to
          {"format": 1, "ranks": [{"rank": null, "calls": {}}]}         | is not a profile
          {"format": 1, "ranks": [{"calls": {"MPI_X": {"bytes": -1}}}]} | negative figure
          """)
  void aFaultIsNamedWithItsCure(String text, String fault) {
    assertThatThrownBy(() -> read(text.getBytes()))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(fault, "jmpirun --profile-json");
  }

  private static String json(JobProfile job) throws IOException {
    StringWriter text = new StringWriter();
    ProfileJson.write(job, text);
    return text.toString();
  }

  private static JobProfile read(byte[] content) throws IOException {
    Path file = Files.write(Files.createTempFile("profile", ".json"), content);
    try {
      return ProfileReader.read(file);
    } finally {
      Files.delete(file);
    }
  }
}
