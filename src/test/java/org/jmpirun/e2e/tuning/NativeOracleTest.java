package org.jmpirun.e2e.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.tuning.OracleJob.HostLayout.CYCLIC;
import static org.jmpirun.e2e.tuning.OracleJob.HostLayout.EVEN;
import static org.jmpirun.e2e.tuning.OracleJob.HostLayout.ONE_HOST;
import static org.jmpirun.e2e.tuning.OracleJob.HostLayout.SIXTEEN;
import static org.jmpirun.e2e.tuning.OracleJob.HostLayout.UNEVEN;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.jmpirun.e2e.support.Alone;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.tuning.OracleFiles.OracleFile;
import org.jmpirun.e2e.tuning.OracleJob.HostLayout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the C oracle on five libraries and four layouts of hosts, under the defaults and under every
 * algorithm that a tuning file can name.
 *
 * <p>The defaults run every case on every layout. Each algorithm runs for all sizes on every
 * layout, and in bands of sizes on layouts that take turns, each time with another quarter of the
 * cases. CI runs a sample. The system property {@code jmpirun.oracle.jobs} is a pattern for the
 * jobs' names, and {@code jmpirun.oracle.oneIn} thins each job's cases.
 */
@Alone
class NativeOracleTest {
  private static final int ONE_IN =
      Integer.getInteger("jmpirun.oracle.oneIn", Sample.WHOLE ? 1 : 16);
  private static final List<HostLayout> LAYOUTS = List.of(ONE_HOST, UNEVEN, CYCLIC, EVEN);
  private static final String LARGE_BCAST = "only=bcast bytes=1048584 without=subcommunicators";

  /** Library, layout, a variable that undoes a protection, and the cases that then go wrong. */
  private static final String BYPASSES =
      """
      OPEN_MPI_4 ONE_HOST OMPI_MCA_coll_tuned_allreduce_algorithm=4 only=allreduce bytes=1020 without=derived
      MPICH_4 ONE_HOST MPIR_CVAR_REDUCE_DEVICE_COLLECTIVE=1 only=reduce bytes=16380 without=derived
      INTEL UNEVEN I_MPI_ADJUST_REDUCE=4 only=reduce bytes=12 without=derived
      OPEN_MPI_5 ONE_HOST OMPI_MCA_coll_tuned_allgather_algorithm=7 only=allgather bytes=12,28 without=derived
      OPEN_MPI_4 ONE_HOST OMPI_MCA_coll_tuned_bcast_algorithm=4 only=bcast bytes=1020
      OPEN_MPI_4 ONE_HOST OMPI_MCA_op_avx_support=63 only=allreduce bytes=1020 without=derived
      OPEN_MPI_4 ONE_HOST OMPI_MCA_coll_tuned_allgatherv_algorithm=0 only=allgatherv bytes=1020
      OPEN_MPI_4 SIXTEEN OMPI_MCA_coll_tuned_bcast_algorithm=0 only=bcast bytes=1048584 one-in=4
      OPEN_MPI_4 ONE_HOST OMPI_MCA_coll_tuned_allreduce_algorithm=0 only=allreduce bytes=4104,70008
      OPEN_MPI_4 SIXTEEN OMPI_MCA_coll_tuned_alltoall_algorithm=0 only=alltoall bytes=12,28
      OPEN_MPI_5 CYCLIC OMPI_MCA_coll_han_reduce_dynamic_global_communicator_module=6 only=reduce bytes=16380
      OPEN_MPI_5 CYCLIC OMPI_MCA_coll_han_use_bcast_algorithm=intra only=bcast bytes=70008
      OPEN_MPI_5 UNEVEN OMPI_MCA_coll_han_use_allreduce_algorithm=intra only=allreduce bytes=70008
      MPICH_4 ONE_HOST MPIR_CVAR_ENABLE_YAKSA_REDUCTION=1 only=allreduce bytes=28
      MPICH_5 ONE_HOST MPIR_CVAR_ALLGATHERV_PIPELINE_MSG_SIZE=32768 only=allgatherv bytes=70008
      MPICH_5 ONE_HOST MPIR_CVAR_REDUCE_POSIX_INTRA_ALGORITHM=auto only=reduce bytes=12,1020
      INTEL ONE_HOST I_MPI_COLL_INTRANODE=shm only=reduce bytes=12,1020
      INTEL UNEVEN I_MPI_ADJUST_GATHER_LIST=2 only=gather bytes=12,1020
      INTEL UNEVEN I_MPI_ADJUST_ALLGATHER=5 only=allgather bytes=1020
      """;

  /** The first few fail fast, on any CPU. */
  private static final int BYPASSES_IN_SAMPLE = 3;

