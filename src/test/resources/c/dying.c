/* Each rank dies in the way that its argument names: null, assert, overflow, thread or call. */
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static int *volatile nowhere;

static __attribute__((noinline)) void *store(void *unused) {
  *nowhere = 1;
  return unused;
}

static __attribute__((noinline)) void check(int count) {
  assert(count == 0);
}

static __attribute__((noinline)) int descend(int depth) {
  volatile char frame[1000];
  frame[0] = (char)depth;
  return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

int main(int argc, char **argv) {
  int rank;
  pthread_t thread;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const char *how = argv[1 + rank];
  if (!strcmp(how, "null")) store(NULL);
  if (!strcmp(how, "assert")) check(argc);
  if (!strcmp(how, "overflow")) descend(argc);
  if (!strcmp(how, "thread") && !pthread_create(&thread, NULL, store, NULL)) pthread_join(thread, NULL);
  static void (*volatile callback)(void);
  if (!strcmp(how, "call")) callback();
  return EXIT_FAILURE;
}
