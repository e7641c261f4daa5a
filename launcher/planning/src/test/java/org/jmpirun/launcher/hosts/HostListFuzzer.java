package org.jmpirun.launcher.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.scheduler.Allocations;

/** Any text, as any kind of host list, gives harmless names or a refusal. */
public final class HostListFuzzer {
  private static final ThisHost HEAD = new ThisHost("head");

  private HostListFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    String[] lines = (text + "\n").split("\n", -1);
    check(
        () ->
            HostFile.parse(
                    text, "file", HEAD, new RelativeHosts(List.of(Host.named("a")), "a", HEAD))
                .hosts());
    check(() -> hosts(new HostOptions(List.of(text), List.of(), Optional.empty()), Map.of()));
    check(() -> hosts(HostOptions.NONE, Map.of("LSB_MCPU_HOSTS", text)));
    Map<String, String> slurm =
        Map.of("SLURM_JOB_NODELIST", lines[0], "SLURM_TASKS_PER_NODE", lines[1]);
    check(() -> hosts(HostOptions.NONE, slurm));
  }

  private static List<Host> hosts(HostOptions options, Map<String, String> environment) {
    return new Allocations(environment, HEAD).resolve(options).hosts();
  }

  private static void check(Supplier<List<Host>> reader) {
    try {
      List<Host> hosts = reader.get();
      assertThat(hosts).hasSizeBetween(1, Limits.MAX_HOSTS);
      assertThat(hosts.getLast().name()).matches("[\\w:][\\w:.-]*");
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).hasLineCount(1);
    }
  }
}
