/* The ranks that the arguments name die, one in each round. The others shrink the world, and sum their first ranks. */
#include <mpi.h>
#include <mpi-ext.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank, size, sum, class;
  MPI_Comm comm, smaller;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  for (int round = 1; round < argc; round++) {
    int ready = 1;
    MPIX_Comm_agree(comm, &ready);
    char *how;
    if (rank == strtol(argv[round], &how, 10)) {
      if (*how == 'w') puts("waiting"), fflush(stdout), pause(); /* for the test to end its host */
      raise(SIGKILL);
    }
    MPI_Error_class(MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm), &class);
    if (class != MPIX_ERR_PROC_FAILED && class != MPIX_ERR_REVOKED) MPI_Abort(MPI_COMM_WORLD, 9);
    MPIX_Comm_revoke(comm);
    MPIX_Comm_shrink(comm, &smaller);
    MPI_Comm_free(&comm);
    comm = smaller;
  }
  MPI_Comm_size(comm, &size);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm);
  printf("%d ranks, sum %d\n", size, sum);
  MPI_Finalize();
  return 0;
}
