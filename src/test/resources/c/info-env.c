/* Prints the command and the arguments that MPI_INFO_ENV holds. */
#include <mpi.h>
#include <stdio.h>

static void show(const char *key) {
  char value[MPI_MAX_INFO_VAL + 1];
  int found;
  MPI_Info_get(MPI_INFO_ENV, key, MPI_MAX_INFO_VAL, value, &found);
  printf("%s=%s\n", key, found ? value : "(none)");
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  show("command");
  show("argv");
  return MPI_Finalize();
}
