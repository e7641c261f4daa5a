/* The neighbours of a rank in a communicator with a topology. */
#pragma once

#include "call.h"

/*
 * The ranks that a neighbourhood collective sends to, in the order of its blocks. A rank may occur
 * twice, and MPI_PROC_NULL may be among them. The caller frees the list.
 */
int *list_destinations(word communicator, int own_rank, int *count);
