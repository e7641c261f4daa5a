package org.jmpirun.tuning.search;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import org.jmpirun.tuning.measure.Budget;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Workload;

/** A machine whose true times are known, on which every job takes a second. */
final class SimulatedJobs implements Trials {
  final List<String> said = new ArrayList<>();
  final Budget budget;
  ToDoubleBiFunction<Candidate, Cell> truth = (_, _) -> 1;
  Predicate<Candidate> crashes = _ -> false;
  String interruptOn = "never";
  double scatter = 0.05;
  double cpuShare = 1;
  double shareOnFarCores;
  boolean onFarCores;
  int jobs;

  private final Random random;

  SimulatedJobs(long seed, int budgetSeconds) {
    random = new Random(seed);
    budget = new Budget(Duration.ofSeconds(budgetSeconds), () -> jobs * 1_000_000_000L);
  }

  static boolean uses(Candidate candidate, String algorithm, Cell cell) {
    return candidate.rules().stream()
        .anyMatch(
            rule ->
                rule.algorithm().equals(algorithm)
                    && rule.bytes().contains(cell.bytes())
                    && rule.collective().toString().equals(cell.operation()));
  }

  @Override
  public Outcome run(Candidate candidate, Workload workload) {
    jobs++;
    if (crashes.test(candidate)) {
      return new Outcome.Failure("crashed");
    }
    onFarCores = shareOnFarCores > 0 && random.nextDouble() < shareOnFarCores;
    double drift = noise(0.2);
    Map<Cell, Double> seconds = new HashMap<>();
    for (Cell cell : workload.cells()) {
      seconds.put(cell, truth.applyAsDouble(candidate, cell) * drift * noise(scatter));
    }
    return new Outcome.Timings(
        seconds, drift * noise(scatter / 2), cpuShare, onFarCores ? 5e-7 : 1e-7);
  }

  @Override
  public void say(String progress) {
    said.add(progress);
    if (progress.startsWith(interruptOn)) {
      budget.interrupt();
    }
  }

  private double noise(double width) {
    return Math.exp(width * random.nextGaussian());
  }
}
