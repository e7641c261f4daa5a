package org.jmpirun.e2e.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import mpi.MPI;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The whole API on every library, each check reported by name. */
@Alone
class SuiteTest {
  @TempDir Path folder;

  /**
   * Runs under Flight Recorder's method counting, to show also that the checks leave no member out.
   */
  @TestFactory
  Stream<DynamicTest> openMpi4() throws Exception {
    List<Class<?>> api = publicClasses();
    String counted = api.stream().map(Class::getName).collect(Collectors.joining(";"));
    Stream<DynamicTest> checks =
        on(
            MpiLibrary.OPEN_MPI_4,
            "-J-XX:StartFlightRecording:settings=none,+jdk.MethodTiming#enabled=true,+jdk.MethodTiming#period=endChunk,+jdk.MethodTiming#filter="
                + counted
                + ",filename="
                + folder
                + "/%p.jfr");
    Set<String> called = calledMethods();
    Stream<String> missed =
        api.stream()
            .flatMap(SuiteTest::members)
            .filter(member -> !called.contains(member))
            // Open MPI 4 refuses these, and a call that throws is not counted. UlfmTest has them.
            .filter(member -> !member.matches("mpi\\.(FaultTolerance\\.|Intracomm\\.shrink).*"));
    // One job has room for neither; LifecycleTest has them.
    return Stream.concat(
        checks,
        Stream.of(
            DynamicTest.dynamicTest(
                "everyMemberIsCalled",
                () ->
                    assertThat(missed)
                        .containsExactlyInAnyOrder(
                            "mpi.Comm.abort(I)V",
                            "mpi.MPI.Init([Ljava/lang/String;)[Ljava/lang/String;"))));
  }

  @TestFactory
  Stream<DynamicTest> openMpi5() {
    return on(MpiLibrary.OPEN_MPI_5);
  }

  @TestFactory
  @WholeRunOnly
  Stream<DynamicTest> mpich4() {
    return on(MpiLibrary.MPICH_4);
  }

  @TestFactory
  Stream<DynamicTest> mpich5() {
    return on(MpiLibrary.MPICH_5);
  }

  @TestFactory
  Stream<DynamicTest> intel() {
    return on(MpiLibrary.INTEL);
  }

  @TestFactory
  @WholeRunOnly
  Stream<DynamicTest> standardAbi() {
    return on(
        MpiLibrary.MPICH_5,
        "-x",
        "JMPIRUN_MPI_LIBRARY=" + MpiLibrary.MPICH_5.home().resolve("lib/libmpi_abi.so.1"));
  }

  private Stream<DynamicTest> on(MpiLibrary library, Object... options) {
    return new SuiteRun(folder, List.of("--mpi", library.home(), List.of(options))).tests();
  }

  private static List<Class<?>> publicClasses() throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    try (JarFile jar = new JarFile(Jobs.BINDINGS.toFile())) {
      for (String entry :
          jar.stream()
              .map(Object::toString)
              .filter(name -> name.matches("mpi/[\\w$]+\\.class"))
              .toList()) {
        classes.add(
            Class.forName(
                entry.replace(".class", "").replace('/', '.'), false, MPI.class.getClassLoader()));
      }
    }
    return classes.stream().filter(type -> Modifier.isPublic(type.getModifiers())).toList();
  }

  private static Stream<String> members(Class<?> type) {
    return Stream.<Executable>concat(
            Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
        .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
        .filter(member -> !member.isSynthetic() && !Modifier.isAbstract(member.getModifiers()))
        .map(
            member ->
                type.getName()
                    + "."
                    + (member instanceof Method ? member.getName() : "<init>")
                    + MethodType.methodType(
                            member instanceof Method method ? method.getReturnType() : void.class,
                            member.getParameterTypes())
                        .toMethodDescriptorString());
  }

  private Set<String> calledMethods() throws IOException {
    Set<String> called = new HashSet<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path recording : files.filter(file -> file.toString().endsWith(".jfr")).toList()) {
        for (RecordedEvent event : RecordingFile.readAllEvents(recording)) {
          if (event.hasField("invocations") && event.getLong("invocations") > 0) {
            RecordedMethod method = event.getValue("method");
            called.add(
                method.getType().getName() + "." + method.getName() + method.getDescriptor());
          }
        }
      }
    }
    return called;
  }
}
