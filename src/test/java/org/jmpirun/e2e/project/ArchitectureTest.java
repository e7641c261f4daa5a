package org.jmpirun.e2e.project;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.base.TimedRun;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.tuning.TuningStore;
import org.junit.jupiter.api.Test;

/** Holds the structure that docs/architecture.md describes. */
class ArchitectureTest {
  /** Each module's jar in {@code lib}, and the others that it may use. */
  private static final Map<String, String> MAY_USE =
      Map.of(
          "base",
          "",
          "bindings",
          "",
          "gpu",
          "bindings",
          "rank-tools",
          "bindings gpu",
          "providers",
          "base bindings",
          "tuning",
          "base bindings providers",
          "planning",
          "base bindings gpu providers tuning",
          "runtime",
          "base providers tuning planning",
          "launcher",
          "base bindings gpu rank-tools providers tuning planning runtime");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importLocations(
              MAY_USE.keySet().stream()
                  .map(
                      module ->
                          Location.of(
                              Project.HOME.resolve("lib/jmpirun-" + module + ".jar").toUri()))
                  .toList());

  /** The main Java files, by the folder of their Maven module. */
  private static final Map<Path, List<Path>> SOURCES = sources();

  @Test
  void modulesPointOneWay() {
    Set<String> wrong = new TreeSet<>();
    for (JavaClass user : PRODUCT) {
      String from = jarOf(user);
      List<String> allowed = List.of((from + " " + MAY_USE.get(from)).split(" "));
      for (Dependency dependency : user.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (PRODUCT.contain(used.getName()) && !allowed.contains(jarOf(used))) {
          wrong.add(user.getName() + " uses " + used.getName());
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noModuleHoldsOverThirtyPercentOfTheLines() {
    Map<Path, Long> lines = new TreeMap<>();
    SOURCES.forEach(
        (module, files) ->
            lines.put(module, files.stream().mapToLong(file -> read(file).lines().count()).sum()));
    long total = lines.values().stream().mapToLong(Long::longValue).sum();
    assertThat(lines)
        .hasSizeGreaterThanOrEqualTo(MAY_USE.size())
        .allSatisfy(
            (module, count) ->
                assertThat(count).as("%s", module).isLessThanOrEqualTo(total * 30 / 100));
  }

  @Test
  void noClassNameOccursTwice() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  @Test
  void everyPackageSaysItsJob() {
    assertThat(
            SOURCES.values().stream()
                .flatMap(List::stream)
                .map(file -> file.resolveSibling("package-info.java"))
                .distinct())
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content().contains("/**"));
  }

  /** The bindings, which run without the launcher, look at one of Slurm's variables themselves. */
  @Test
  void onlyTheSchedulersKnowTheirVariables() throws IOException {
    Pattern variable = Pattern.compile("[\"${](SLURMD?|SRUN|LSB|LSF|PBS|PE|SGE)_[A-Z]");
    List<Path> files = new ArrayList<>();
    SOURCES.values().forEach(files::addAll);
    for (String scripts : List.of("bin", "libexec")) {
      try (Stream<Path> found = Files.list(Project.HOME.resolve(scripts))) {
        found.filter(Files::isRegularFile).forEach(files::add);
      }
    }
    assertThat(files)
        .filteredOn(
            file ->
                !file.startsWith(Project.HOME.resolve("bindings"))
                    && variable.matcher(read(file)).find())
        .isNotEmpty()
        .allMatch(file -> file.getParent().endsWith("launcher/scheduler"));
  }

  @Test
  void rankToolsNeedNoneOfTheLaunchersLibraries() {
    classes()
        .that(
            DescribedPredicate.describe("are rank tools", type -> jarOf(type).equals("rank-tools")))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("mpi..", "org.jmpirun..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void theRanksLibrariesNeedOnlyTheJdk() {
    classes()
        .that()
        .resideInAnyPackage("mpi..", "org.jmpirun.gpu..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "mpi..",
            "org.jmpirun.faults",
            "org.jmpirun.gpu..",
            "java..",
            "jdk.jfr",
            "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void nativeCodeIsFenced() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..ffi..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("java.lang.foreign").and(not(belongToAnyOf(MemorySegment.class))))
        .check(PRODUCT);
  }

  @Test
  void decisionsDoNoIo() {
    noClasses()
        .that()
        .resideInAnyPackage("..launcher.plan", "..launcher.placement", "..launcher.model")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Files.class, File.class, ProcessBuilder.class, TuningStore.class, TimedRun.class)
        .orShould()
        .callMethodWhere(target(owner(type(System.class))).and(not(target(name("arraycopy")))))
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.net..", "java.nio.channels..", "..ffi..")
        .check(PRODUCT);
  }

  @Test
  void theLauncherReadsNoJavaSerialization() {
    noClasses()
        .that()
        .resideInAPackage("org.jmpirun..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ObjectInputStream.class)
        .check(PRODUCT);
  }

  private static String jarOf(JavaClass type) {
    return type.getSource()
        .orElseThrow()
        .getUri()
        .toString()
        .replaceFirst(".*/jmpirun-([a-z-]+)\\.jar!.*", "$1");
  }

  private static Map<Path, List<Path>> sources() {
    try (Stream<Path> files = Files.walk(Project.HOME)) {
      return files
          .filter(
              file ->
                  Project.HOME
                      .relativize(file)
                      .toString()
                      .matches("(?!bench/|examples/)([a-z-]+/)+src/main/java/.*\\.java"))
          .collect(
              Collectors.groupingBy(
                  file -> Path.of(file.toString().replaceFirst("/src/main/java/.*", ""))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    return contentOf(file.toFile());
  }
}
