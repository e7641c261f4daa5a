/* The C peer of the bindings benchmark: the loops of JavaLoops, for two ranks. */
#include <mpi.h>
#include <string.h>

#define MAX_DOUBLES (512 * 1024)

static double sent[MAX_DOUBLES], received[MAX_DOUBLES];
/* Not static, or the compiler would drop the copy that nothing reads. */
double input[MAX_DOUBLES], output[MAX_DOUBLES];

void ping_pong(int rank, int count, int repeats) {
  for (int i = 0; i < repeats; i++) {
    if (rank == 0) MPI_Send(received, count, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(received, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(received, count, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  }
}

void exchange(int rank, int count, int repeats) {
  MPI_Request requests[2];
  for (int i = 0; i < repeats; i++) {
    MPI_Irecv(received, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(sent, count, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
}

/* Pages that were never written all share one frame, which would flatter the cache. */
static void fill_once(double *values, int rank, int count) {
  if (values[count - 1] == 0) {
    for (int i = 0; i < count; i++) values[i] = rank + 1;
  }
}

void allreduce(int rank, int count, int repeats) {
  fill_once(sent, rank, count);
  for (int i = 0; i < repeats; i++) {
    MPI_Allreduce(sent, received, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
}

/* With the two copies that a Java array needs, since the collector may move it. */
void allreduce_copies(int rank, int count, int repeats) {
  fill_once(input, rank, count);
  for (int i = 0; i < repeats; i++) {
    memcpy(sent, input, count * sizeof(double));
    MPI_Allreduce(sent, received, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    memcpy(output, received, count * sizeof(double));
  }
}
