/*
 * Spawns the command given as arguments, and prints the sum of the ranks that answer.
 * The program "self" stands for two programs: this one, twice, with different arguments.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void child(MPI_Comm parent, const char *argument) {
  int rank, size, *program, found;
  char host[256], folder[4096];
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &program, &found);
  gethostname(host, sizeof host);
  printf("child %d of %d, program %d, '%s', in %s on %s\n", rank, size, *program, argument,
         getcwd(folder, sizeof folder), host);
  MPI_Reduce(&rank, NULL, 1, MPI_INT, MPI_SUM, 0, parent);
  MPI_Comm_disconnect(&parent);
}

static int spawn_self(char *self, MPI_Comm *children) {
  char *commands[] = {self, self};
  char *first[] = {"one word", NULL}, *second[] = {"other", NULL};
  char **arguments[] = {first, second};
  int ranks[] = {1, 2};
  MPI_Info infos[] = {MPI_INFO_NULL, MPI_INFO_NULL};
  MPI_Info_create(&infos[1]);
  MPI_Info_set(infos[1], "wdir", getenv("SPAWN_FOLDER") ? getenv("SPAWN_FOLDER") : "/usr");
  if (getenv("SPAWN_HOST")) {
    MPI_Info_set(infos[1], "host", getenv("SPAWN_HOST"));
  }
  int status = MPI_Comm_spawn_multiple(2, commands, arguments, ranks, infos, 0, MPI_COMM_WORLD,
                                       children, MPI_ERRCODES_IGNORE);
  MPI_Info_free(&infos[1]);
  return status;
}

static void parent(char **argv) {
  int rank, size, sum, none = 0;
  MPI_Comm children;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  int status = strcmp(argv[1], "self") == 0
                   ? spawn_self(argv[0], &children)
                   : MPI_Comm_spawn(argv[1], argv + 2, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                                    &children, MPI_ERRCODES_IGNORE);
  if (status != MPI_SUCCESS) {
    printf("spawn failed\n");
    return;
  }
  MPI_Comm_remote_size(children, &size);
  MPI_Reduce(&none, &sum, 1, MPI_INT, MPI_SUM, rank == 0 ? MPI_ROOT : MPI_PROC_NULL, children);
  if (rank == 0) {
    printf("%d children, sum %d\n", size, sum);
  }
  MPI_Comm_disconnect(&children);
}

int main(int argc, char **argv) {
  MPI_Comm spawner;
  MPI_Init(&argc, &argv);
  MPI_Comm_get_parent(&spawner);
  if (spawner == MPI_COMM_NULL) {
    parent(argv);
  } else {
    child(spawner, argv[1]);
  }
  MPI_Finalize();
  return 0;
}
