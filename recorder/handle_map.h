/* A hash table from MPI handles, which are never 0, to values of one size. */
#pragma once

#include <stddef.h>

#include "call.h"

/* Set value_bytes, and leave the rest zero. */
struct handle_map {
  size_t value_bytes, count, capacity;
  word *keys;
  char *values;
};

/* NULL if there is none. The address holds until the map next changes. */
void *map_find(const struct handle_map *map, word key);

void map_put(struct handle_map *map, word key, const void *value);

void map_remove(struct handle_map *map, word key);

/* Zeroed memory. Ends the process with a message if there is none left. */
void *allocate(size_t count, size_t bytes);
