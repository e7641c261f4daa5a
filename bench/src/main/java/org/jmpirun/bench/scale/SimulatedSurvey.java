package org.jmpirun.bench.scale;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.HostSurveyor;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.topology.Topology;

/** This machine's survey, with the processors of a cluster's host. */
final class SimulatedSurvey {
  private static final int CORES = 64;
  private static final int THREADS_PER_CORE = 2;
  private static final int CORES_PER_SOCKET = 32;

  private SimulatedSurvey() {}

  static HostSurvey of(SurveyRequest request) {
    List<Integer> numbers = IntStream.range(0, CORES * THREADS_PER_CORE).boxed().toList();
    return HostSurveyor.survey(request, Path.of("/tmp/simulated"))
        .withTopology(
            new Topology(numbers.stream().map(SimulatedSurvey::cpu).toList(), numbers, true));
  }

  private static Topology.Cpu cpu(int thread) {
    int core = thread / THREADS_PER_CORE;
    int socket = core / CORES_PER_SOCKET;
    return new Topology.Cpu(thread, thread, core, core, core, socket, socket, socket);
  }
}
