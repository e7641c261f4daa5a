package org.jmpirun.e2e.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.cases.CollectiveCall;
import org.jmpirun.e2e.oracle.cases.CollectiveCases;
import org.jmpirun.e2e.oracle.cases.FileCases;
import org.jmpirun.e2e.oracle.cases.OneSidedCases;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.tuning.file.TunedCollective;

/**
 * The jobs of the whole matrix, or of a sample of it. {@link JavaOracleTest} says what they cross.
 */
final class Matrix {
  private static final List<HostLayout> LAYOUTS = List.of(HostLayout.values());

  /** How often a job under default settings draws each form of each collective. */
  private static final int COLLECTIVE_ROUNDS = 2;

  /** The cases of each collective under each tuning file. */
  private static final int TUNED_CASES = 40;

  /** A sample's job has one in so many of the cases. */
  private static final int SAMPLED = 6;

  private final Random random;

  Matrix(long seed) {
    random = new Random(seed);
  }

  List<OracleJob> whole() {
    List<OracleJob> jobs = new ArrayList<>();
    for (MpiLibrary library : MpiLibrary.values()) {
      LAYOUTS.forEach(layout -> jobs.add(byDefault(library, layout)));
      jobs.addAll(tuned(library));
    }
    return jobs;
  }

  /** Parts of three libraries' jobs under default settings, and of one job with a tuning file. */
  List<OracleJob> sample() {
    List<OracleJob> jobs = new ArrayList<>();
    List<OracleJob> tuned = new ArrayList<>();
    int shift = random.nextInt(LAYOUTS.size());
    for (MpiLibrary library : MpiLibrary.values()) {
      jobs.add(byDefault(library, LAYOUTS.get((shift + library.ordinal()) % LAYOUTS.size())));
      tuned.addAll(tuned(library));
    }
    Collections.shuffle(jobs, random);
    jobs.subList(3, jobs.size()).clear();
    jobs.add(tuned.get(random.nextInt(tuned.size())));
    return jobs.stream().map(this::thinned).toList();
  }

  private OracleJob thinned(OracleJob job) {
    return job.with(job.cases().stream().filter(_ -> random.nextInt(SAMPLED) == 0).toList());
  }

  private OracleJob byDefault(MpiLibrary library, HostLayout layout) {
    CollectiveCases collectives = new CollectiveCases(random.nextLong(), layout.ranks(), false);
    OneSidedCases oneSided = new OneSidedCases(random.nextLong(), layout.ranks());
    List<Case> cases = new ArrayList<>();
    for (int round = 0; round < COLLECTIVE_ROUNDS; round++) {
      cases.addAll(collectives.everyForm());
    }
    cases.addAll(collectives.everyRoot());
    cases.addAll(collectives.everyOperation());
    cases.addAll(oneSided.everyForm());
    cases.addAll(oneSided.everyOperation());
    cases.addAll(oneSided.everyAtomic());
    cases.addAll(oneSided.everyShortTail());
    cases.addAll(oneSided.everyLongPair());
    cases.addAll(new FileCases(random.nextLong(), layout.ranks()).everyForm());
    return new OracleJob(library, layout, "default", "", false, cases);
  }

  private List<OracleJob> tuned(MpiLibrary library) {
    TuningFiles files = new TuningFiles(library);
    List<OracleJob> jobs = new ArrayList<>();
    int shift = random.nextInt(1000);
    for (int turn = 0; turn < files.turns(); turn++) {
      for (boolean promised : List.of(false, true)) {
        int variant = shift + turn + (promised ? 2 : 0);
        jobs.add(tuned(library, variant, "uniform" + turn, files.uniform(turn, variant), promised));
        // A file has three bands, so every third turn reaches every algorithm.
        if (files.hasBands() && turn % 3 == 0) {
          jobs.add(
              tuned(
                  library,
                  variant + 1,
                  "banded" + turn,
                  files.banded(turn, variant + 1),
                  promised));
        }
      }
    }
    return jobs;
  }

  private OracleJob tuned(
      MpiLibrary library, int variant, String subject, String tuning, boolean promised) {
    HostLayout layout = LAYOUTS.get(variant % LAYOUTS.size());
    CollectiveCases draws = new CollectiveCases(random.nextLong(), layout.ranks(), promised);
    List<Case> cases = new ArrayList<>();
    for (TunedCollective collective : TunedCollective.values()) {
      CollectiveCall call = CollectiveCall.valueOf(collective.name());
      int wanted = call == CollectiveCall.BARRIER ? layout.ranks() + 2 : TUNED_CASES;
      Stream.generate(() -> draws.tunedForms(call))
          .flatMap(List::stream)
          .limit(wanted)
          .forEach(cases::add);
    }
    return new OracleJob(library, layout, subject, tuning, promised, cases);
  }
}
