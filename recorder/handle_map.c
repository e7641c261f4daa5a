#include "handle_map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t bytes) {
  void *memory = calloc(count ? count : 1, bytes);
  if (!memory) {
    fputs("jmpirun: the rank is out of memory.\n", stderr);
    abort();
  }
  return memory;
}

static size_t home_of(const struct handle_map *map, word key) {
  return (key * 0x9e3779b97f4a7c15u >> 32) & (map->capacity - 1);
}

/* Where the key is, or the gap where it would go. */
static size_t index_of(const struct handle_map *map, word key) {
  size_t index = home_of(map, key);
  while (map->keys[index] && map->keys[index] != key) {
    index = (index + 1) & (map->capacity - 1);
  }
  return index;
}

static void *value_at(const struct handle_map *map, size_t index) {
  return map->values + index * map->value_bytes;
}

static void grow(struct handle_map *map) {
  struct handle_map old = *map;
  map->count = 0;
  map->capacity = old.capacity ? 2 * old.capacity : 64;
  map->keys = allocate(map->capacity, sizeof(word));
  map->values = allocate(map->capacity, map->value_bytes);
  for (size_t index = 0; index < old.capacity; index++) {
    if (old.keys[index]) {
      map_put(map, old.keys[index], value_at(&old, index));
    }
  }
  free(old.keys);
  free(old.values);
}

void *map_find(const struct handle_map *map, word key) {
  if (!map->count) {
    return NULL;
  }
  size_t index = index_of(map, key);
  return map->keys[index] ? value_at(map, index) : NULL;
}

void map_put(struct handle_map *map, word key, const void *value) {
  if (2 * map->count >= map->capacity) {
    grow(map);
  }
  size_t index = index_of(map, key);
  map->count += !map->keys[index];
  map->keys[index] = key;
  memcpy(value_at(map, index), value, map->value_bytes);
}

/* Later keys move up into the gap, so that no marks of deleted ones pile up. */
void map_remove(struct handle_map *map, word key) {
  if (!map_find(map, key)) {
    return;
  }
  size_t mask = map->capacity - 1, gap = index_of(map, key);
  for (size_t index = (gap + 1) & mask; map->keys[index]; index = (index + 1) & mask) {
    if (((index - home_of(map, map->keys[index])) & mask) >= ((index - gap) & mask)) {
      map->keys[gap] = map->keys[index];
      memcpy(value_at(map, gap), value_at(map, index), map->value_bytes);
      gap = index;
    }
  }
  map->keys[gap] = 0;
  map->count--;
}
