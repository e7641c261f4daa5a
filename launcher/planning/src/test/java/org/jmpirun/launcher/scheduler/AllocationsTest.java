package org.jmpirun.launcher.scheduler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.hosts.ThisHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationsTest {
  private final Map<String, String> environment = new HashMap<>();
  @TempDir Path folder;

  @Test
  void theDefaultIsThisHost() {
    assertThat(listing(HostOptions.NONE)).containsExactly("head -");
  }

  @Test
  void aBareNameHasASlotPerCoreUnlessRepeated() {
    assertThat(listing(hosts("a,b:4,c,n[1,3],c")))
        .containsExactly("a -", "b 4", "c 2", "n1 -", "n3 -");
  }

  @Test
  void dashHGivesASlotPerMention() {
    assertThat(listing(new HostOptions(List.of(), List.of("a,a,b", "c:*"), Optional.empty())))
        .containsExactly("a 2", "b 1", "c -");
  }

  @Test
  void aListChoosesFromAHostFile() throws IOException {
    Path file = write("\uFEFFa:2\r\nb:3\r\nc:4\r\n");
    assertThat(listing(new HostOptions(List.of("c,a:1"), List.of(), Optional.of(file))))
        .containsExactly("c 4", "a 1");
  }

  @Test
  void lsfsSourcesAreTriedInOrder() throws IOException {
    environment.put("LSB_HOSTS", "d d");
    assertThat(listing(HostOptions.NONE)).containsExactly("d 2");
    environment.put("LSB_MCPU_HOSTS", "a 42 b 40 a 2 ");
    environment.put("LSB_DJOB_HOSTFILE", folder.resolve("absent").toString());
    setFile("LSB_DJOB_RANKFILE", "");
    assertThat(listing(HostOptions.NONE)).containsExactly("a 44", "b 40");
    assertThat(resolve(HostOptions.NONE).source()).isEqualTo("LSB_MCPU_HOSTS");
    setFile("LSB_DJOB_HOSTFILE", "c\nc\ne\n");
    assertThat(listing(HostOptions.NONE)).containsExactly("c 2", "e 1");
    assertThat(resolve(HostOptions.NONE).rankOrder()).isEmpty();
    setFile("LSB_DJOB_RANKFILE", "x\ny\nx\n");
    assertThat(listing(HostOptions.NONE)).containsExactly("x 2", "y 1");
    assertThat(resolve(HostOptions.NONE).rankOrder()).containsExactly(0, 1, 0);
  }

  @Test
  void aVariableWithNoSlotsIsQuotedOnOneLine() {
    environment.put("LSB_MCPU_HOSTS", " 2aq\n0");
    assertThatThrownBy(() -> resolve(HostOptions.NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("LSB_MCPU_HOSTS \" 2aq<U+000A>0\" gives no host a slot");
  }

  @Test
  void onlyCsmsLaunchNodeIsDropped() throws IOException {
    environment.put("LSB_MCPU_HOSTS", "batch1 1 a 42 b 42 ");
    assertThat(listing(HostOptions.NONE)).containsExactly("batch1 1", "a 42", "b 42");
    environment.put("CSM_ALLOCATION_ID", "1");
    assertThat(listing(HostOptions.NONE)).containsExactly("a 42", "b 42");
    setFile("LSB_DJOB_RANKFILE", "batch1\na\nb\na\n");
    assertThat(resolve(HostOptions.NONE).rankOrder()).containsExactly(0, 1, 0);
  }

  @Test
  void theAffinityFileAddsCpusOnly() throws IOException {
    environment.put("LSB_MCPU_HOSTS", "a 2 b 1");
    environment.put("LSB_AFFINITY_HOSTFILE", folder.resolve("on another host").toString());
    assertThat(listing(HostOptions.NONE)).containsExactly("a 2", "b 1");
    setFile("LSB_AFFINITY_HOSTFILE", "");
    assertThat(resolve(HostOptions.NONE).hosts()).allMatch(host -> host.taskCpus().isEmpty());
    setFile("LSB_AFFINITY_HOSTFILE", "a 0,1 0 2\na.site 2,3 1 2\n");
    assertThat(resolve(HostOptions.NONE).hosts())
        .extracting(Host::taskCpus)
        .containsExactly(List.of(List.of(0, 1), List.of(2, 3)), List.of());
  }

  @Test
  void slurmsListsAreExpanded() {
    environment.put("SLURM_JOB_NODELIST", "n[09-10],gpu1");
    assertThat(listing(HostOptions.NONE)).containsExactly("n09 -", "n10 -", "gpu1 -");
    environment.put("SLURM_TASKS_PER_NODE", "2(x2),1");
    environment.put("SLURM_CPUS_PER_TASK", "4");
    assertThat(listing(HostOptions.NONE)).containsExactly("n09 2", "n10 2", "gpu1 1");
    assertThat(resolve(HostOptions.NONE).cpusPerTask()).hasValue(4);
  }

  @Test
  void aSlurmStepsShellStillGetsTheWholeJob() {
    environment.put("SLURM_JOB_NODELIST", "n[1-2]");
    environment.put("SLURM_TASKS_PER_NODE", "1");
    assertThatThrownBy(() -> resolve(HostOptions.NONE)).hasMessageContaining("counts for 1 nodes");
    environment.put("SLURM_JOB_CPUS_PER_NODE", "8(x2)");
    environment.put("SLURM_CPUS_PER_TASK", "2");
    assertThat(listing(HostOptions.NONE)).containsExactly("n1 4", "n2 4");
  }

  @Test
  void gridEngineAndPbsFilesAreRead() throws IOException {
    setFile("PE_HOSTFILE", "a 4 all.q@a UNDEFINED\nb 2 all.q@b <NULL>\n");
    assertThat(listing(HostOptions.NONE)).containsExactly("a 4", "b 2");
    assertThat(resolve(HostOptions.NONE).scheduler()).containsInstanceOf(GridEngine.class);
    setFile("PBS_NODEFILE", "a\na\nb\n");
    assertThat(listing(HostOptions.NONE)).containsExactly("a 2", "b 1");
  }

  @Test
  void pbsIsFoundByAConfigurationThatIsNotUtf8() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("pbs.conf"), "# Zürich\r\nPBS_EXEC=/opt/pbs\r\n", ISO_8859_1);
    assertThat(
            new Pbs().programFolder(Map.of("PBS_NODEFILE", "x", "PBS_CONF_FILE", file.toString())))
        .hasValue("/opt/pbs/bin");
  }

  @Test
  void hostsNamedInsideAnAllocationGetItsSlots() {
    environment.put("LSB_MCPU_HOSTS", "head 8 a 4 b 2");
    HostOptions options = hosts("b.site,a:1,localhost,other");
    assertThat(listing(options)).containsExactly("b.site 2", "a 1", "localhost 8", "other -");
    assertThat(resolve(options).scheduler()).containsInstanceOf(Lsf.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LSB_MCPU_HOSTS     | a 4 b        | nothing follows "b"
          LSB_MCPU_HOSTS     | a b          | "b" is not a slot count
          LSB_HOSTS          | a -x         | "-x" is not a host name
          LSB_DJOB_HOSTFILE  | /nonexistent | unreadable or empty
          PBS_NODEFILE       | /nonexistent | no such file
          SLURM_JOB_NODELIST | n[1-         | closing bracket
          SLURM_JOB_NODELIST | n[1-200000]  | 100,000 hosts
          """)
  void aBadVariableIsNamed(String variable, String value, String fault) {
    environment.put(variable, value);
    assertThatThrownBy(() -> resolve(HostOptions.NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(variable, fault);
  }

  private static HostOptions hosts(String list) {
    return new HostOptions(List.of(list), List.of(), Optional.empty());
  }

  private void setFile(String variable, String text) throws IOException {
    environment.put(variable, write(text).toString());
  }

  private Path write(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "hosts", ""), text);
  }

  private Allocation resolve(HostOptions options) {
    return new Allocations(environment, new ThisHost("head")).resolve(options);
  }

  private List<String> listing(HostOptions options) {
    return Allocations.listing(resolve(options));
  }
}
