/*
 * How many bytes a successful call has moved. Only arguments that the standard gives a meaning on
 * this rank are read, since the others may hold anything.
 */
#pragma once

#include "communicators.h"

/* What a collective with a block for each peer sends to whom. */
struct blocks {
  int count;
  struct block {
    int peer; /* a rank in MPI_COMM_WORLD, or NONE */
    uint64_t bytes;
  } each[];
};

struct message {
  bool exists;
  uint64_t bytes;
  uint64_t size; /* the same, but for calls with a block for each peer: then the mean block */
  struct blocks *blocks; /* or NULL */
};

/* For any shape but RECEIVE. The caller frees the message's blocks. */
struct message measure_message(const struct call *call, const struct communicator *communicator);

/* What a completed receive has brought, which may be less than it had room for. */
uint64_t received_bytes(word status);

/* Needs the lock. */
static inline void count_blocks(const struct blocks *blocks) {
  for (int i = 0; blocks && i < blocks->count; i++) {
    count_sent(blocks->each[i].peer, blocks->each[i].bytes);
  }
}
