/* The path that every wrapped call takes. */
#pragma once

#include <stddef.h>

#include "call.h"

struct wrapper {
  const char *symbol;
  enum function_id id;
  bool large_counts;
  mpi_function *_Atomic real; /* found at the first call */
};

/* Calls the function behind the wrapper, and records that unless it is part of another call. */
typedef int interceptor(struct wrapper *wrapper, const word *frame, word *arguments);

interceptor intercept;

/* The same for the functions that small messages mostly take, with seven arguments. */
interceptor intercept_Send, intercept_Isend, intercept_Recv, intercept_Irecv, intercept_Wait,
    intercept_Allreduce;

static inline __attribute__((always_inline)) interceptor *short_path_of(enum function_id id) {
  return id == ID_Send        ? intercept_Send
         : id == ID_Isend     ? intercept_Isend
         : id == ID_Recv      ? intercept_Recv
         : id == ID_Irecv     ? intercept_Irecv
         : id == ID_Wait      ? intercept_Wait
         : id == ID_Allreduce ? intercept_Allreduce
                              : NULL;
}
