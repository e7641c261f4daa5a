package org.jmpirun.mpj;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.mpj.api.MPI;

/**
 * Runs a main class as MPJ Express does: with the rank, the number of ranks and a device before its
 * arguments, and with no need to call {@code MPI.Finalize}.
 */
public final class MpjMain {
  private MpjMain() {}

  /** The first word is the main class. */
  public static void main(String[] words) throws Throwable {
    List<String> arguments = new ArrayList<>();
    arguments.add(System.getenv().getOrDefault("JMPIRUN_RANK", "0"));
    arguments.add(System.getenv().getOrDefault("JMPIRUN_SIZE", "1"));
    arguments.add("native");
    arguments.addAll(List.of(words).subList(1, words.length));
    // A handle, unlike reflection, lets the program's exceptions through as they are.
    mainOf(words[0]).invoke(arguments.toArray(String[]::new));
    if (MPI.isRunning()) {
      awaitOtherThreads();
      MPI.Finalize();
    }
  }

  private static MethodHandle mainOf(String name) throws IllegalAccessException {
    try {
      Method main =
          Class.forName(name.replace('/', '.'), false, ClassLoader.getSystemClassLoader())
              .getMethod("main", String[].class);
      if (Modifier.isStatic(main.getModifiers())) {
        main.setAccessible(true);
        return MethodHandles.lookup().unreflect(main).asFixedArity();
      }
    } catch (ClassNotFoundException e) {
      throw exit("main class " + name + " not found. Check its name and the class path.");
    } catch (NoSuchMethodException e) {
      // Told below.
    }
    throw exit(name + " needs a public static void main(String[] args), as under MPJ Express.");
  }

  private static AssertionError exit(String message) {
    System.err.println("jmpirun: " + message);
    System.exit(1);
    return new AssertionError();
  }

  /** They may still communicate, and start further threads. */
  private static void awaitOtherThreads() throws InterruptedException {
    while (true) {
      Optional<Thread> other =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()))
              .findAny();
      if (other.isEmpty()) {
        return;
      }
      other.get().join();
    }
  }
}
