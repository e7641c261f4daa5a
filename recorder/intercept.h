/* The path that every wrapped call takes. */
#pragma once

#include "call.h"

struct wrapper {
  const char *symbol;
  enum function_id id;
  bool large_counts;
  mpi_function *_Atomic real; /* found at the first call */
};

/* Calls the function behind the wrapper, and records that unless it is part of another call. */
int intercept(struct wrapper *wrapper, const word *frame, word *arguments);

/* The same for MPI_Send and MPI_Recv, with seven arguments. */
int intercept_send(struct wrapper *wrapper, const word *frame, word *arguments);
int intercept_recv(struct wrapper *wrapper, const word *frame, word *arguments);
