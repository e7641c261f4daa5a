package org.jmpirun.e2e.project;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.File;
import java.io.ObjectInputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.jmpirun.e2e.support.Project;
import org.junit.jupiter.api.Test;

/** Holds the structure that docs/architecture.md describes. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importLocations(
              Stream.of(
                      "base",
                      "providers",
                      "tuning",
                      "bindings",
                      "gpu",
                      "launcher",
                      "planning",
                      "runtime",
                      "rank-tools")
                  .map(module -> Project.HOME.resolve("lib/jmpirun-" + module + ".jar"))
                  .map(jar -> Location.of(jar.toUri()))
                  .toList());

  @Test
  void dependenciesPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("launcher")
        .definedBy("org.jmpirun.launcher..")
        .layer("tuning")
        .definedBy("org.jmpirun.tuning..")
        .layer("providers")
        .definedBy("org.jmpirun.providers..")
        .layer("base")
        .definedBy("org.jmpirun.base..")
        .layer("gpu")
        .definedBy("org.jmpirun.gpu..")
        .layer("bindings")
        .definedBy("mpi..")
        .whereLayer("launcher")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("tuning")
        .mayOnlyBeAccessedByLayers("launcher")
        .whereLayer("providers")
        .mayOnlyBeAccessedByLayers("tuning", "launcher")
        .whereLayer("gpu")
        .mayOnlyBeAccessedByLayers("launcher")
        .whereLayer("bindings")
        .mayOnlyBeAccessedByLayers("gpu", "launcher")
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
            "mpi..", "org.jmpirun.faults", "org.jmpirun.gpu..", "java..", "org.jspecify..")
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
  void planningDoesNoIo() {
    noClasses()
        .that()
        .resideInAPackage("org.jmpirun.launcher.plan")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class, File.class, ProcessBuilder.class, System.class)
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
}
