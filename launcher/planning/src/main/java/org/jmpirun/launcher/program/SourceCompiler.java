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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** A compiled program. */
  @SuppressWarnings("ArrayRecordComponent")
  record Compiled(String mainClass, byte[] jar) {}

  /** As with {@code java Main.java}, other sources are found by their packages' folders. */
  static Compiled compile(Path source, String classPath) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new Refusal(
          ExitCode.NOT_RUNNABLE,
          "running " + source + " takes a compiler. Set JMPIRUN_JAVA_HOME to a whole JDK.");
    }
    List<JavaFileObject> main =
        List.of(new Source(source, UserText.read(source, "source file", LIMIT_MEBIBYTES)));
    StringWriter log = new StringWriter();
    try (Classes classes = new Classes(compiler.getStandardFileManager(null, null, UTF_8))) {
      JavacTask parser = (JavacTask) compiler.getTask(log, classes, _ -> {}, null, null, main);
      CompilationUnitTree unit = parser.parse().iterator().next();
      String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
      Path root = source.resolveSibling("../".repeat(prefix.split("\\.", -1).length - 1));
      List<String> options =
          List.of("-g", "-proc:none", "-cp", classPath, "-sourcepath", root.toString());
      if (!compiler.getTask(log, classes, null, options, null, main).call()) {
        throw Refusal.badInput(source + " does not compile:\n" + log.toString().stripTrailing());
      }
      String fileName = source.getFileName().toString();
      String named = prefix + fileName.substring(0, fileName.lastIndexOf('.'));
      return new Compiled(classes.mainClass(named, source), classes.jar());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
