/* One call of an MPI function, with its arguments as machine words, so that no mpi.h is needed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uintptr_t word;

/*
 * Every function is called with the most arguments that any takes. On Linux x86-64 and aarch64 a
 * callee never sees the surplus.
 */
#define ARGUMENTS                                                                            \
  word a0, word a1, word a2, word a3, word a4, word a5, word a6, word a7, word a8, word a9, \
      word a10, word a11, word a12
typedef int mpi_function(ARGUMENTS);
typedef int short_function(word, word, word, word, word, word, word);

enum function_id {
#define CALL(name, shape, signature) ID_##name,
#define LARGE CALL
#include "calls.def"
  FUNCTION_COUNT
};

/* What a function does, as far as recording it goes. From FREE on, a whole group calls it. */
enum shape {
  PLAIN,
  INIT,
  FINALIZE,
  SEND,
  RECEIVE,
  START,
  COMPLETE,
  FREE_REQUEST,
  RENAME,
  FREE,
  COLLECTIVE,
  REDUCE_SCATTER,
  GATHER,
  SCATTER,
  ALLTOALL,
  NEIGHBOR_ALLGATHER,
  NEIGHBOR_ALLTOALL,
  CREATE,
  DUPLICATE
};

struct function {
  enum shape shape;
  /* For each letter of the signature, its argument's index plus one; 0 for the other letters. */
  uint8_t position['z' - 'A' + 1];
  const char *name;
  bool is_short; /* its calls hold only the seven arguments of a short_function */
};

struct call {
  enum function_id id;
  const struct function *function;
  bool large_counts;
  word *arguments;
  mpi_function *real;
};

static inline bool has(const struct call *call, char letter) {
  return call->function->position[letter - 'A'];
}

static inline word *place_of(const struct call *call, char letter) {
  return &call->arguments[call->function->position[letter - 'A'] - 1];
}

static inline word argument(const struct call *call, char letter) {
  return *place_of(call, letter);
}

/* The upper half of an int's word is undefined. */
static inline int int_argument(const struct call *call, char letter) {
  return (int)argument(call, letter);
}

static inline int call_library(const struct call *call) {
  const word *a = call->arguments;
  if (call->function->is_short) {
    return ((short_function *)(void (*)(void))call->real)(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
  }
  return call->real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11],
                    a[12]);
}
