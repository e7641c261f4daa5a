package org.jmpirun.bench;

import java.io.IOException;
import java.util.List;
import org.jmpirun.base.Installation;

/**
 * Times five collectives on two ranks with the shipped tuning file, interleaved with Open MPI's
 * defaults. Arguments go to {@code jmpitune compare}, such as {@code --rounds 40}.
 */
public final class CollectivesBenchmark {
  private static final String SIZES = "8,64,1K,4K,16K,256K,1M";

  private CollectivesBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String jmpitune = Installation.current().home().resolve("bin/jmpitune").toString();
    ProcessBuilder compare = new ProcessBuilder(jmpitune, "compare", "-n", "2", "--sizes", SIZES);
    compare.command().addAll(List.of(arguments));
    compare.environment().keySet().removeAll(List.of("JMPIRUN_TUNING_PATH", "I_MPI_TUNING_BIN"));
    compare.environment().putIfAbsent("JMPIRUN_MPI", "openmpi");
    // Hides the user's own tuning files.
    compare.environment().put("XDG_CONFIG_HOME", "/nonexistent");
    System.exit(compare.inheritIO().start().waitFor());
  }
}
