#include "message_size.h"

#include "library.h"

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
  return (struct message){true, bytes, bytes};
}

/* The peers are NULL unless the blocks are to be counted as sent to them. */
static struct message blocks(const struct call *call, struct side side, int count,
                             const struct communicator *peers) {
  uint64_t total = 0, bytes = 0;
  for (int block = 0; block < count; block++) {
    if (block == 0 || has(call, side.counts)) {
      bytes = block_bytes(call, side, block);
    }
    total += bytes;
    if (peers && bytes) {
      lock();
      count_sent(peers->world_ranks[block], bytes);
      unlock();
    }
  }
  return (struct message){true, total, count ? total / (uint64_t)count : 0};
}

/* At the edge of a grid that is not periodic, a block goes nowhere. */
static struct message grid_blocks(const struct call *call, word grid) {
  int dimensions = 0;
  uint64_t total = 0, count = 0;
  mpi.Cartdim_get(grid, &dimensions);
  for (int dimension = 0; dimension < dimensions; dimension++) {
    int neighbors[2];
    mpi.Cart_shift(grid, dimension, 1, &neighbors[0], &neighbors[1]);
    for (int side = 0; side < 2; side++) {
      if (neighbors[side] != abi.proc_null) {
        total += block_bytes(call, SENT, 2 * dimension + side);
        count++;
      }
    }
  }
  return (struct message){true, total, count ? total / count : 0};
}

static struct message neighbor_blocks(const struct call *call, int own_rank) {
  word handle = handle_argument(call, 'c');
  int kind = 0, count = 0, unused;
  mpi.Topo_test(handle, &kind);
  if (kind == abi.cartesian) {
    return grid_blocks(call, handle);
  }
  if (kind == abi.graph) {
    mpi.Graph_neighbors_count(handle, own_rank, &count);
  } else {
    mpi.Dist_graph_neighbors_count(handle, &unused, &count, &unused);
  }
  return blocks(call, SENT, count, NULL);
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
      return blocks(call, SENT, communicator->own_size, NULL);
    case ALLTOALL:
      return blocks(call, argument(call, 'b') == abi.in_place ? RECEIVED : SENT,
                    communicator->peer_count, has(call, 'p') ? NULL : communicator);
    case NEIGHBOR_ALLTOALL:
      return neighbor_blocks(call, communicator->own_rank);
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
