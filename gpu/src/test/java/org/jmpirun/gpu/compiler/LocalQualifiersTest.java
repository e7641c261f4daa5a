package org.jmpirun.gpu.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalQualifiersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "__local int *p;",
        "__local int\n  /* a row; not shared */ *p = row(a, b), *q;",
        "int __local *p;",
        "__local float (*rows)[4];",
        "typedef __local int *Cells;",
        "uint sum(__local const uint *values, uint count) {}",
        "void f(__local int tile[], int n);",
        "x = *(__local int *) y;",
        "#define CELLS __local \\\r\n int *\nint x;"
      })
  void aPointerIsEachWorkItemsOwn(String source) {
    assertThat(toCuda(source)).isEqualTo(source.replace("__local", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "__local int sum;",
        "{ __local volatile uint a[N * 2][f(1, 2)], b; }",
        "typedef int T; __local T x __attribute__((aligned(16)));",
        "#define N 4 * 8\n#define TILE(name) __local float name[N];\n"
      })
  void aVariableIsTheGroups(String source) {
    assertThat(toCuda(source)).isEqualTo(source.replace("__local", "__shared__"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#define LOCAL __local\nint x;",
        "__local int cells[4], *p;",
        "__local int *p, cell;",
        "__local POINTER(int) p;",
        "#define CELLS int *\n__local CELLS p;",
        "__local FROM_OPTION p;",
        "typedef __local int Cell;",
        "DECLARE(__local int, x);",
        "// __local int x;"
      })
  void whatCouldBeEitherIsLeftForTheCompilerToRefuse(String source) {
    assertThat(toCuda(source)).isEqualTo(source);
  }

  private static String toCuda(String source) {
    return LocalQualifiers.toCuda(source, List.of("-DFROM_OPTION=int*"));
  }
}
