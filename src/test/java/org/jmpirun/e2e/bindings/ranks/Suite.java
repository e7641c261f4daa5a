package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.rank;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpi.MPI;

/**
 * Runs the checks named in its arguments, on {@link #RANKS} ranks. A check is a static method of a
 * class in {@link #GROUPS}; one that takes a {@link Form} runs once in each.
 */
public final class Suite {
  public static final int RANKS = 3;

  public static final List<Class<?>> GROUPS =
      List.of(
          EnvironmentChecks.class,
          BufferChecks.class,
          ByteOrderChecks.class,
          ArenaChecks.class,
          PointToPointChecks.class,
          RequestChecks.class,
          CollectiveChecks.class,
          ReductionChecks.class,
          UserOpChecks.class,
          ObjectChecks.class,
          ShorthandChecks.class,
          FutureChecks.class,
          PoolChecks.class,
          DatatypeChecks.class,
          StructChecks.class,
          CommunicatorChecks.class,
          IntercommChecks.class,
          TopologyChecks.class,
          WindowChecks.class,
          FileChecks.class,
          MisuseChecks.class,
          MemoryChecks.class,
          VirtualThreadChecks.class,
          ProtectedMemberChecks.class,
          DynamicProcessChecks.class);

  private Suite() {}

  /** The checks by name, in the order in which they run. */
  public static Map<String, Method> checks() {
    Map<String, Method> checks = new LinkedHashMap<>();
    for (Class<?> group : GROUPS) {
      Stream.of(group.getDeclaredMethods())
          .filter(method -> !Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic())
          .sorted(Comparator.comparing(Method::getName))
          .forEach(method -> checks.put(group.getSimpleName() + "." + method.getName(), method));
    }
    return checks;
  }

  public static void main(String[] names) throws Exception {
    MPI.InitThread(names, MPI.THREAD_MULTIPLE);
    Map<String, Method> checks = checks();
    for (String name : names) {
      run(name, checks.get(name));
      System.out.println("DONE " + name + " " + rank());
      WORLD.barrier();
    }
    MPI.Finalize();
  }

  private static void run(String name, Method check) throws Exception {
    try {
      if (check.getParameterCount() == 0) {
        Expect.context = name + " on rank " + rank();
        check.invoke(null);
        return;
      }
      for (Form form : Form.values()) {
        Expect.context = name + " on rank " + rank() + " with " + form;
        check.invoke(null, form);
      }
    } catch (InvocationTargetException e) {
      // The ranks are out of step now, so the job has to end.
      System.out.println("FAILED " + Expect.context + ": " + e.getCause());
      throw e;
    }
  }
}
