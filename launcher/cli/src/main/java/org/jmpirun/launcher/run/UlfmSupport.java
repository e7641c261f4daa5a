package org.jmpirun.launcher.run;

import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Refuses {@code --with-ft ulfm} for a job whose ranks would not be told of a failure. */
final class UlfmSupport {
  private UlfmSupport() {}

  static void require(LaunchPlan plan) {
    Optional<MpiInstallation> mpi = plan.mpi();
    if (mpi.filter(UlfmSupport::hasUlfm).isEmpty()) {
      throw Refusal.cannotLaunch(
          "--with-ft ulfm needs Open MPI 5 or later, and this job has "
              + mpi.map(MpiInstallation::title).orElse("no MPI library")
              + ". Build the program with Open MPI 5, or for Java name it with --mpi DIR."
              + " --max-restarts works with any library.");
    }
    if (!"ob1".equals(plan.hosts().getFirst().environment().get("OMPI_MCA_pml"))) {
      throw Refusal.badInput(
          "--with-ft ulfm works only with Open MPI's pml ob1. Leave out --provider, or give"
              + " --provider native --mca pml ob1.");
    }
  }

  private static boolean hasUlfm(MpiInstallation mpi) {
    return mpi.family() == MpiInstallation.Family.OPEN_MPI && mpi.majorVersion() >= 5;
  }
}
