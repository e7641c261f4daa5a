/* Known numbers of calls and bytes on 2 ranks, for the recorder's tests. The argument picks a part. */
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* GCC takes MPICH's MPI_STATUSES_IGNORE for an empty array. */
#pragma GCC diagnostic ignored "-Wstringop-overflow"

enum { THREADS = 4, MANY = 100 };

static int rank, peer;
static double in[4096], out[4096];

static void point_to_point(void) {
  for (int i = 0; i < 5; i++) {
    if (rank == 0) {
      MPI_Send(out, 100, MPI_INT, 1, 0, MPI_COMM_WORLD);
    } else {
      MPI_Recv(in, 1000, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
  }
  MPI_Ssend(out, 100, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);

  /* Each receive has room for more than comes, and they end in four different calls. */
  MPI_Request receives[MANY], sends[MANY];
  for (int i = 0; i < MANY; i++) {
    MPI_Irecv(in + 32 * i, 256, MPI_BYTE, peer, i, MPI_COMM_WORLD, &receives[i]);
    MPI_Isend(out, i + 1, MPI_BYTE, peer, i, MPI_COMM_WORLD, &sends[i]);
  }
  MPI_Waitall(MANY, sends, MPI_STATUSES_IGNORE);
  int index, done = 0, indices[MANY];
  MPI_Waitany(MANY, receives, &index, MPI_STATUS_IGNORE);
  while (!done) {
    MPI_Test(&receives[50], &done, MPI_STATUS_IGNORE);
  }
  MPI_Waitsome(10, receives + 60, &done, indices, MPI_STATUSES_IGNORE);
  MPI_Waitall(MANY, receives, MPI_STATUSES_IGNORE);

  MPI_Request both[2];
  MPI_Recv_init(in, 50, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &both[0]);
  MPI_Send_init(out, 2, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &both[1]);
  for (int i = 0; i < 3; i++) {
    MPI_Startall(2, both);
    MPI_Waitall(2, both, MPI_STATUSES_IGNORE);
  }
  MPI_Request_free(&both[0]);
  MPI_Request_free(&both[1]);

  /* Here each rank has the other's number. */
  MPI_Comm reversed;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
  MPI_Datatype strided;
  MPI_Type_vector(3, 2, 10, MPI_DOUBLE, &strided);
  MPI_Type_commit(&strided);
  MPI_Sendrecv(out, 2, strided, rank, 0, in, 12, MPI_DOUBLE, rank, 0, reversed, MPI_STATUS_IGNORE);
  MPI_Type_free(&strided);
  MPI_Comm_free(&reversed);
}

/* Arguments that the standard says are ignored hold what would be an error elsewhere. */
static void collectives(void) {
  for (int i = 0; i < 7; i++) {
    MPI_Allreduce(out, in, 10, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  MPI_Allreduce(MPI_IN_PLACE, in, 1000, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) {
    MPI_Gather(MPI_IN_PLACE, 77, MPI_DATATYPE_NULL, in, 3, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Scatter(out, 5, MPI_INT, MPI_IN_PLACE, 77, MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD);
  } else {
    MPI_Gather(out, 3, MPI_INT, NULL, 77, MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD);
    MPI_Scatter(NULL, 77, MPI_DATATYPE_NULL, in, 5, MPI_INT, 0, MPI_COMM_WORLD);
  }
  int sent[] = {1, 2}, received[] = {rank + 1, rank + 1}, places[] = {0, 2};
  MPI_Alltoallv(out, sent, places, MPI_INT, in, received, places, MPI_INT, MPI_COMM_WORLD);
  MPI_Reduce_scatter(out, in, sent, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Request request;
  MPI_Ibcast(in, 9, MPI_SHORT, 1, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);

  MPI_Comm line, bridge;
  MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
  MPI_Neighbor_alltoall(out, 4, MPI_INT, in, 4, MPI_INT, line);
  MPI_Comm_free(&line);
  MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 0, &bridge);
  MPI_Sendrecv_replace(in, 1, MPI_DOUBLE, 0, 0, 0, 0, bridge, MPI_STATUS_IGNORE);
  MPI_Comm_free(&bridge);
}

#if OMPI_MAJOR_VERSION == 4
#include <mpi-ext.h>
#define PERSISTENT(name) MPIX_##name##_init
#else
#define PERSISTENT(name) MPI_##name##_init
#endif

static void start_twice(MPI_Request request) {
  for (int i = 0; i < 2; i++) {
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&request);
}

static int free_attached(MPI_Comm comm, int key, void *attached, void *state) {
  return MPI_Comm_free(attached);
}

/* Each call sends another power of two, so a sum tells which went where. */
static void blocks_for_peers(void) {
  /* In all of these, each rank has the other's number. */
  MPI_Comm reversed, line, graph, one_way;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
  int other = rank, places[] = {0, 2048};
  MPI_Cart_create(reversed, 1, (int[]){2}, (int[]){0}, 0, &line);
  int lower_and_upper[] = {1, 2}, back[] = {2, 1};
  MPI_Neighbor_alltoallv(out, lower_and_upper, places, MPI_BYTE, in, back, places, MPI_BYTE, line);
  MPI_Graph_create(reversed, 2, (int[]){1, 2}, (int[]){1, 0}, 0, &graph);
  MPI_Neighbor_allgather(out, 4, MPI_BYTE, in, 4, MPI_BYTE, graph);
  /* Rank 0 sends to rank 1 twice, and gets nothing. */
  int twice[] = {other, other}, weights[] = {1, 1};
  MPI_Dist_graph_create_adjacent(reversed, 2 * rank, twice, weights, 2 * peer, twice, weights,
                                 MPI_INFO_NULL, 0, &one_way);
  MPI_Request request;
  MPI_Ineighbor_alltoall(out, 4, MPI_BYTE, in, 4, MPI_BYTE, one_way, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);

  MPI_Datatype eight;
  MPI_Type_contiguous(8, MPI_BYTE, &eight);
  MPI_Type_commit(&eight);
  PERSISTENT(Alltoall)(out, 1, eight, in, 1, eight, reversed, MPI_INFO_NULL, &request);
  start_twice(request);
  PERSISTENT(Neighbor_alltoall)(out, 2, eight, in, 2, eight, line, MPI_INFO_NULL, &request);
  start_twice(request);

  /* A callback frees a communicator, and the next one has its handle but other numbers. */
  MPI_Comm owner, attached, copy;
  int key;
  MPI_Comm_dup(reversed, &attached);
  MPI_Comm_dup(MPI_COMM_WORLD, &owner);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_attached, &key, NULL);
  MPI_Comm_set_attr(owner, key, &attached);
  MPI_Comm_free(&owner);
  for (int i = 0; i < 2; i++) {
    MPI_Comm_idup(MPI_COMM_WORLD, &copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(in, 32, MPI_BYTE, peer, 0, peer, 0, copy, MPI_STATUS_IGNORE);
  }
}

static void partitioned(void) {
#if OMPI_MAJOR_VERSION != 4
  MPI_Request request;
  if (rank == 0) {
    MPI_Psend_init(out, 4, 3, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  } else {
    MPI_Precv_init(in, 2, 6, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  }
  for (int i = 0; i < 2; i++) {
    MPI_Startall(1, &request);
    if (rank == 0) {
      MPI_Pready_range(0, 3, request);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  MPI_Request_free(&request);
#endif
}

static void windows_and_files(const char *path) {
  MPI_Win window;
  void *memory;
  MPI_Win_allocate(64, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &memory, &window);
  MPI_Win_fence(0, window);
  MPI_Put(out, 4, MPI_DOUBLE, peer, 0, 4, MPI_DOUBLE, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);

  MPI_File file;
  MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, 64 * rank, out, 8, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

/* As mpi4py's wheels do, this looks for newer functions at run time. */
#if MPI_VERSION < 4
int MPI_Send_c(const void *, MPI_Count, MPI_Datatype, int, int, MPI_Comm);
#endif
#pragma weak MPI_Send_c

static void newest_send(void) {
  if (MPI_Send_c) {
    MPI_Send_c(out, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  } else {
    MPI_Send(out, 1, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
  }
}

static int errors_raised;

static void count_error(MPI_Comm *comm, int *code, ...) {
  errors_raised++;
}

static void failing_call(void) {
  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(count_error, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  MPI_Rsend(out, 1, MPI_DATATYPE_NULL, peer, 0, MPI_COMM_WORLD);
  printf("errors %d\n", errors_raised);
}

static jmp_buf after_error;

static void jump_out(MPI_Comm *comm, int *code, ...) {
  longjmp(after_error, 1);
}

__attribute__((noinline)) static int from_a_deeper_frame(void) {
  return MPI_Barrier(MPI_COMM_WORLD) + 1;
}

static void jumps(void) {
  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(jump_out, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  if (!setjmp(after_error)) {
    MPI_Send(out, -1, MPI_INT, peer, 0, MPI_COMM_WORLD);
  }
  from_a_deeper_frame();
  MPI_Barrier(MPI_COMM_WORLD);
}

static void computes(void) {
  MPI_Barrier(MPI_COMM_WORLD);
  for (clock_t end = clock() + CLOCKS_PER_SEC * 4 / 10; clock() < end;) {
  }
}

static void *exchange(void *tag) {
  char received[64];
  for (int i = 0; i < 10; i++) {
    MPI_Request requests[2];
    MPI_Irecv(received, 64, MPI_BYTE, peer, (int)(long)tag, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(out, 24, MPI_BYTE, peer, (int)(long)tag, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    for (int j = 0; j < 5000; j++) {
      MPI_Send(out, 1, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    }
  }
  return NULL;
}

static void threads(void) {
  pthread_t started[THREADS];
  for (long i = 0; i < THREADS; i++) {
    pthread_create(&started[i], NULL, exchange, (void *)i);
  }
  for (int i = 0; i < THREADS; i++) {
    pthread_join(started[i], NULL);
  }
}

/* Rank 1 touches 64 MiB, keeps rank 0 waiting for long enough to be seen with them, and is killed. */
static void killed(void) {
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    MPI_Recv(in, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  static char *volatile memory;
  memory = malloc(64 << 20);
  memset(memory, 1, 64 << 20);
  sleep(2);
  raise(SIGKILL);
}

int main(int count, char **arguments) {
  int level, threaded = strcmp(arguments[1], "threads") == 0;
  MPI_Init_thread(&count, &arguments, threaded ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  peer = 1 - rank;
  if (threaded) {
    threads();
  } else if (strcmp(arguments[1], "killed") == 0) {
    killed();
  } else if (strcmp(arguments[1], "blocks") == 0) {
    blocks_for_peers();
    partitioned();
  } else if (strcmp(arguments[1], "jumps") == 0) {
    jumps();
  } else if (strcmp(arguments[1], "computes") == 0) {
    computes();
  } else if (strcmp(arguments[1], "allreduces") == 0) {
    for (int i = 0; i < 300; i++) {
      MPI_Allreduce(out, in, 4000, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
  } else {
    point_to_point();
    collectives();
    windows_and_files(arguments[2]);
    newest_send();
    failing_call();
  }
  return MPI_Finalize();
}
