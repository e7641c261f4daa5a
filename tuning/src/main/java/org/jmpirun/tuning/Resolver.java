package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.TuningStore.IntelVerdict;
import org.jmpirun.tuning.file.OldSearchFile;
import org.jmpirun.tuning.file.TuningFile;

/**
 * Finds a job's tuning file: every name in the first folder, then every name in the next. Each name
 * is first tried with the library in it, and only a miss of both is noted, under the plain name.
 */
final class Resolver {
  private final TuningJob job;
  private final TuningStore store;
  private final List<String> passedOver = new ArrayList<>();

  Resolver(TuningJob job, TuningStore store) {
    this.job = job;
    this.store = store;
  }

  Lookup search(TuningRequest request, List<String> names) {
    request.namedFolders().stream()
        .filter(folder -> !store.exists(folder))
        .forEach(folder -> passedOver.add("Folder \"" + folder + "\" does not exist"));
    List<Path> allMisses = new ArrayList<>();
    List<Path> misses = new ArrayList<>();
    for (Path folder : request.folders()) {
      misses.clear();
      for (String name : names) {
        Optional<Found> own =
            job.forOwnLibrary(name).map(folder::resolve).filter(store::exists).flatMap(this::open);
        if (own.isPresent()) {
          return new Lookup(own, misses, allMisses, passedOver);
        }
        Path file = folder.resolve(name);
        if (!store.exists(file)) {
          misses.add(file);
          allMisses.add(file);
          continue;
        }
        Optional<Found> found = open(file);
        if (found.isPresent()) {
          if (found.get() instanceof Found.Text text && !folder.equals(request.shippedFolder())) {
            found = Optional.of(overShipped(text, request.shippedFolder(), names));
          }
          return new Lookup(found, misses, allMisses, passedOver);
        }
      }
    }
    return new Lookup(Optional.empty(), misses, allMisses, passedOver);
  }

  /** A file that the user named must serve. */
  Lookup require(Path file) {
    Optional<Found> found = open(file);
    if (found.isEmpty()) {
      throw Refusal.badInput(
          passedOver.getLast()
              + ". Name another with --tuning-bin or I_MPI_TUNING_BIN, or none; jmpitune measures"
              + " one for any library.");
    }
    return Lookup.withoutSearch(found);
  }

  /** Only an {@link OldSearchFile} gets anything beneath it. */
  private Found overShipped(Found.Text own, Path shippedFolder, List<String> names) {
    Optional<OldSearchFile> old = OldSearchFile.of(own.content());
    for (String name : old.isPresent() ? names : List.<String>of()) {
      Path file = shippedFolder.resolve(name);
      if (store.exists(file) && open(file).orElse(null) instanceof Found.Text shipped) {
        return new Found.Text(own.path(), old.get().over(shipped.content()), Optional.of(file));
      }
    }
    return own;
  }

  private Optional<Found> open(Path file) {
    if (store.isIntelBinary(file)) {
      return openIntelBinary(file);
    }
    TuningFile content = store.read(file);
    Optional<Family> family = job.mpi().map(MpiInstallation::family);
    if (content.library().isPresent() && family.isPresent() && !content.library().equals(family)) {
      return passOver(
          file, "is for " + content.library().get().title() + ", not " + family.get().title());
    }
    return Optional.of(new Found.Text(file, content, Optional.empty()));
  }

  private Optional<Found> openIntelBinary(Path file) {
    Optional<MpiInstallation> intel = job.mpi().filter(mpi -> mpi.family() == Family.INTEL);
    if (intel.isEmpty()) {
      return passOver(file, "is in Intel MPI's binary format, which only Intel MPI reads");
    }
    IntelVerdict verdict = store.tryOnIntel(file, intel.get(), job.cpus().values());
    if (verdict == IntelVerdict.REJECTED) {
      return passOver(
          file,
          "is not one that Intel MPI can load: it is truncated, or for another CPU or version");
    }
    return Optional.of(new Found.IntelBinary(file, verdict == IntelVerdict.ACCEPTED));
  }

  private Optional<Found> passOver(Path file, String reason) {
    passedOver.add("File \"" + file + "\" " + reason);
    return Optional.empty();
  }
}
