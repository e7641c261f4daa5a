package org.jmpirun.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.jmpirun.launcher.command.CommandLines;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputOptionsTest {
  /** The shapes are those that Open MPI 4.1 and 5.0 print. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --tag-output                    | [%G,%r]<%s>:
      --timestamp-output              | %T<%s>:
      --timestamp-output --tag-output | %T[%G,%r]<%s>:
      --output TAG,timestamp          | '[%T][%G,%r]<%s>: '
      --output tag-d:raw              | '[%G,%r][%h:%P]<%s>: '
      --output rank                   | '[%r]<%s>: '
      --output merge                  | ''
      -l --timestamp-output           | '%T[%r] '
      """)
  void labels(String flags, String label) {
    assertThat(read(flags).format().label()).isEqualTo(label);
  }

  @ParameterizedTest
  @CsvSource({
    "--output dir=/D, /D/%G/rank.%R/%s, true",
    "--output file=/F%:NOCOPY, /F%%.%G.%R.out, false",
    "'--output dir=/D,nocopy', /D/%G/rank.%R/%s, false",
    "--output-filename /D:nocopy, /D/%G/rank.%R/%s, false",
    "--xml-file /x, /x, false"
  })
  void files(String flags, String stdout, boolean copy) {
    assertThat(read(flags).files().stdout()).hasValue(stdout);
    assertThat(read(flags).files().copy()).isEqualTo(copy);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ta", "dir", "dir=", "tag=1", "tag,"})
  void otherItemsAreRefused(String list) {
    assertThatThrownBy(() -> read("--output " + list)).hasMessageContaining("--output needs tag, ");
  }

  private static OutputOptions read(String flags) {
    return new OutputOptions(CommandLines.jmpirun(flags).flags());
  }
}
