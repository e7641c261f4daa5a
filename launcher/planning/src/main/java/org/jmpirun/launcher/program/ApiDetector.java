package org.jmpirun.launcher.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.FieldRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jmpirun.launcher.plan.JavaApi;

/**
 * Tells which API a program was compiled against. It reads the main class, and then the classes
 * that it leads to, until one uses a member that only one API has.
 */
final class ApiDetector implements AutoCloseable {
  /** Bounds the delay to a large program that shows neither API. */
  private static final int MAX_CLASSES = 2000;

  /** MPJ Express's other methods start with a capital, and Open MPI's with a small letter. */
  private static final Set<String> IN_BOTH =
      Set.of(
          "Init",
          "Finalize",
          "clone",
          "free",
          "queryThread",
          "equals",
          "hashCode",
          "toString",
          "getClass",
          "finalize");

  /** MPJ Express's public classes. A program may have classes of its own in package mpi. */
  private static final Set<String> API_CLASSES =
      Set.of(
          ("mpi/MPI mpi/Comm mpi/Intracomm mpi/Intercomm mpi/Cartcomm mpi/Graphcomm mpi/Group"
                  + " mpi/Datatype mpi/Op mpi/User_function mpi/Request mpi/Prequest mpi/Status")
              .split(" "));

  private final Map<String, byte[]> compiled;
  private final List<Path> classPath;
  private final Map<Path, ZipFile> jars = new HashMap<>();

  private ApiDetector(Map<String, byte[]> compiled, List<Path> classPath) {
    this.compiled = compiled;
    this.classPath = classPath;
  }

  /** {@code compiled} holds the classes that are in no file, by name. */
  static Optional<JavaApi> detect(
      String mainClass, Map<String, byte[]> compiled, List<Path> classPath) {
    try (ApiDetector detector = new ApiDetector(compiled, classPath)) {
      return detector.search(mainClass.replace('.', '/'));
    }
  }

  private Optional<JavaApi> search(String mainClass) {
    Set<String> seen = new HashSet<>(Set.of(mainClass));
    Deque<String> waiting = new ArrayDeque<>(seen);
    for (int read = 0; read < MAX_CLASSES && !waiting.isEmpty(); read++) {
      try {
        byte[] bytes = bytesOf(waiting.remove());
        for (PoolEntry entry :
            bytes.length == 0 ? List.<PoolEntry>of() : ClassFile.of().parse(bytes).constantPool()) {
          if (entry instanceof MemberRefEntry member && apiOf(member).isPresent()) {
            return apiOf(member);
          }
          if (entry instanceof ClassEntry type
              && isProgramClass(type.asInternalName())
              && seen.add(type.asInternalName())) {
            waiting.add(type.asInternalName());
          }
        }
      } catch (IllegalArgumentException unreadable) {
        // The class is damaged or too new, which the ranks' JVM will say if it matters.
      }
    }
    return Optional.empty();
  }

  /** A fat jar may hold either API's own classes, which say nothing of the program. */
  private static boolean isProgramClass(String name) {
    return !name.startsWith("java/") && !API_CLASSES.contains(name) && !name.startsWith("[");
  }

  private static Optional<JavaApi> apiOf(MemberRefEntry member) {
    String owner = member.owner().asInternalName();
    if (!API_CLASSES.contains(owner) || member instanceof FieldRefEntry) {
      return Optional.empty();
    }
    String name = member.name().stringValue();
    if (IN_BOTH.contains(name) || name.startsWith("<")) {
      return Optional.empty();
    }
    return switch (name) {
      case "InitThread" -> Optional.of(JavaApi.OPENMPI);
      case "initThread", "isMainThread", "getType", "getByteSize" -> Optional.of(JavaApi.MPJ);
      default -> Optional.of(Character.isUpperCase(name.charAt(0)) ? JavaApi.MPJ : JavaApi.OPENMPI);
    };
  }

  /** Empty if the class is nowhere. */
  private byte[] bytesOf(String name) {
    byte[] inMemory = compiled.get(name.replace('/', '.'));
    if (inMemory != null) {
      return inMemory;
    }
    String file = name + ".class";
    for (Path entry : classPath) {
      try {
        if (jars.containsKey(entry) || Files.isRegularFile(entry)) {
          ZipFile jar = open(entry);
          ZipEntry member = jar.getEntry(file);
          if (member != null) {
            return jar.getInputStream(member).readAllBytes();
          }
        } else if (Files.isRegularFile(entry.resolve(file))) {
          return Files.readAllBytes(entry.resolve(file));
        }
      } catch (IOException unreadable) {
        // The JVM passes over such an entry too.
      }
    }
    return new byte[0];
  }

  private ZipFile open(Path file) throws IOException {
    ZipFile jar = jars.get(file);
    if (jar == null) {
      jar = new ZipFile(file.toFile());
      jars.put(file, jar);
    }
    return jar;
  }

  @Override
  public void close() {
    for (ZipFile jar : jars.values()) {
      try {
        jar.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
