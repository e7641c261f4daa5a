#include "requests.h"

#include <stdlib.h>

#include "handle_map.h"
#include "library.h"
#include "present_call.h"

struct request {
  /* Another thread may be given the same handle before the wait that freed it has returned. */
  uint64_t serial;
  struct communicator *communicator;
  struct message message;
  uint64_t duration; /* of the call that started it */
  struct operation operations[2];
  int operation_count;
  enum function_id starter;
  bool receives, persistent, active;
};

/* One of a call's requests as it was before the call, which overwrites the handle. */
struct watched {
  word handle;
  struct request request; /* all zero if it is unknown */
  uint64_t received;
};

enum { ON_STACK = 16 };

static struct handle_map requests = {.value_bytes = sizeof(struct request)};
static uint64_t last_serial;

static void forget(word handle) {
  const struct request *request = map_find(&requests, handle);
  if (request) {
    release_communicator(request->communicator);
    if (request->message.blocks) { /* spares the usual request a call */
      free(request->message.blocks);
    }
    map_remove(&requests, handle);
  }
}

static void count_outgoing(const struct request *request) {
  if (request->message.exists) {
    count_message(request->starter, request->message.bytes, request->message.size,
                  request->duration);
    if (request->operation_count && request->operations[0].kind == SENDING) {
      count_sent(request->operations[0].peer, request->message.bytes);
    }
    count_blocks(request->message.blocks);
  }
}

void add_request(const struct call *call, struct communicator *communicator, struct message message,
                 uint64_t duration) {
  bool persistent = has(call, 'p');
  struct request request = {.serial = ++last_serial,
                            .communicator = communicator,
                            .message = message,
                            .duration = duration,
                            .starter = call->id,
                            .receives = call->function->shape == RECEIVE,
                            .persistent = persistent,
                            .active = !persistent};
  request.operation_count = list_operations(call, communicator, request.operations);
  if (communicator) {
    communicator->references++;
  }
  if (!persistent) {
    count_outgoing(&request);
  }
  /* Libraries return one shared handle for all requests that were complete at once. */
  word handle = handle_at(argument(call, persistent ? 'p' : 'q'), 0);
  forget(handle);
  map_put(&requests, handle, &request);
}

/* Returns whether any of them is a receive in progress. */
static bool watch(const struct call *call, int count, struct watched *watched, struct slot *slot) {
  bool any_receives = false;
  for (int i = 0; i < count; i++) {
    word handle = handle_at(argument(call, 'R'), i);
    const struct request *request = map_find(&requests, handle);
    watched[i] = (struct watched){.handle = handle};
    if (request) {
      watched[i].request = *request;
      any_receives |= request->active && request->receives;
      for (int j = 0; request->active && j < request->operation_count; j++) {
        add_operation(slot, request->operations[j]);
      }
    }
  }
  return any_receives;
}

/* How many requests a successful wait or test has completed. */
static int completed_count(const struct call *call, int count) {
  if (has(call, 'f') && !*(const int *)argument(call, 'f')) {
    return 0;
  }
  if (has(call, 'o')) {
    int some = *(const int *)argument(call, 'o');
    return some == MPI_UNDEFINED ? 0 : some;
  }
  return has(call, 'i') ? *(const int *)argument(call, 'i') != MPI_UNDEFINED : count;
}

static struct watched *nth_completed(const struct call *call, struct watched *watched, int n) {
  return &watched[has(call, 'i') ? ((const int *)argument(call, 'i'))[n] : n];
}

/* The wait's time goes to the size class of the message that it was for. */
static void complete(const struct watched *watched, uint64_t waited) {
  const struct request *was = &watched->request;
  if (!was->active) {
    return;
  }
  if (was->receives) {
    count_message(was->starter, watched->received, watched->received, was->duration + waited);
  } else if (was->message.exists) {
    size_class_of(was->starter, was->message.size)->ticks += waited;
  }
  struct request *now = map_find(&requests, watched->handle);
  if (now && now->serial == was->serial) {
    now->active = false;
    if (!now->persistent) {
      forget(watched->handle);
    }
  }
}

static void start(word handle, enum function_id starter, uint64_t duration) {
  struct request *request = map_find(&requests, handle);
  if (request) {
    request->active = true;
    request->starter = starter;
    request->duration = duration;
    count_outgoing(request);
  }
}

static int record_watching(const struct call *call, int count, struct watched *watched,
                           void *own_statuses) {
  enum shape shape = call->function->shape;
  lock();
  struct slot *slot = claim_slot(call->id);
  bool any_receives = watch(call, count, watched, slot);
  if (shape == FREE_REQUEST && count) {
    forget(watched->handle);
  }
  uint64_t begin = enter_call(slot);
  unlock();
  if (shape == COMPLETE && any_receives && argument(call, 'S') == abi.status_ignore) {
    *place_of(call, 'S') = (word)own_statuses;
  }

  int result = call_library(call);

  uint64_t end = ticks();
  int completed = shape == COMPLETE && result == MPI_SUCCESS ? completed_count(call, count) : 0;
  for (int n = 0; n < completed && n < count; n++) {
    struct watched *done = nth_completed(call, watched, n);
    if (done->request.active && done->request.receives) {
      done->received = received_bytes(argument(call, 'S') + (word)n * (word)abi.status_bytes);
    }
  }
  lock();
  uint64_t duration = leave_call(call->id, begin, end);
  for (int n = 0; n < completed && n < count; n++) {
    complete(nth_completed(call, watched, n), duration / (uint64_t)completed);
  }
  for (int i = 0; shape == START && result == MPI_SUCCESS && i < count; i++) {
    start(watched[i].handle, call->id, duration / (uint64_t)count);
  }
  unlock();
  return result;
}

int record_request_call(const struct call *call) {
  bool has_requests = argument(call, 'R'); /* without them, the library reports the mistake */
  if (!has(call, 'k')) {
    struct watched watched = {0};
    uint64_t status[MAX_STATUS_BYTES / sizeof(uint64_t)];
    return record_watching(call, has_requests, &watched, status);
  }
  int count = has_requests && int_argument(call, 'k') > 0 ? int_argument(call, 'k') : 0;
  if (count <= ON_STACK) {
    struct watched watched[ON_STACK];
    uint64_t statuses[ON_STACK * MAX_STATUS_BYTES / sizeof(uint64_t)];
    return record_watching(call, count, watched, statuses);
  }
  struct watched *watched = allocate((size_t)count, sizeof *watched + MAX_STATUS_BYTES);
  int result = record_watching(call, count, watched, watched + count);
  free(watched);
  return result;
}
