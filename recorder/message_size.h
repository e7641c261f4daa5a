/*
 * How many bytes a successful call has moved. Only arguments that the standard gives a meaning on
 * this rank are read, since the others may hold anything.
 */
#pragma once

#include "communicators.h"

struct message {
  bool exists;
  uint64_t bytes;
  uint64_t size; /* the same, but for calls with a block for each peer: then the mean block */
};

/* For any shape but RECEIVE. The blocks of an all-to-all that starts now are counted by peer. */
struct message measure_message(const struct call *call, const struct communicator *communicator);

/* What a completed receive has brought, which may be less than it had room for. */
uint64_t received_bytes(word status);
