/*
 * Times calls on 2 ranks through the preloaded recorder and past it, in alternating batches of one
 * job, since two jobs differ by more than the recorder costs. Rank 0 prints a line for each pattern:
 * its name, and the median nanoseconds past and through the recorder. The last line has the growth
 * of its resident memory, in KiB, over the number of recorded calls that follows. The argument is the
 * length of a batch.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BATCHES = 201 };

struct route {
  __typeof__(MPI_Send) *send;
  __typeof__(MPI_Recv) *recv;
  __typeof__(MPI_Irecv) *irecv;
  __typeof__(MPI_Wait) *wait;
  __typeof__(MPI_Allreduce) *allreduce;
};

static int rank, repeats;
static double sent, received;

static void ping_pong(const struct route *mpi) {
  for (int turn = 0; turn < 2; turn++) {
    if (turn == rank) {
      mpi->send(&sent, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
    } else {
      mpi->recv(&received, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
  }
}

static void exchange(const struct route *mpi) {
  MPI_Request request;
  mpi->irecv(&received, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &request);
  mpi->send(&sent, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
  mpi->wait(&request, MPI_STATUS_IGNORE);
}

static void allreduce(const struct route *mpi) {
  mpi->allreduce(&sent, &received, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void empty_call(const struct route *mpi) {
  mpi->send(&sent, 1, MPI_DOUBLE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
}

static struct route route_in(void *scope) {
  return (struct route){dlsym(scope, "MPI_Send"), dlsym(scope, "MPI_Recv"),
                        dlsym(scope, "MPI_Irecv"), dlsym(scope, "MPI_Wait"),
                        dlsym(scope, "MPI_Allreduce")};
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void compare(const char *name, void (*pattern)(const struct route *), struct route *routes) {
  static double nanos[2][BATCHES];
  for (int batch = 0; batch < 2 * BATCHES; batch++) {
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    for (int i = 0; i < repeats; i++) {
      pattern(&routes[batch % 2]);
    }
    nanos[batch % 2][batch / 2] = (MPI_Wtime() - start) * 1e9 / repeats;
  }
  qsort(nanos[0], BATCHES, sizeof(double), ascending);
  qsort(nanos[1], BATCHES, sizeof(double), ascending);
  if (rank == 0) {
    printf("%s\t%f\t%f\n", name, nanos[0][BATCHES / 2], nanos[1][BATCHES / 2]);
  }
}

static long resident_kibibytes(void) {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  if (fscanf(file, "%*d %ld", &pages) != 1) {
    abort();
  }
  fclose(file);
  return pages * sysconf(_SC_PAGESIZE) / 1024;
}

int main(int count, char **arguments) {
  MPI_Init(&count, &arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  repeats = atoi(arguments[1]);
  Dl_info library;
  dladdr(dlsym(RTLD_DEFAULT, "MPI_Comm_rank"), &library);
  struct route routes[] = {route_in(dlopen(library.dli_fname, RTLD_LAZY)), route_in(RTLD_DEFAULT)};
  if (routes[0].send == routes[1].send) {
    fputs("The recorder is not loaded.\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  compare("8 B ping-pong, there and back", ping_pong, routes);
  compare("8 B Irecv, Send and Wait", exchange, routes);
  compare("8 B allreduce", allreduce, routes);
  compare("Send to MPI_PROC_NULL", empty_call, routes);

  resident_kibibytes();
  long before = resident_kibibytes(), exchanges = 1000L * repeats;
  for (long i = 0; i < exchanges; i++) {
    exchange(&routes[1]);
  }
  if (rank == 0) {
    printf("%ld\t%ld\n", resident_kibibytes() - before, 3 * exchanges);
  }
  return MPI_Finalize();
}
