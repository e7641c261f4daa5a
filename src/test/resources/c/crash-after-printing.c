/* Prints a line without flushing it, and is killed. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  printf("step 1\n");
  return raise(SIGKILL);
}
