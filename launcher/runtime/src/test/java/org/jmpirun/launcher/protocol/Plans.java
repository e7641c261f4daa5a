package org.jmpirun.launcher.protocol;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.JobId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.JavaPlan;
import org.jmpirun.launcher.plan.ProcessOptions;
import org.jmpirun.launcher.plan.ProgramPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.plan.WireupPlan;
import org.jmpirun.launcher.recorder.Recording;

/** Plans for tests, whose ranks run a shell script with no wire-up. */
public final class Plans {
  private Plans() {}

  public static Order.Start start(RankMap world, int host) {
    return new Order.Start(
        JobId.create(),
        0,
        of(world, host, ""),
        "",
        Map.of(),
        List.of(),
        Optional.empty(),
        false,
        false,
        Recording.OFF);
  }

  public static HostPlan of(RankMap world, int host, String script) {
    return new HostPlan(
        host,
        world,
        List.of(
            new ProgramPlan(
                "/bin/sh", List.of("sh", "-c", script), "/", Map.of(), List.of(), world.size())),
        Arrays.stream(world.ranksByHost()[host])
            .mapToObj(rank -> new RankPlan(rank, 0, List.of(), "", Map.of()))
            .toList(),
        List.of(),
        Map.of(),
        Map.of(),
        Map.of(),
        new WireupPlan(List.of(), false, false, false, world.size()),
        new JavaPlan("java", List.of(), List.of(), Optional.empty(), List.of()),
        ProcessOptions.NONE);
  }
}
