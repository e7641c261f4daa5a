package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.MCA_PARAMETER;
import static org.jmpirun.launcher.options.ValueType.PATH;
import static org.jmpirun.launcher.options.ValueType.TEXT;
import static org.jmpirun.launcher.options.ValueType.VARIABLE;

import java.nio.file.Path;
import java.util.Locale;
import org.jmpirun.launcher.plan.JavaApi;

/** The options about the ranks' MPI library, variables and JVM. */
public final class LibraryOptions {
  public static final OptionGroup GROUP = new OptionGroup("MPI library, environment and JVM");
  public static final Option<String> MPI =
      GROUP
          .add("--mpi NAME|DIR", TEXT, "The MPI library: openmpi, mpich, intel or its folder.")
          .orVariable("JMPIRUN_MPI");
  public static final Option<String> PROVIDER =
      GROUP
          .add(
              "--provider LIST",
              TEXT,
              "auto, mlx, psm2, psm3, verbs, tcp or native. A list is an order of preference.")
          .orVariable("I_MPI_OFI_PROVIDER", "FI_PROVIDER");
  public static final Option<VariableAssignment> MCA =
      GROUP.add("--mca KEY VALUE", MCA_PARAMETER, "Set an Open MPI parameter.").repeatable();
  public static final Option<VariableAssignment> EXPORT =
      GROUP
          .add(
              "-x --genv NAME[=VALUE]",
              VARIABLE,
              "Set or forward a variable. -genv NAME VALUE works too.")
          .repeatable()
          .perProgram("--genv")
          .twoWordsAfter("--genv")
          .knownByShortName()
          .configuredAs("export");
  public static final Option<String> FORWARD_ENVIRONMENT =
      GROUP
          .add(
              "--forward-env NAMES",
              TEXT,
              "Which variables reach other hosts: all (the default), none or a list.")
          .orVariable("HYDRA_ENV");
  public static final Option<String> JAVA =
      GROUP.add(
          "--java PATH", TEXT, "The ranks' java program or JDK folder. Default: jmpirun's own.");
  public static final Option<String> JVM_OPTION =
      GROUP
          .add(
              "-J OPTION",
              TEXT,
              "An option for the ranks' JVM, such as -J-Xmx2g. In it, %r is the rank.")
          .repeatable()
          .perProgram()
          .configuredAs("jvm-option");
  public static final Option<Path> BINDINGS =
      GROUP.add("--bindings JAR", PATH, "Run ranks on Open MPI's own mpi.jar.");
  public static final Option<JavaApi> API =
      GROUP.add(
          "--api NAME",
          setting ->
              switch (setting.text().strip().toLowerCase(Locale.ROOT)) {
                case "openmpi" -> JavaApi.OPENMPI;
                case "mpj" -> JavaApi.MPJ;
                default -> throw setting.refusal("openmpi or mpj");
              },
          "The Java API: openmpi, or mpj for MPJ Express's. Default: the one that the program uses.");

  private LibraryOptions() {}
}
