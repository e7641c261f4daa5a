#include "message_size.h"

#include <stdlib.h>

#include "handle_map.h"
#include "library.h"
#include "topology.h"

/* The letters of one side's arguments. */
struct side {
  char count, counts, type, types;
};

static const struct side SENT = {'n', 'v', 't', 'w'}, RECEIVED = {'N', 'V', 'T', 'W'};

static int64_t count_of(const struct call *call, struct side side, int block) {
  if (has(call, side.counts)) {
    word counts = argument(call, side.counts);
    return call->large_counts ? ((const int64_t *)counts)[block] : ((const int *)counts)[block];
  }
  if (!has(call, side.count)) {
    return 1;
  }
  if (has(call, 'm')) {
    return int_argument(call, 'm') * (int64_t)argument(call, side.count);
  }
  return call->large_counts ? (int64_t)argument(call, side.count) : int_argument(call, side.count);
}

static uint64_t block_bytes(const struct call *call, struct side side, int block) {
  int64_t count = count_of(call, side, block), type_bytes = 0;
  word type = has(call, side.types) ? handle_at(argument(call, side.types), block)
                                    : handle_argument(call, side.type);
  /* MPICH 5 reports success once the program's own error handler has returned. */
  if (count > 0 && type != abi.datatype_null) {
    mpi.Type_size_x(type, &type_bytes);
  }
  return (uint64_t)(count * type_bytes);
}

static struct message single(uint64_t bytes) {
  return (struct message){true, bytes, bytes, NULL};
}

static struct message sum_of_blocks(uint64_t total, int count, struct blocks *blocks) {
  return (struct message){true, total, count ? total / (uint64_t)count : 0, blocks};
}

static struct message scattered_result(const struct call *call, int ranks) {
  uint64_t total = 0;
  for (int block = 0; block < ranks; block++) {
    total += block_bytes(call, SENT, block);
  }
  return sum_of_blocks(total, ranks, NULL);
}

/*
 * Block i goes to destinations[i] or, without those, to rank i. A block for MPI_PROC_NULL, as at
 * the edge of a grid, goes nowhere.
 */
static struct message blocks_to(const struct call *call, struct side side,
                                const struct communicator *communicator, int count,
                                const int *destinations) {
  struct blocks *blocks = allocate(1, sizeof *blocks + (size_t)count * sizeof(struct block));
  uint64_t total = 0, bytes = 0;
  for (int i = 0; i < count; i++) {
    int rank = destinations ? destinations[i] : i;
    if (rank == abi.proc_null) {
      continue;
    }
    if (blocks->count == 0 || has(call, side.counts)) {
      bytes = block_bytes(call, side, i);
    }
    blocks->each[blocks->count++] = (struct block){world_rank(communicator, rank), bytes};
    total += bytes;
  }
  return sum_of_blocks(total, blocks->count, blocks);
}

static struct message neighbor_blocks(const struct call *call,
                                      const struct communicator *communicator) {
  int count = 0;
  int *destinations = list_destinations(handle_argument(call, 'c'), communicator->own_rank, &count);
  struct message message = blocks_to(call, SENT, communicator, count, destinations);
  free(destinations);
  if (call->function->shape == NEIGHBOR_ALLGATHER) {
    /* As in MPI_Allgather, the call's bytes are the one block that all get. */
    message.bytes = message.size = block_bytes(call, SENT, 0);
  }
  return message;
}

static bool is(const struct call *call, char letter, int value) {
  return has(call, letter) && int_argument(call, letter) == value;
}

struct message measure_message(const struct call *call, const struct communicator *communicator) {
  if ((!has(call, 't') && !has(call, 'w')) || (has(call, 'c') && !communicator)) {
    return (struct message){0};
  }
  if (is(call, has(call, 'd') ? 'd' : 's', abi.proc_null) || is(call, 'r', abi.proc_null)) {
    return single(0);
  }
  switch (call->function->shape) {
    case GATHER:
    case SCATTER: {
      /* The root of an intercommunicator has no block of its own. */
      if (is(call, 'r', abi.root)) {
        return single(0);
      }
      bool gathers = call->function->shape == GATHER;
      bool in_place = argument(call, gathers ? 'b' : 'B') == abi.in_place;
      return single(block_bytes(call, gathers == in_place ? RECEIVED : SENT, communicator->own_rank));
    }
    case REDUCE_SCATTER:
      return scattered_result(call, communicator->own_size);
    case ALLTOALL:
      return blocks_to(call, argument(call, 'b') == abi.in_place ? RECEIVED : SENT, communicator,
                       communicator->peer_count, NULL);
    case NEIGHBOR_ALLGATHER:
    case NEIGHBOR_ALLTOALL:
      return neighbor_blocks(call, communicator);
    default:
      return single(block_bytes(call, SENT, 0));
  }
}

uint64_t received_bytes(word status) {
  /* Asking the library adds 4% to a ping-pong. */
  if (abi.status_count_at) {
    return *(const size_t *)(status + (word)abi.status_count_at);
  }
  int count = 0;
  mpi.Get_count(status, abi.byte, &count);
  int64_t bytes = count;
  if (count == MPI_UNDEFINED) {
    mpi.Get_elements_x(status, abi.byte, &bytes);
  }
  return bytes > 0 ? (uint64_t)bytes : 0;
}
