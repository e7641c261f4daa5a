package org.jmpirun.launcher.stacks;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.SearchPath;
import org.jmpirun.base.TimedRun;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.stacks.ThreadStack.Frame;

/** Gets a Python process's frames from py-spy, where the user has installed it. */
final class PySpy {
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private PySpy() {}

  static boolean isPython(ProcessSnapshot process) {
    return process.files().stream().anyMatch(file -> file.name().matches("(lib)?python\\d.*"));
  }

  /**
   * By the kernel's thread id. The process is not stopped, so that a py-spy that we have to kill
   * can't leave it so.
   *
   * @throws IOException that says, for the user, why there are none
   */
  static Map<Integer, ThreadStack> threadsOf(int pid) throws IOException {
    ProcFiles process = ProcFiles.of(pid);
    Path program =
        find(process).orElseThrow(() -> new IOException("Python frames need py-spy on the PATH"));
    TimedRun run =
        TimedRun.of(
            new ProcessBuilder(
                program.toString(), "dump", "--nonblocking", "--json", "--pid", "" + pid),
            LIMIT);
    if (run.succeeded()) {
      return parse(run.out(), pid);
    }
    String reason = run.err().lines().findFirst().orElse("it does not answer");
    if (reason.contains("Permission") && TraceObstacles.yamaScope(process).equals("1")) {
      reason =
          "kernel.yama.ptrace_scope is 1, so Python behind a script needs --profile or --hang-timeout";
    }
    throw new IOException("py-spy gave no Python frames: " + reason);
  }

  static Map<Integer, ThreadStack> parse(String json, int pid) throws IOException {
    Map<Integer, ThreadStack> threads = new HashMap<>();
    try {
      for (JsonElement element : JsonParser.parseString(json).getAsJsonArray()) {
        JsonObject thread = element.getAsJsonObject();
        String name = text(thread, "thread_name").orElse("");
        // Before Python 3.11, py-spy can tell the id only by stopping the process.
        int id =
            text(thread, "os_thread_id")
                .map(Integer::parseInt)
                .orElse(name.isEmpty() || name.equals("MainThread") ? pid : 0);
        List<Frame> frames = new ArrayList<>();
        if (thread.get("frames") instanceof JsonArray listed) {
          listed.forEach(frame -> frames.add(frameOf(frame)));
        }
        if (!frames.isEmpty()) {
          threads.put(id, new ThreadStack(name, frames));
        }
      }
    } catch (JsonParseException | IllegalStateException | NumberFormatException e) {
      throw new IOException("py-spy's answer has an unknown form", e);
    }
    return threads;
  }

  private static Frame frameOf(JsonElement element) {
    JsonObject frame = element.getAsJsonObject();
    String function = text(frame, "name").orElse("?");
    String file = text(frame, "short_filename").or(() -> text(frame, "filename")).orElse("?");
    return new Frame(
        function, function + " (" + file + ":" + text(frame, "line").orElse("?") + ")");
  }

  private static Optional<String> text(JsonObject object, String member) {
    return Optional.ofNullable(object.get(member))
        .filter(JsonElement::isJsonPrimitive)
        .map(JsonElement::getAsString);
  }

  /** Beside the interpreter, as in a virtual environment, or on the rank's own PATH. */
  private static Optional<Path> find(ProcFiles process) {
    String interpreter = process.read("cmdline").split("\0", -1)[0];
    List<String> folders = new ArrayList<>();
    if (interpreter.contains("/")) {
      folders.add(interpreter.substring(0, interpreter.lastIndexOf('/') + 1));
    }
    for (String variable : process.read("environ").split("\0", -1)) {
      if (variable.startsWith("PATH=")) {
        folders.add(variable.substring("PATH=".length()));
      }
    }
    return folders.isEmpty()
        ? Optional.empty()
        : new SearchPath(String.join(":", folders), process.path("cwd")).find("py-spy");
  }
}
