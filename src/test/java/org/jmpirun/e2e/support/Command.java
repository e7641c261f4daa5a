package org.jmpirun.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A command to run as a user would, in a clean environment and under a time limit. */
public final class Command {
  private static final List<String> INHERITED =
      List.of("PATH", "HOME", "USER", "LOGNAME", "LANG", "JMPIRUN_AOT");

  private final ProcessBuilder builder;
  private Duration limit = Duration.ofSeconds(120);

  private Command(List<String> words) {
    builder = new ProcessBuilder(words).redirectInput(new File("/dev/null"));
    builder.environment().keySet().retainAll(INHERITED);
    env("JAVA_HOME", System.getProperty("java.home"));
    env("XDG_CONFIG_HOME", Project.scratch().resolve("no-config"));
  }

  /** Each word is an object's text, or a list of such. */
  public static Command of(Object... words) {
    return new Command(new ArrayList<>(flatten(List.of(words)).toList()));
  }

  public static Command jmpirun(Object... arguments) {
    return of(Project.bin("jmpirun"), List.of(arguments));
  }

  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  public Command env(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  public Command withoutEnv(String name) {
    builder.environment().remove(name);
    return this;
  }

  /** Puts words such as {@code taskset -c 0} before the command. */
  public Command under(Object... words) {
    builder.command().addAll(0, flatten(List.of(words)).toList());
    return this;
  }

  public Command in(Path folder) {
    builder.directory(folder.toFile());
    return this;
  }

  public Command stdin(Path file) {
    builder.redirectInput(file.toFile());
    return this;
  }

  public Command stdin(String text) {
    try {
      return stdin(
          Files.writeString(Files.createTempFile(Project.scratch(), "in", ""), text, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Command within(Duration limit) {
    this.limit = limit;
    return this;
  }

  public Running start() {
    return new Running(builder, limit);
  }

  public Result run() {
    try (Running running = start()) {
      return running.await();
    }
  }

  private static Stream<String> flatten(List<?> words) {
    return words.stream()
        .flatMap(word -> word instanceof List<?> list ? flatten(list) : Stream.of(word.toString()));
  }
}
