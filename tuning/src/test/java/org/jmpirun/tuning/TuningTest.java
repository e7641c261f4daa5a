package org.jmpirun.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import org.jmpirun.base.Installation;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.cpu.CpuIdentity;
import org.jmpirun.tuning.safety.Assumption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningTest {
  private static final Installation HOME = Installation.current();
  private static final CpuIdentity SKYLAKE = new CpuIdentity("GenuineIntel", 6, 85, 4, "");
  private static final CpuIdentity ICE_LAKE = new CpuIdentity("GenuineIntel", 6, 106, 6, "");

  @TempDir Path folder;
  private Family family = Family.OPEN_MPI;
  private Optional<String> namedFile = Optional.empty();
  private boolean disabled;
  private boolean libraryKnown = true;
  private Set<Assumption> promised = Set.of();

  @Test
  void skylakeAt56FallsBackAndSaysWhatThatCosts() {
    assertThat(report(decide(SKYLAKE, 56), 1))
        .containsExactly(
            "Platform: skx",
            "File \"" + HOME.etc() + "/tuning_skx_shm-ofi_mlx_56.dat\" not found",
            "File \"" + HOME.etc() + "/tuning_skx_shm-ofi_mlx.dat\" not found",
            "Load tuning file: \"" + HOME.etc() + "/tuning_skx_shm-ofi.dat\"",
            "This fallback changes neither correctness nor the use of InfiniBand; collectives may"
                + " be slower. To measure: jmpitune");
  }

  @Test
  void iceLakeAt100FindsAnExactFile() {
    Tuning tuning = decide(ICE_LAKE, 100);
    assertThat(tuning.file()).contains(HOME.etc().resolve("tuning_icx_shm-ofi_mlx_100.dat"));
    assertThat(report(tuning, 1)).hasSize(3).last().asString().contains("library's defaults do");
    assertThat(tuning.lookup().allNotFound()).hasSize(2 * 9);
  }

  @Test
  void anyFileInAnEarlierFolderBeatsAnExactOneInALater() throws IOException {
    Path users = write("jmpirun/tuning_skx_shm-ofi.dat", "");
    assertThat(decide(ICE_LAKE, 100).file()).contains(users);
    Path sites = write("site/tuning_generic_shm-ofi.dat", "");
    Tuning tuning = decide(ICE_LAKE, 100);
    assertThat(tuning.file()).contains(sites);
    assertThat(tuning.lookup().notFound())
        .hasSize(8)
        .allMatch(p -> p.startsWith(sites.getParent()));
  }

  @Test
  void filesForOtherLibrariesArePassedOverInASearchAndRefusedByName() throws IOException {
    Path mpich = write("site/tuning_skx_shm-ofi_mlx_56.dat", "library = mpich");
    Path binary = writeCompressed("site/tuning_skx_shm-ofi_mlx.dat");
    Path usable = write("site/tuning_skx_shm-ofi.dat", "library = openmpi");
    Tuning tuning = decide(SKYLAKE, 56);
    assertThat(tuning.file()).contains(usable);
    assertThat(tuning.lookup().passedOver()).hasSize(2);
    namedFile = Optional.of(mpich.toString());
    assertThatThrownBy(() -> decide(SKYLAKE, 56)).hasMessageContaining("for MPICH, not Open MPI");
    namedFile = Optional.of(binary.toString());
    assertThatThrownBy(() -> decide(SKYLAKE, 56)).hasMessageContaining("only Intel MPI reads");
  }

  @Test
  void eachLibraryFindsItsOwnFileBeforeTheSharedOne() throws IOException {
    Path shared = write("site/tuning_skx_shm-ofi_mlx_56.dat", "");
    Path own = write("site/tuning_skx_shm-ofi_mlx_56.openmpi4.dat", "");
    write("site/tuning_skx_shm-ofi_mlx_56.mpich5.dat", "");
    Tuning tuning = decide(SKYLAKE, 56);
    assertThat(tuning.file()).contains(own);
    assertThat(report(tuning, 1)).noneMatch(line -> line.matches(".*(not found|fallback).*"));
    family = Family.MPICH;
    assertThat(decide(SKYLAKE, 56).file()).contains(shared);
  }

  /** The job has 4 ranks, and the shipped file for Skylake sets 9K for 2 to 8. */
  @ParameterizedTest
  @CsvSource({
    "2 ranks on a (skx), 2, 9216",
    "8 ranks on a (skx), 6-11, 9216",
    "4 ranks on a (skx), 3-5, 17408",
    "2 ranks on a (skx), 3-5, 17408",
    "4 ranks on a (skx), 2,",
    "'Picked by the time of a program, 2 ranks on a (skx)', 2, 9216",
    "My own choice, 2,"
  })
  void theShippedTuningServesTheSizesThatAnOldSearchLeftOut(
      String searched, String ranks, String limit) throws IOException {
    Path old =
        write(
            "jmpirun/tuning_skx_shm-ofi.dat",
            """
            origin = measured
            description = "%s, Open MPI 4.1.4, shared memory, 2026-12-25"
            library = openmpi
            [openmpi]
            ranks = %s
            btl_vader_eager_limit = 17K
            """
                .formatted(searched, ranks));

    Tuning tuning = decide(SKYLAKE, 56);

    assertThat(tuning.file()).contains(old);
    assertThat(tuning.variables("/job").get("OMPI_MCA_btl_vader_eager_limit")).isEqualTo(limit);
    namedFile = Optional.of(old.toString());
    assertThat(decide(SKYLAKE, 56).variables("/job").values()).doesNotContain("9216");
  }

  @Test
  void emeraldRapidsKeepsTheEagerLimitThatIceLakeRaises() {
    CpuIdentity emeraldRapids = new CpuIdentity("GenuineIntel", 6, 207, 2, "");
    String limit = "OMPI_MCA_btl_vader_eager_limit";
    assertThat(decide(ICE_LAKE, 56).variables("/job")).containsKey(limit);
    assertThat(decide(emeraldRapids, 56).variables("/job")).doesNotContainKey(limit);
  }

  @Test
  void anUntriedIntelFileIsPassedOnButNotCalledLoadedAndACutOneIsRefused() throws IOException {
    family = Family.INTEL;
    Path binary = writeCompressed("intel.dat");
    namedFile = Optional.of(binary.toString());
    CpuIdentity otherCpu = new CpuIdentity("NotThisMachines", 1, 1, 1, "");
    Tuning tuning = decide(otherCpu, 56);
    assertThat(tuning.sentFiles()).containsValue(binary.toString());
    assertThat(tuning.variables("/job")).containsKey("I_MPI_TUNING_BIN");
    assertThat(report(decide(otherCpu, 56), 1).getLast())
        .startsWith("Pass tuning file")
        .contains("not be tried");
    Files.write(binary, Arrays.copyOf(Files.readAllBytes(binary), 6));
    assertThatThrownBy(() -> decide(otherCpu, 56)).hasMessageContaining("truncated");
  }

  @Test
  void aFilesOwnAssumptionTurnsNothingOnAndOneNoticeNamesThePromises() throws IOException {
    Path file =
        write(
            "f",
            """
            assume_commutative = true
            [allreduce]
            rule = * * ring
            [bcast]
            rule = * 1K- scatter_ring
            rule = * * binomial
            [scatter]
            rule = * 0-1K binomial
            """);
    namedFile = Optional.of(file.toString());
    Tuning tuning = decide(SKYLAKE, 56);
    assertThat(tuning.translation().inForce()).containsExactly("[bcast] * * binomial");
    assertThat(tuning.variables("/job")).doesNotContainKey("JMPIRUN_ASSUME_COMMUTATIVE");
    assertThat(tuning.notices())
        .singleElement()
        .asString()
        .contains(file + ": left out 3 rules", "--assume commutative,like-datatypes turns on 2");
    assertThat(report(tuning, 1)).filteredOn(line -> line.startsWith("Left out")).hasSize(3);
  }

  @Test
  void anUnsafeTransportSettingIsLeftOutWithANotice() throws IOException {
    family = Family.MPICH;
    String settings = "[mpich]\nch4_shm_posix_iqueue_cell_size = 32K\nch4_cma_enable = 1";
    namedFile = Optional.of(write("f", settings).toString());
    Tuning tuning = decide(SKYLAKE, 56);
    assertThat(tuning.variables("/job"))
        .containsKey("MPIR_CVAR_CH4_CMA_ENABLE")
        .doesNotContainKey("MPIR_CVAR_CH4_SHM_POSIX_IQUEUE_CELL_SIZE");
    assertThat(tuning.notices()).singleElement().asString().contains("iqueue_cell_size");
  }

  @Test
  void aPromiseThatNoRuleNeedsLeavesJavaRanksFree() throws IOException {
    namedFile = Optional.of(write("f", "[allreduce]\nrule = * * linear").toString());
    promised = Set.of(Assumption.COMMUTATIVE);
    assertThat(decide(SKYLAKE, 56).variables("/job"))
        .doesNotContainKey("JMPIRUN_ASSUME_COMMUTATIVE");
  }

  @Test
  void aPromiseTurnsARuleOnAndJavaRanksAreTold() throws IOException {
    Path file = write("f", "[allreduce]\nrule = * * ring");
    namedFile = Optional.of(file.toString());
    promised = Set.of(Assumption.COMMUTATIVE);
    Tuning tuning = decide(SKYLAKE, 56);
    assertThat(tuning.notices()).isEmpty();
    assertThat(tuning.writtenFiles()).containsOnlyKeys("tuned.rules");
    assertThat(tuning.variables("/job"))
        .containsEntry("OMPI_MCA_coll_tuned_dynamic_rules_filename", "/job/tuned.rules")
        .containsEntry("JMPIRUN_ASSUME_COMMUTATIVE", file.toString());
    assertThat(report(tuning, 10)).contains("Tuning in force: [allreduce] * * ring");
  }

  @Test
  void noTuningBeatsEvenAMissingFile() {
    namedFile = Optional.of("/no/such.dat");
    assertThatThrownBy(() -> decide(SKYLAKE, 56)).hasMessageContaining("no such file");
    disabled = true;
    Tuning tuning = decide(SKYLAKE, 56);
    assertThat(tuning.translation().inForce()).isEmpty();
    assertThat(tuning.variables("/job")).containsKey("OMPI_MCA_op_avx_support");
    assertThat(report(tuning, 10))
        .contains(
            "Ranks get OMPI_MCA_op_avx_support=279: in Open MPI 4, op/avx saturates sums of 8- and"
                + " 16-bit integers, which must wrap");
    assertThat(report(tuning, 1).getLast())
        .isEqualTo("Tuning is off: the library's defaults apply");
  }

  @Test
  void anUnknownLibraryGetsTheCuresOfAllAndKeepsTheLikeliestOnesTuning() {
    Map<String, String> known = decide(SKYLAKE, 56).variables("/job");
    assertThat(known.keySet()).allMatch(name -> name.startsWith("OMPI_MCA_"));
    libraryKnown = false;
    Map<String, String> unknown = decide(SKYLAKE, 56).variables("/job");
    assertThat(unknown)
        .containsAllEntriesOf(known)
        .containsEntry("MPI_UCX_RCACHE_ENABLE", "try")
        .containsKey("I_MPI_ADJUST_GATHER");
    for (LibraryFault fault : LibraryFault.values()) {
      assertThat(unknown.entrySet()).as("%s", fault).containsAll(fault.settings().entrySet());
    }
    family = Family.MPICH;
    assertThat(decide(SKYLAKE, 56).writtenFiles()).containsKey("tuned.rules");
  }

  private Tuning decide(CpuIdentity cpu, int gigabits) {
    Path site = folder.resolve("site");
    assertThat(site.toFile().mkdirs() || Files.isDirectory(site)).isTrue();
    TuningRequest request =
        TuningRequest.of(
            namedFile,
            List.of(site + ":"),
            Optional.empty(),
            disabled,
            Map.of("XDG_CONFIG_HOME", folder.toString()),
            HOME);
    TuningJob job =
        new TuningJob(
            Optional.of(new MpiInstallation(family, "4.1", "", "", List.of(), Map.of(), List.of())),
            libraryKnown,
            Map.of("a", cpu, "b", cpu),
            4,
            "shm-ofi",
            Optional.of("mlx"),
            OptionalInt.of(gigabits),
            Optional.of("InfiniBand"),
            Map.of());
    return Tuning.decide(request.assuming(promised), job, new DiskStore(HOME));
  }

  private static List<String> report(Tuning tuning, int level) {
    return new TuningReport(tuning, "jmpitune").lines(level, false);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), "format = 1\n" + text);
  }

  private Path writeCompressed(String name) throws IOException {
    try (OutputStream out = new DeflaterOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      out.write(new byte[1000]);
    }
    return folder.resolve(name);
  }
}
