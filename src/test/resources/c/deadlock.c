/* Rank 0 waits for a message that rank 1 sends with another tag. Any others wait for both in a collective. */
#include <mpi.h>
#include <stdio.h>

static __attribute__((always_inline)) inline void receive_halo(int *value) {
  MPI_Recv(value, 1, MPI_INT, 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static __attribute__((noinline)) int exchange(int rank) {
  int value = 0;
  if (rank == 0) receive_halo(&value);
  if (rank == 1) MPI_Ssend(&value, 1, MPI_INT, 0, 8, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  return value;
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  puts("up");
  fflush(stdout);
  int sum = exchange(rank);
  MPI_Finalize();
  return sum;
}
