package org.jmpirun.e2e.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Project;
import org.junit.jupiter.api.Test;

/** Holds the public classes of our jar to MPJ Express's. */
class MpjSignaturesTest {
  private static final List<String> CLASSES =
      List.of(
          ("MPI Comm Intracomm Intercomm Cartcomm Graphcomm Group Datatype BasicType Contiguous Vector Indexed Struct Op"
                  + " User_function Request Prequest Status CartParms GraphParms ShiftParms Errhandler MPIException Freeable")
              .split(" "));

  /** Members that only MPJ Express's own devices fill or use. */
  private static final String DEVICE_PARTS =
      ".*(mpjdev\\.(Comm|Group|Request)\\b|mpi\\.Group\\.code$|mpjdev\\.Status\\.(countInBytes|type|srcID)$).*";

  /** Constants that are null, zero or unusable in MPJ Express. The manual lists them. */
  private static final Set<String> CORRECTED = Set.of("PROC_NULL", "TAG_UB", "HOST", "IO");

  @Test
  void everyPublicMemberIsThereWithItsModifiersAndExceptions() throws Exception {
    try (URLClassLoader theirs =
            loader(MpjExpress.jar(), Path.of("/usr/share/java/log4j-1.2.jar"));
        URLClassLoader ours = loader(Project.HOME.resolve("lib/jmpirun-mpj.jar"))) {
      for (String name : CLASSES) {
        List<String> wanted =
            describe(theirs.loadClass("mpi." + name))
                .filter(member -> !member.matches(DEVICE_PARTS))
                .toList();
        assertThat(describe(ours.loadClass("mpi." + name))).containsAll(wanted);
      }
      for (Field constant : theirs.loadClass("mpi.MPI").getFields()) {
        if (constant.getType() == int.class && !CORRECTED.contains(constant.getName())) {
          assertThat(ours.loadClass("mpi.MPI").getField(constant.getName()).get(null))
              .as(constant.getName())
              .isEqualTo(constant.get(null));
        }
      }
    }
  }

  private static Stream<String> describe(Class<?> type) {
    return Stream.of(
            Stream.of(type.toGenericString()),
            Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .map(parent -> "is " + parent),
            Stream.of(type.getInterfaces()).map(parent -> "is " + parent),
            Stream.of(type.getFields()).map(Field::toString),
            Stream.of(type.getConstructors()).map(Constructor::toString),
            Stream.of(type.getMethods()).map(MpjSignaturesTest::describe))
        .flatMap(part -> part);
  }

  /** Callers can't tell which class declares a method, nor whether it is synchronized. */
  private static String describe(Method method) {
    return method
        .toString()
        .replace("synchronized ", "")
        .replace(
            method.getDeclaringClass().getName() + "." + method.getName() + "(",
            method.getName() + "(");
  }

  private static URLClassLoader loader(Path... jars) throws IOException {
    URL[] urls = new URL[jars.length];
    for (int i = 0; i < jars.length; i++) {
      urls[i] = jars[i].toUri().toURL();
    }
    return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }
}
