#include "topology.h"

#include "handle_map.h"
#include "library.h"

static int *destinations_in_grid(word grid, int *count) {
  int dimensions = 0;
  mpi.Cartdim_get(grid, &dimensions);
  *count = 2 * dimensions;
  int *ranks = allocate((size_t)*count, sizeof(int));
  for (int dimension = 0; dimension < dimensions; dimension++) {
    mpi.Cart_shift(grid, dimension, 1, &ranks[2 * dimension], &ranks[2 * dimension + 1]);
  }
  return ranks;
}

static int *destinations_in_graph(word graph, int own_rank, int *count) {
  mpi.Graph_neighbors_count(graph, own_rank, count);
  int *ranks = allocate((size_t)*count, sizeof(int));
  mpi.Graph_neighbors(graph, own_rank, *count, ranks);
  return ranks;
}

static int *destinations_in_distributed_graph(word graph, int *count) {
  int in = 0, weighted = 0;
  mpi.Dist_graph_neighbors_count(graph, &in, count, &weighted);
  /* The library also wants room for the sources, and for the weights of both. */
  int *ranks = allocate(2 * ((size_t)*count + (size_t)in), sizeof(int));
  int *weights = ranks + *count, *sources = weights + *count;
  mpi.Dist_graph_neighbors(graph, in, sources, sources + in, *count, ranks, weights);
  return ranks;
}

int *list_destinations(word communicator, int own_rank, int *count) {
  int kind = 0;
  mpi.Topo_test(communicator, &kind);
  if (kind == abi.cartesian) {
    return destinations_in_grid(communicator, count);
  }
  if (kind == abi.graph) {
    return destinations_in_graph(communicator, own_rank, count);
  }
  return destinations_in_distributed_graph(communicator, count);
}
