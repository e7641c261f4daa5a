/* Rank 0 prints the process set of every rank. It asks PMIx as MPI_Group_from_session_pset does,
 * since Open MPI 5.0 corrupts its heap in that call, under its own mpirun too. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

struct proc {
  char nspace[256];
  int rank;
};

struct value {
  short type;
  char *text;
};

int main(int argc, char **argv) {
  int rank, size;
  struct proc proc = {0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int (*get)(struct proc *, const char *, void *, size_t, struct value **);
  *(void **)&get = dlsym(RTLD_DEFAULT, "PMIx_Get");
  snprintf(proc.nspace, sizeof proc.nspace, "%s", getenv("PMIX_NAMESPACE"));
  for (; rank == 0 && proc.rank < size; proc.rank++) {
    struct value *set;
    int failed = get(&proc, "pmix.pset.nm", NULL, 0, &set);
    printf("%s%c", failed ? "?" : set->text, proc.rank + 1 < size ? ' ' : '\n');
  }
  return MPI_Finalize();
}
