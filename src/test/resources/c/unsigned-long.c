// Reduces ULONG_MAX, from rank 0, with 1 from the others, and prints the maximum and the minimum.
#include <limits.h>
#include <mpi.h>
#include <stdio.h>

int main(void) {
  int rank;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  unsigned long own = rank == 0 ? ULONG_MAX : 1, largest, smallest;
  MPI_Allreduce(&own, &largest, 1, MPI_UNSIGNED_LONG, MPI_MAX, MPI_COMM_WORLD);
  MPI_Allreduce(&own, &smallest, 1, MPI_UNSIGNED_LONG, MPI_MIN, MPI_COMM_WORLD);
  printf("%lu %lu\n", largest, smallest);
  return MPI_Finalize();
}
