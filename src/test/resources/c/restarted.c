/* Rank 1 fails in another way in each of the first three attempts. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int attempt = atoi(getenv("JMPIRUN_RESTART_COUNT")), rank = atoi(getenv("JMPIRUN_RANK")), sum = rank + 1;
  if (rank == 1 && attempt == 0) return 4;
  MPI_Init(&argc, &argv);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 1 && attempt == 1) raise(SIGKILL);
  if (rank == 1 && attempt == 2) MPI_Abort(MPI_COMM_WORLD, 5), pause(); /* MPICH 5 returns from it */
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("attempt %d: sum %d\n", attempt, sum);
  return MPI_Finalize();
}
