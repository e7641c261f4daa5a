package org.jmpirun.launcher.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;

/** Compiles a program given as source, in memory, so that nothing is left to clean up. */
final class SourceCompiler {
  private static final int LIMIT_MEBIBYTES = 16;

  private SourceCompiler() {}

  /** A compiled program, and the class path that it compiled against. */
  @SuppressWarnings("ArrayRecordComponent")
  record Compiled(String mainClass, String classPath, Map<String, byte[]> classes, byte[] jar) {}

  /** Takes the first class path that works. If none does, the one with least to say is told. */
  static Compiled compile(Path source, List<String> classPaths, List<String> userOptions) {
    List<String> logs = new ArrayList<>();
    for (String classPath : classPaths) {
      StringWriter log = new StringWriter();
      Optional<Compiled> compiled = compile(source, classPath, userOptions, log);
      if (compiled.isPresent()) {
        return compiled.get();
      }
      logs.add(log.toString().stripTrailing());
    }
    String shortest =
        logs.stream().min(Comparator.comparingLong(log -> log.lines().count())).orElseThrow();
    throw Refusal.badInput(source + " does not compile:\n" + shortest);
  }

  /** As with {@code java Main.java}, other sources are found by their packages' folders. */
  private static Optional<Compiled> compile(
      Path source, String classPath, List<String> userOptions, StringWriter log) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          "running " + source + " takes a compiler. Set JMPIRUN_JAVA_HOME to a whole JDK.");
    }
    List<JavaFileObject> main =
        List.of(new Source(source, UserText.read(source, "source file", LIMIT_MEBIBYTES)));
    try (Classes classes = new Classes(compiler.getStandardFileManager(null, null, UTF_8))) {
      JavacTask parser = (JavacTask) compiler.getTask(log, classes, _ -> {}, null, null, main);
      CompilationUnitTree unit = parser.parse().iterator().next();
      String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
      Path root = source.resolveSibling("../".repeat(prefix.split("\\.", -1).length - 1));
      List<String> options = new ArrayList<>(userOptions);
      options.addAll(List.of("-g", "-proc:none", "-cp", classPath, "-sourcepath", root.toString()));
      if (!compiler.getTask(log, classes, null, options, null, main).call()) {
        return Optional.empty();
      }
      String fileName = source.getFileName().toString();
      String named = prefix + fileName.substring(0, fileName.lastIndexOf('.'));
      return Optional.of(
          new Compiled(
              classes.mainClass(named, source), classPath, classes.bytes(), classes.jar()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalArgumentException badOption) {
      throw Refusal.badInput(
          "cannot compile %s with %s: %s. Correct the JVM's options."
              .formatted(source, String.join(" ", userOptions), badOption.getMessage()));
    }
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(Path file, String text) {
      super(file.toUri(), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** The java launcher lets the main file have any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  private static final class Classes extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Map<String, ByteArrayOutputStream> byName = new LinkedHashMap<>();

    Classes(StandardJavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return byName.computeIfAbsent(className, _ -> new ByteArrayOutputStream());
        }
      };
    }

    /** The class named like the file, else the file's first. */
    String mainClass(String namedLikeFile, Path source) {
      return byName.containsKey(namedLikeFile)
          ? namedLikeFile
          : byName.keySet().stream()
              .filter(name -> !name.contains("$"))
              .findFirst()
              .orElseThrow(() -> Refusal.badInput(source + " holds no class. Check the path."));
    }

    Map<String, byte[]> bytes() {
      Map<String, byte[]> bytes = new HashMap<>();
      byName.forEach((name, written) -> bytes.put(name, written.toByteArray()));
      return bytes;
    }

    byte[] jar() throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (JarOutputStream jar = new JarOutputStream(bytes)) {
        for (Map.Entry<String, ByteArrayOutputStream> entry : byName.entrySet()) {
          jar.putNextEntry(new ZipEntry(entry.getKey().replace('.', '/') + ".class"));
          entry.getValue().writeTo(jar);
        }
      }
      return bytes.toByteArray();
    }
  }
}
