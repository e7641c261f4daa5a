package org.jmpirun.launcher.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.placement.Job;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopologySurveyorTest {
  @TempDir Path root;

  @Test
  void theLiveHostIsTheSameFromHwlocAndFromTheCache() {
    Map<String, String> environment = Map.of("XDG_CACHE_HOME", root.toString());
    Topology cold = TopologySurveyor.survey(Sysroot.LIVE, environment);

    assertThat(cold.detailed()).isTrue();
    assertThat(cold.allowedCpus().size())
        .isGreaterThanOrEqualTo(Runtime.getRuntime().availableProcessors());
    assertThat(root.resolve("jmpirun")).isNotEmptyDirectory();
    assertThat(TopologySurveyor.survey(Sysroot.LIVE, environment)).isEqualTo(cold);
  }

  @Test
  void theCacheLastsUntilARebootOrDamage() throws IOException {
    write("proc/sys/kernel/hostname", "a");
    write("proc/sys/kernel/random/boot_id", "1");
    List<Cpu> before = Job.SMT.cpus();
    List<Cpu> after = Job.TWO_SOCKETS.cpus();

    assertThat(cached(before)).isEqualTo(before);
    assertThat(cached(after)).isEqualTo(before);
    write("proc/sys/kernel/random/boot_id", "2");
    assertThat(cached(after)).isEqualTo(after);
    write("cache/topology-a", "damaged");
    assertThat(cached(before)).isEqualTo(before);
  }

  @Test
  void aSavedSysfsIsReadWithItsCpuset() throws IOException {
    write("sys/devices/system/cpu/online", "0-3");
    for (int cpu = 0; cpu < 4; cpu++) {
      String folder = "sys/devices/system/cpu/cpu" + cpu + "/topology/";
      write(folder + "core_id", "" + cpu % 2);
      write(folder + "physical_package_id", "0");
      write(folder + "thread_siblings", cpu % 2 == 0 ? "5" : "a");
      write(folder + "core_siblings", "f");
    }
    write("proc/self/status", "Name:\tjava\nCpus_allowed_list:\t0,2-63");

    Topology topology = saved();

    assertThat(topology.cpus()).extracting(Cpu::number).containsExactly(0, 2, 1, 3);
    assertThat(topology.allowedCpus()).containsExactly(0, 2, 3);
    assertThat(topology.allowedCores()).isEqualTo(2);
  }

  @Test
  void savedXmlWithHighBandwidthMemoryGivesEachCpuItsNarrowestNode() throws Exception {
    String xml = root.resolve("topology.xml").toString();
    String machine = "package:1 [numa] group:2 [numa] core:2 pu:1";
    assertThat(new ProcessBuilder("lstopo-no-graphics", "-i", machine, xml).start().waitFor())
        .isZero();

    assertThat(TopologyLevel.NUMA.group(saved().cpus())).hasSize(2);
  }

  @Test
  void brokenXmlIsRefused() throws IOException {
    write("topology.xml", "<nonsense/>");

    assertThatThrownBy(this::saved).hasMessageContainingAll("topology.xml", "lstopo");
  }

  @Test
  void whatASavedCopyLacksIsUnknown() throws IOException {
    assertThat(saved()).isEqualTo(new Topology(List.of(), List.of(), false));

    write("sys/devices/system/cpu/online", "0-5");
    assertThat(saved().allowedCores()).isEqualTo(6);
    assertThat(saved().detailed()).isFalse();
  }

  private List<Cpu> cached(List<Cpu> discovered) {
    return new TopologyCache(root.resolve("cache"), new Sysroot(root)).get(() -> discovered);
  }

  private Topology saved() {
    return TopologySurveyor.survey(new Sysroot(root), Map.of());
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }
}
