// Prints the unsigned maximum of 2^31, from rank 0, and 1 from the others.
#include <mpi.h>
#include <stdio.h>

int main(void) {
  int rank;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  unsigned own = rank == 0 ? 1u << 31 : 1, largest;
  MPI_Allreduce(&own, &largest, 1, MPI_UNSIGNED, MPI_MAX, MPI_COMM_WORLD);
  printf("%u\n", largest);
  return MPI_Finalize();
}
