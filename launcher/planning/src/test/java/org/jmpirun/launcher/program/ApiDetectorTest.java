package org.jmpirun.launcher.program;

import static java.lang.constant.ConstantDescs.MTD_void;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.launcher.plan.JavaApi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiDetectorTest {
  @ParameterizedTest
  @CsvSource({
    "mpi.MPI#Init mpi.Intracomm#Rank, MPJ",
    "mpi.MPI#Init mpi.Intracomm#getRank, OPENMPI",
    "mpi.MPI#InitThread, OPENMPI",
    "mpi.MPI#initThread, MPJ",
    "mpi.Datatype#free mpi.Comm#clone mpi.MPI#Wtime, MPJ",
    "mpi.Homework#Solve mpi.Comm#barrier, OPENMPI",
    "mpi.MPI#Init mpi.MPIException#getMessage mpi.MPI#Finalize,"
  })
  void theFirstCallThatOnlyOneApiHasDecides(String calls, JavaApi expected) {
    assertThat(detect(Map.of("Main", calling("Main", calls))))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @Property(tries = 20)
  void callsAreFollowedThroughRingsOfClassesButNotIntoUnusedOnes(
      @ForAll @IntRange(max = 30) int last) {
    Map<String, byte[]> classes = new HashMap<>();
    classes.put("Unused", calling("Unused", "mpi.Comm#barrier"));
    classes.put("Main", calling("Main", "Missing#run p.C0#run"));
    for (int i = 0; i <= last; i++) {
      String name = "p.C" + i;
      classes.put(
          name,
          calling(name, "Main#run " + (i == last ? "mpi.Comm#Size" : "p.C" + (i + 1) + "#run")));
    }
    assertThat(detect(classes)).contains(JavaApi.MPJ);
  }

  @Property
  void aDamagedClassIsLeftToTheJvm(@ForAll @IntRange(max = 1000) int place, @ForAll byte value) {
    byte[] damaged = calling("Damaged", "Other#run");
    damaged[place % damaged.length] = value;
    byte[] main = calling("Main", "Damaged#run Later#run");
    assertThat(
            detect(
                Map.of(
                    "Main", main, "Damaged", damaged, "Later", calling("Later", "mpi.Comm#Size"))))
        .contains(JavaApi.MPJ);
  }

  private static Optional<JavaApi> detect(Map<String, byte[]> classes) {
    return ApiDetector.detect("Main", classes, List.of());
  }

  /** A class whose constant pool names these methods. */
  private static byte[] calling(String name, String calls) {
    return ClassFile.of()
        .build(
            ClassDesc.of(name),
            type -> {
              for (String call : calls.split(" ", -1)) {
                String[] parts = call.split("#", 2);
                var _ =
                    type.constantPool().methodRefEntry(ClassDesc.of(parts[0]), parts[1], MTD_void);
              }
            });
  }
}
