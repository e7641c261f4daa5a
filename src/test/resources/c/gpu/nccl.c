// Stands in for NCCL 2.17, whose habits it has: a communicator is made by a thread that keeps
// reading the caller's pointer, and a group belongs to the calling thread and holds back every call.
// Data moves only within a rank. STAND_IN_FAILS names a step that fails: id, init or allreduce.
// With STAND_IN_WAITS, that step never ends, as when it has failed on another rank.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SUCCESS = 0, SYSTEM_ERROR = 2, INVALID_ARGUMENT = 4, INVALID_USAGE = 5, IN_PROGRESS = 7 };

typedef struct { char bytes[128]; } Id;
typedef struct Comm {
  struct Comm **newcomm;
  int size;
  pthread_t thread;
  atomic_int state;
} Comm;

static __thread int group_depth, group_error;
static __thread const void *sent;
static atomic_int open_comms;

static int is(const char *variable, const char *step) {
  return getenv(variable) && strcmp(getenv(variable), step) == 0;
}

static int outcome(const char *step) {
  return is("STAND_IN_FAILS", step) ? SYSTEM_ERROR : is("STAND_IN_WAITS", step) ? IN_PROGRESS : SUCCESS;
}

static void require(int condition, const char *otherwise) {
  if (!condition) {
    fprintf(stderr, "stand-in NCCL: %s\n", otherwise);
    _exit(70);
  }
}

__attribute__((destructor)) static void at_exit(void) {
  require(open_comms == 0, "a communicator was never aborted");
}

int ncclGetVersion(int *version) { return *version = 21701, SUCCESS; }
const char *ncclGetErrorString(int status) { return "stand-in error"; }
const char *ncclGetLastError(Comm *comm) { return "as planned"; }
int ncclGetUniqueId(Id *id) { return outcome("id"); }

static void *initialize(void *argument) {
  Comm *comm = argument;
  for (int step = 0; step < 20; step++) {
    usleep(1000);
    require(*comm->newcomm == comm, "newcomm was freed too early");
  }
  comm->state = outcome("init");
  return NULL;
}

int ncclCommInitRankConfig(Comm **newcomm, int size, Id id, int rank, void *config) {
  require(group_depth == 0, "an earlier group is still open");
  Comm *comm = *newcomm = calloc(1, sizeof *comm);
  comm->newcomm = newcomm;
  comm->size = size;
  comm->state = IN_PROGRESS;
  open_comms++;
  pthread_create(&comm->thread, NULL, initialize, comm);
  return IN_PROGRESS;
}

int ncclCommGetAsyncError(Comm *comm, int *state) { return *state = comm->state, SUCCESS; }

int ncclCommAbort(Comm *comm) {
  pthread_join(comm->thread, NULL);
  free(comm);
  open_comms--;
  return SUCCESS;
}

int ncclGroupStart(void) { return group_depth++, SUCCESS; }

int ncclGroupEnd(void) {
  int status = group_depth-- > 0 ? group_error : INVALID_USAGE;
  group_error = SUCCESS;
  return status;
}

int ncclAllReduce(void *from, void *to, size_t count, int type, int op, Comm *comm, void *stream) {
  require(comm->state == SUCCESS, "the communicator is not ready");
  return comm->state = outcome("allreduce");
}

int ncclSend(const void *from, size_t bytes, int type, int peer, Comm *comm, void *stream) {
  sent = from;
  return peer < comm->size ? SUCCESS : (group_error = INVALID_ARGUMENT);
}

int ncclRecv(void *to, size_t bytes, int type, int peer, Comm *comm, void *stream) {
  return memcpy(to, sent, bytes), SUCCESS;
}
