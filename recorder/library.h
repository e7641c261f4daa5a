/* The real MPI library: its ABI's constants, and the local queries that the recorder makes. */
#pragma once

#include "call.h"

enum { MPI_SUCCESS = 0, MPI_UNDEFINED = -32766, MAX_STATUS_BYTES = 32, MAX_OBJECT_NAME = 256 };

struct abi {
  bool int_handles;
  int status_bytes;
  int status_count_at; /* where a status holds its bytes as a size_t; 0 if it does not */
  int any_source, any_tag, proc_null, root, thread_multiple, cartesian, graph;
  word in_place, status_ignore, comm_world, comm_self, comm_null, byte, datatype_null;
};

struct queries {
  int (*Query_thread)(int *level);
  int (*Type_size_x)(word type, int64_t *bytes);
  int (*Get_count)(word status, word type, int *count);
  int (*Get_elements_x)(word status, word type, int64_t *count);
  int (*Comm_rank)(word comm, int *rank);
  int (*Comm_size)(word comm, int *size);
  int (*Comm_test_inter)(word comm, int *flag);
  int (*Comm_get_name)(word comm, char *name, int *length);
  int (*Comm_group)(word comm, word *group);
  int (*Comm_remote_group)(word comm, word *group);
  int (*Group_size)(word group, int *size);
  int (*Group_translate_ranks)(word from, int count, const int *ranks, word to, int *result);
  int (*Group_free)(word *group);
  int (*Topo_test)(word comm, int *kind);
  int (*Cartdim_get)(word comm, int *dimensions);
  int (*Cart_shift)(word comm, int dimension, int step, int *before, int *after);
  int (*Graph_neighbors_count)(word comm, int rank, int *count);
  int (*Graph_neighbors)(word comm, int rank, int count, int *neighbors);
  int (*Dist_graph_neighbors_count)(word comm, int *in, int *out, int *weighted);
  int (*Dist_graph_neighbors)(word comm, int in, int *sources, int *source_weights, int out,
                              int *destinations, int *destination_weights);
};

extern struct abi abi;
extern struct queries mpi;

/* The definition that this library hides. Ends the process with a message if there is none. */
void *next_definition(const char *name);

/* Fills in abi and mpi. It may be called before MPI_Init. */
void identify_library(void);

static inline word handle_argument(const struct call *call, char letter) {
  word value = argument(call, letter);
  return abi.int_handles ? (uint32_t)value : value;
}

static inline word handle_at(word array, int index) {
  return abi.int_handles ? ((const uint32_t *)array)[index] : ((const word *)array)[index];
}