  @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
  @MethodSource("jobs")
  void everyResultIsRight(OracleJob job) throws IOException {
    Result result = job.run();
    assertThat(result.out()).as("%s", result).containsPattern(OracleJob.ALL_RIGHT);
    assertThat(result.err()).as("complaints about a setting").doesNotContain("MCA", "MPI startup");
  }

  @ParameterizedTest(name = "{0}", allowZeroInvocations = true)
  @MethodSource("bypasses")
  void theOracleFindsAFaultWhoseProtectionIsBypassed(OracleJob job) throws IOException {
    Result result = job.run();
    assertThat(result.out())
        .as("%s", result)
        .contains("WRONG ")
        .doesNotContainPattern(OracleJob.ALL_RIGHT);
  }

  /** The sample holds, for each library, the defaults and one other file. */
  static List<OracleJob> jobs() {
    List<OracleJob> jobs = new ArrayList<>();
    Random random = new Random(Sample.SEED);
    for (int round = 0; round < (Sample.WHOLE ? LAYOUTS.size() : 1); round++) {
      for (MpiLibrary library : MpiLibrary.values()) {
        List<OracleJob> own = jobs(library, round);
        Collections.shuffle(own.subList(1, own.size()), random);
        jobs.addAll(Sample.WHOLE ? own : own.subList(0, 2));
      }
    }
    for (MpiLibrary library : Sample.WHOLE ? List.of(MpiLibrary.values()) : List.<MpiLibrary>of()) {
      jobs.add(job(library, SIXTEEN, OracleFile.DEFAULTS, "", LARGE_BCAST));
      jobs.add(
          job(library, SIXTEEN, OracleFile.DEFAULTS, "", "bytes=12,28 without=subcommunicators"));
    }
    // A long size gets few cases by default, and han cuts an allreduce of this one in two.
    for (HostLayout layout : Sample.WHOLE ? List.of(UNEVEN, CYCLIC, EVEN) : List.<HostLayout>of()) {
      jobs.add(
          job(
              MpiLibrary.OPEN_MPI_5,
              layout,
              OracleFile.DEFAULTS,
              "",
              "only=allreduce bytes=70008,300000"));
    }
    return wanted(jobs);
  }

  static List<OracleJob> bypasses() {
    List<OracleJob> jobs = new ArrayList<>();
    for (String line : BYPASSES.lines().toList()) {
      String[] fields = line.split(" ", 4);
      jobs.add(
          new OracleJob(
              MpiLibrary.valueOf(fields[0]),
              HostLayout.valueOf(fields[1]),
              OracleFile.DEFAULTS,
              "-x " + fields[2],
              fields[3]));
    }
    return wanted(Sample.WHOLE ? jobs : jobs.subList(0, BYPASSES_IN_SAMPLE));
  }

  /** The round's files once each, the defaults first, each on the next layout. */
  private static List<OracleJob> jobs(MpiLibrary library, int round) {
    OracleFiles all = new OracleFiles(library);
    List<OracleFile> files = new ArrayList<>(all.algorithms());
    files.addAll(round == 0 ? all.variations() : List.of());
    List<OracleJob> jobs = new ArrayList<>();
    long turn = round + library.ordinal() + Sample.SEED;
    for (OracleFile file : files) {
      HostLayout layout = LAYOUTS.get(Math.floorMod(turn++, LAYOUTS.size()));
      jobs.add(job(library, layout, file, "", ""));
      // A promise turns more of Open MPI's rules on, and the program then keeps it.
      if (library.isOpenMpi() && layout == ONE_HOST) {
        jobs.add(job(library, layout, file, "--assume commutative", "without=ordered,backward"));
      } else if (library.isOpenMpi() ? layout == CYCLIC : file == OracleFile.DEFAULTS) {
        jobs.add(job(library, layout, file, "--assume like-datatypes", "without=mixed"));
      }
    }
    return jobs;
  }

  private static OracleJob job(
      MpiLibrary library, HostLayout layout, OracleFile file, String options, String arguments) {
    long seed = 31 * Sample.SEED + (layout + " " + file).hashCode();
    int oneIn = Sample.WHOLE && file != OracleFile.DEFAULTS ? LAYOUTS.size() * ONE_IN : ONE_IN;
    String share = "seed=" + Math.abs(seed) + " one-in=" + oneIn + " " + file.only() + " ";
    return new OracleJob(library, layout, file, options, share + arguments);
  }

  private static List<OracleJob> wanted(List<OracleJob> jobs) {
    Pattern names = Pattern.compile(System.getProperty("jmpirun.oracle.jobs", ""));
    return jobs.stream().filter(job -> names.matcher(job.toString()).find()).toList();
  }
}
