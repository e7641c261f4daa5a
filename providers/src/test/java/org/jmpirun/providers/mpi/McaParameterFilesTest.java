package org.jmpirun.providers.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McaParameterFilesTest {
  private static final String DEBIAN =
      "mtl = ^ofi\nbtl = ^uct,openib,ofi\npml = ^ucx\nosc = ^ucx,pt2pt\n";

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void variablesBeatTheUsersFileWhichBeatsTheSites() throws IOException {
    Path site = write("mpi/etc/openmpi-mca-params.conf", "a = site\nb = site\nc = site\n");
    Path user = write(".openmpi/mca-params.conf", "b = first\nb = user\nc = user\nd = user\n");
    Path override = write("mpi/etc/openmpi-mca-params-override.conf", "d = forced\n");
    environment.put("OMPI_MCA_c", "variable");
    assertThat(read(Family.OPEN_MPI).values())
        .containsExactly(
            new McaParameter("a", "site", site.toString(), false),
            new McaParameter("b", "user", user.toString(), false),
            new McaParameter("d", "forced", override.toString(), false));
    assertThat(read(Family.MPICH)).isEmpty();
  }

  @Test
  void aVariableNamesOtherFilesOrNone() throws IOException {
    write(".openmpi/mca-params.conf", "a = 1\n");
    environment.put("OMPI_MCA_mca_base_param_files", write("x", "b = 1\n") + ",/absent");
    assertThat(read(Family.OPEN_MPI)).containsOnlyKeys("b");
    environment.put("OMPI_MCA_mca_base_param_files", "none");
    assertThat(read(Family.OPEN_MPI)).isEmpty();
  }

  @Test
  void debiansLinesCountOnceTheSiteHasChangedOne() throws IOException {
    write("mpi/etc/openmpi-mca-params.conf", DEBIAN + "a = 1\n");
    assertThat(read(Family.OPEN_MPI)).containsOnlyKeys("a");
    write("mpi/etc/openmpi-mca-params.conf", DEBIAN + "btl = self,tcp\n");
    assertThat(read(Family.OPEN_MPI)).containsOnlyKeys("btl", "mtl", "osc", "pml");
  }

  @Test
  void variablesForRanksStayOutOfWhatIsReported() throws IOException {
    write(".openmpi/mca-params.conf", "a = 1\nmca_base_env_list = TOKEN=secret\n-x KEY=secret\n");
    assertThat(read(Family.OPEN_MPI)).containsOnlyKeys("a");
  }

  @Test
  void aNameInCapitalsDrawsANotice() throws IOException {
    Path file = write("x", "btl = self\nOMPI_MCA_pml = ob1\n");
    List<String> notices = new ArrayList<>();
    McaParameterFiles.defaults(
        Optional.empty(), Map.of("OMPI_MCA_mca_base_param_files", file.toString()), notices::add);
    assertThat(notices)
        .singleElement()
        .asString()
        .startsWith(file + ", line 2: Open MPI has no parameter OMPI_MCA_pml.");
  }

  @Property(tries = 50)
  void blanksCommentsAndLineEndsMakeNoDifference(
      @ForAll @Chars({' ', '\t'}) @StringLength(max = 3) String gap,
      @ForAll boolean crlf,
      @ForAll boolean bom)
      throws IOException {
    Path file = Files.createTempFile("mca", "");
    try {
      String text = "_# pml = ob1\n\n_// mtl = ofi\n_btl_=_self,tcp_\n".replace("_", gap);
      Files.writeString(file, (bom ? "\uFEFF" : "") + (crlf ? text.replace("\n", "\r\n") : text));
      assertThat(
              McaParameterFiles.read(
                      Optional.empty(), Map.of("OMPI_MCA_mca_base_param_files", file.toString()))
                  .values())
          .containsExactly(new McaParameter("btl", "self,tcp", file.toString(), crlf));
    } finally {
      Files.delete(file);
    }
  }

  private Map<String, McaParameter> read(Family family) {
    environment.put("HOME", folder.toString());
    String home = folder.resolve("mpi").toString();
    return McaParameterFiles.read(
        Optional.of(new MpiInstallation(family, "5.0", home, "", List.of(), Map.of(), List.of())),
        environment);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
