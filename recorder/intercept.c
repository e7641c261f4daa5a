#include "intercept.h"

#include <stdlib.h>

#include "library.h"
#include "present_call.h"
#include "requests.h"

static struct function functions[FUNCTION_COUNT];

/* The wrapper's frame of the call that this thread is in, and the return address in that frame. */
static _Thread_local const word *outer_frame;
static _Thread_local word outer_return;

/*
 * Whether the library, or a callback, makes this call. Unlike a counter of depth, this recovers when
 * an error handler has left a call by an exception or longjmp: later calls overwrite its frame.
 */
static bool is_nested(const word *frame) {
  return (word)frame < (word)outer_frame && outer_frame[1] == outer_return;
}

static void read_signatures(void) {
  static const struct {
    const char *name, *signature;
    enum shape shape;
  } ROWS[] = {
#define CALL(name, shape, signature) {"MPI_" #name, signature, shape},
#define LARGE CALL
#include "calls.def"
  };
  for (int id = 0; id < FUNCTION_COUNT; id++) {
    functions[id].name = ROWS[id].name;
    functions[id].shape = ROWS[id].shape;
    for (uint8_t i = 0; ROWS[id].signature[i]; i++) {
      functions[id].position[ROWS[id].signature[i] - 'A'] = i + 1;
    }
  }
}

/* After a successful call. Returns the communicator, which may only now have become known. */
static struct communicator *update_communicators(const struct call *call,
                                                 struct communicator *communicator) {
  if (!communicator && has(call, 'c')) {
    /* It comes from MPI_Comm_idup, MPI_Comm_get_parent or a function that is not wrapped. */
    add_communicator(handle_argument(call, 'c'), "origin unknown");
    lock();
    communicator = hold_communicator(call);
    unlock();
  }
  if (call->function->shape == CREATE || call->function->shape == DUPLICATE) {
    add_created(call, communicator);
  } else if (call->function->shape == RENAME && communicator) {
    rename_communicator(communicator, handle_argument(call, 'c'));
  }
  return communicator;
}

static int record_call(const struct call *call) {
  enum shape shape = call->function->shape;
  uint64_t own_status[MAX_STATUS_BYTES / sizeof(uint64_t)];
  bool receives_now = shape == RECEIVE && has(call, 'S');
  if (receives_now && argument(call, 'S') == abi.status_ignore) {
    *place_of(call, 'S') = (word)own_status;
  }
  lock();
  struct communicator *communicator =
      shape == FREE ? remove_communicator(call) : hold_communicator(call);
  struct slot *slot = claim_slot(call->id);
  slot->operation_count = list_operations(call, communicator, slot->operations);
  uint64_t start = enter_call(slot);
  unlock();

  int result = call_library(call);

  uint64_t end = ticks();
  struct message message = {0};
  if (result == MPI_SUCCESS) {
    communicator = update_communicators(call, communicator);
    if (receives_now) {
      uint64_t bytes = received_bytes(argument(call, 'S'));
      message = (struct message){true, bytes, bytes, NULL};
    } else if (shape != RECEIVE) {
      message = measure_message(call, communicator);
    }
  }
  lock();
  uint64_t duration = leave_call(call->id, start, end);
  if (result == MPI_SUCCESS && (has(call, 'q') || has(call, 'p'))) {
    add_request(call, communicator, message, duration);
  } else if (message.exists) {
    count_message(call->id, message.bytes, message.size, duration);
    if (shape == SEND) {
      count_sent(world_rank(communicator, int_argument(call, 'd')), message.bytes);
    } else if (message.blocks) {
      count_blocks(message.blocks);
      free(message.blocks);
    }
  }
  release_communicator(communicator);
  unlock();
  return result;
}

static int record_init(const struct call *call) {
  read_signatures();
  open_record(functions);
  if (!record) {
    return call_library(call);
  }
  identify_library();
  int result = record_call(call);
  if (result == MPI_SUCCESS) {
    int level = 0;
    mpi.Query_thread(&level);
    add_communicator(abi.comm_world, "");
    add_communicator(abi.comm_self, "");
    note_usage();
    record->wait_nanos_at_init = record->wait_nanos;
    calibrate_clock();
    concurrent = level >= abi.thread_multiple;
    record->init_end = ticks();
  }
  return result;
}

static int record_finalize(const struct call *call) {
  note_usage();
  uint64_t wait_nanos = record->wait_nanos;
  record->finalize_start = ticks();
  int result = record_call(call);
  note_usage();
  record->wait_nanos = wait_nanos; /* it is set against the time up to MPI_Finalize */
  calibrate_clock();
  record->finalize_end = ticks();
  return result;
}

static int dispatch(const struct call *call) {
  switch (call->function->shape) {
    case FINALIZE:
      return record_finalize(call);
    case START:
    case COMPLETE:
    case FREE_REQUEST:
      return record_request_call(call);
    default:
      return record_call(call);
  }
}

static int intercept_call(struct wrapper *wrapper, const word *frame, struct call call) {
  call.real = wrapper->real;
  if (!call.real) {
    wrapper->real = call.real = (mpi_function *)next_definition(wrapper->symbol);
  }
  bool starts = (call.id == ID_Init || call.id == ID_Init_thread) && !record;
  if (is_nested(frame) || !(starts || (record && record->init_end))) {
    /* An attribute's delete callback may free a communicator, whose handle is then reused. */
    if (record && call.function->shape == FREE) {
      lock();
      release_communicator(remove_communicator(&call));
      unlock();
    }
    return call_library(&call);
  }
  outer_frame = frame;
  outer_return = frame[1];
  int result = starts ? record_init(&call) : dispatch(&call);
  outer_frame = NULL;
  return result;
}

/* Never inlined, since build makes one unit of all files and there are a thousand wrappers. */
__attribute__((noinline)) int intercept(struct wrapper *wrapper, const word *frame, word *arguments) {
  enum function_id id = wrapper->id;
  return intercept_call(wrapper, frame,
                        (struct call){id, &functions[id], wrapper->large_counts, arguments, NULL});
}

/*
 * With its row of calls.def as constants, the compiler makes a short path for a function. That
 * halves what the recorder adds to a small message between near cores.
 */
#define SHORT_PATH(name, its_shape, ...)                                                        \
  __attribute__((noinline, flatten)) int intercept_##name(struct wrapper *wrapper,              \
                                                          const word *frame, word *arguments) { \
    static const struct function FUNCTION = {                                                   \
        .shape = its_shape, .position = {__VA_ARGS__}, .is_short = true};                       \
    return intercept_call(wrapper, frame,                                                       \
                          (struct call){ID_##name, &FUNCTION, false, arguments, NULL});         \
  }
#define AT(letter) [letter - 'A']
#define SENDS AT('b') = 1, AT('n') = 2, AT('t') = 3, AT('d') = 4, AT('g') = 5, AT('c') = 6
#define RECEIVES AT('B') = 1, AT('N') = 2, AT('T') = 3, AT('s') = 4, AT('G') = 5, AT('c') = 6

SHORT_PATH(Send, SEND, SENDS)
SHORT_PATH(Isend, SEND, SENDS, AT('q') = 7)
SHORT_PATH(Recv, RECEIVE, RECEIVES, AT('S') = 7)
SHORT_PATH(Irecv, RECEIVE, RECEIVES, AT('q') = 7)
SHORT_PATH(Wait, COMPLETE, AT('R') = 1, AT('S') = 2)
SHORT_PATH(Allreduce, COLLECTIVE, AT('b') = 1, AT('B') = 2, AT('n') = 3, AT('t') = 4, AT('c') = 6)
