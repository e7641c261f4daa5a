package org.jmpirun.launcher.wireup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.RankPlan;
import org.junit.jupiter.api.Test;

class LargeWorldTest {
  private static final String ASYNC = "OMPI_MCA_pmix_base_async_modex";
  private static final String COLLECT = "OMPI_MCA_pmix_base_collect_data";

  @Test
  void onlyALargeWorldFetchesOnDemand() {
    assertThat(variables(64, Map.of())).doesNotContainKeys(ASYNC, COLLECT);
    assertThat(variables(65, Map.of())).containsEntry(ASYNC, "1").containsEntry(COLLECT, "0");
  }

  @Test
  void theUsersChoiceStands() {
    assertThat(variables(65, Map.of(ASYNC, "0")))
        .containsEntry(ASYNC, "0")
        .doesNotContainKey(COLLECT);
  }

  @Test
  void aLargeWorldDescribesOnlyThisHostsRanksAndSoReordersNoGraphs() {
    assertThat(describedRanks(64)).isEqualTo(64 * 64);
    assertThat(variables(64, Map.of())).doesNotContainKey("OMPI_MCA_topo");
    assertThat(describedRanks(65)).isEqualTo(64);
    assertThat(variables(65, Map.of())).containsEntry("OMPI_MCA_topo", "^treematch");
  }

  private static long describedRanks(int hosts) {
    return PmixWorldInfo.of(world(hosts), new Namespaces("secret"), "n0", Path.of("/a/b")).stream()
        .filter(info -> info.key().equals("pmix.pdata"))
        .count();
  }

  private static Map<String, String> variables(int hosts, Map<String, String> given) {
    Map<String, String> environment = new HashMap<>(given);
    RankVariables.putForOpenMpi(world(hosts), 0, environment);
    return environment;
  }

  /** As the first of these hosts of 64 ranks sees it. */
  private static HostWorld world(int hosts) {
    List<String> names = IntStream.range(0, hosts).mapToObj(host -> "n" + host).toList();
    World layout = new World(new RankMap(names, List.of(new RankMap.Block(0, hosts, 64))));
    var programs = List.of(new HostWorld.Program(List.of("app"), "/", 0, hosts * 64));
    List<RankPlan> ranks =
        IntStream.range(0, 64).mapToObj(r -> new RankPlan(r, 0, List.of(), "", Map.of())).toList();
    return new HostWorld(0, layout, 0, programs, ranks, 0, 1, false, Optional.empty());
  }
}
