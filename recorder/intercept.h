/* The path that every wrapped call takes. */
#pragma once

#include "call.h"

struct wrapper {
  const char *symbol;
  enum function_id id;
  bool large_counts;
  mpi_function *_Atomic real; /* found at the first call */
};

extern _Thread_local struct wrapper *called_wrapper;

/* Calls the function behind called_wrapper, and records that unless it is part of another call. */
int intercept(ARGUMENTS);
