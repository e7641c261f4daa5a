/* Prints the value that the library itself has for the text parameter that the argument names. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  static char text[1 << 16];
  int provided, index, length;
  MPI_T_cvar_handle parameter;
  MPI_T_init_thread(MPI_THREAD_SINGLE, &provided);
  MPI_Init(&argc, &argv);
  if (MPI_T_cvar_get_index(argv[1], &index) != MPI_SUCCESS) return 1;
  MPI_T_cvar_handle_alloc(index, NULL, &parameter, &length);
  MPI_T_cvar_read(parameter, text);
  printf("%s is %s\n", argv[1], text);
  MPI_T_finalize();
  MPI_Finalize();
  return 0;
}
