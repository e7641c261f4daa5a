#include "communicators.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "handle_map.h"
#include "library.h"

static struct handle_map communicators = {.value_bytes = sizeof(struct communicator *)};
static struct handle_map windows = {.value_bytes = sizeof(struct communicator *)};

/* The usual communicator, which is found without hashing. It is never freed. */
static struct communicator *world;

static struct communicator *find_in(const struct handle_map *map, word handle) {
  struct communicator **found = map_find(map, handle);
  return found ? *found : NULL;
}

struct communicator *hold_communicator(const struct call *call) {
  struct communicator *found = NULL;
  if (has(call, 'c')) {
    word handle = handle_argument(call, 'c');
    found = handle == abi.comm_world ? world : find_in(&communicators, handle);
  } else if (has(call, 'x')) {
    found = find_in(&windows, handle_argument(call, 'x'));
  }
  if (found) {
    found->references++;
  }
  return found;
}

void release_communicator(struct communicator *communicator) {
  if (communicator && --communicator->references == 0) {
    if (communicator->entry != NONE) {
      record->communicators[communicator->entry].size = 0;
    }
    free(communicator);
  }
}

int world_rank(const struct communicator *communicator, int rank) {
  if (communicator && rank >= 0 && rank < communicator->peer_count) {
    return communicator->world_ranks[rank];
  }
  return rank == abi.any_source ? ANY : NONE;
}

static struct communicator *allocate_communicator(int peer_count) {
  return allocate(1, sizeof(struct communicator) + (size_t)peer_count * sizeof(int));
}

static struct communicator *ask_library(word handle) {
  word group = 0, world_group = 0;
  int is_inter = 0, peer_count = 0;
  mpi.Comm_test_inter(handle, &is_inter);
  (is_inter ? mpi.Comm_remote_group : mpi.Comm_group)(handle, &group);
  mpi.Comm_group(abi.comm_world, &world_group);
  mpi.Group_size(group, &peer_count);
  struct communicator *made = allocate_communicator(peer_count);
  made->peer_count = peer_count;
  mpi.Comm_rank(handle, &made->own_rank);
  mpi.Comm_size(handle, &made->own_size);
  int *ranks = allocate((size_t)peer_count, sizeof(int));
  for (int rank = 0; rank < peer_count; rank++) {
    ranks[rank] = made->world_ranks[rank] = rank;
  }
  if (handle != abi.comm_world) {
    mpi.Group_translate_ranks(group, peer_count, ranks, world_group, made->world_ranks);
  }
  for (int rank = 0; rank < peer_count; rank++) {
    if (made->world_ranks[rank] < 0) {
      made->world_ranks[rank] = NONE; /* a process of another world */
    }
  }
  free(ranks);
  mpi.Group_free(&group);
  mpi.Group_free(&world_group);
  return made;
}

/* Stores the members as runs such as 0, 4, 8. Returns their number, or 0 if they don't fit. */
static int store_members(const struct communicator *communicator, struct run *runs) {
  int count = 0;
  for (int rank = 0; rank < communicator->peer_count; rank++) {
    int member = communicator->world_ranks[rank];
    struct run *last = count ? &runs[count - 1] : NULL;
    if (member == NONE) {
      return 0;
    }
    if (last && last->count == 1) {
      last->stride = member - last->first;
    }
    if (last && member == last->first + last->count * last->stride) {
      last->count++;
    } else if (count < RUNS_PER_COMMUNICATOR) {
      runs[count++] = (struct run){.first = member, .count = 1};
    } else {
      return 0;
    }
  }
  return count;
}

static int publish(const struct communicator *communicator, const char *origin) {
  for (int index = 0; index < COMMUNICATOR_ENTRIES; index++) {
    struct communicator_entry *entry = &record->communicators[index];
    if (entry->size == 0) {
      snprintf(entry->name, sizeof entry->name, "unnamed (%s)", origin);
      entry->run_count = store_members(communicator, entry->runs);
      entry->size = communicator->peer_count;
      return index;
    }
  }
  return NONE;
}

static void enter(struct handle_map *map, word handle, struct communicator *made,
                  const char *origin) {
  lock();
  release_communicator(find_in(map, handle));
  made->references = 1;
  made->entry = publish(made, origin);
  map_put(map, handle, &made);
  unlock();
}

void rename_communicator(const struct communicator *communicator, word handle) {
  char name[MAX_OBJECT_NAME];
  int length = 0;
  mpi.Comm_get_name(handle, name, &length);
  if (length > 0 && communicator->entry != NONE) {
    struct communicator_entry *entry = &record->communicators[communicator->entry];
    snprintf(entry->name, sizeof entry->name, "%.*s", (int)sizeof entry->name - 1, name);
  }
}

__attribute__((cold, noinline)) void add_communicator(word handle, const char *origin) {
  if (handle != abi.comm_null) {
    struct communicator *made = ask_library(handle);
    enter(&communicators, handle, made, origin);
    if (handle == abi.comm_world || handle == abi.comm_self) {
      rename_communicator(made, handle);
    }
    if (handle == abi.comm_world) {
      world = made;
      world->references++;
    }
  }
}

/* A copy spares translating the ranks, for which Open MPI takes quadratic time. */
void add_created(const struct call *call, struct communicator *parent) {
  bool is_window = has(call, 'X');
  word handle = handle_at(argument(call, is_window ? 'X' : 'C'), 0);
  if (parent && (is_window || call->function->shape == DUPLICATE)) {
    struct communicator *copy = allocate_communicator(parent->peer_count);
    memcpy(copy, parent, sizeof *copy + (size_t)parent->peer_count * sizeof(int));
    enter(is_window ? &windows : &communicators, handle, copy, call->function->name);
  } else if (!is_window) {
    add_communicator(handle, call->function->name);
  }
}

struct communicator *remove_communicator(const struct call *call) {
  bool is_window = has(call, 'X');
  struct handle_map *map = is_window ? &windows : &communicators;
  word place = argument(call, is_window ? 'X' : 'C');
  struct communicator *found = place ? find_in(map, handle_at(place, 0)) : NULL;
  if (found) {
    map_remove(map, handle_at(place, 0));
  }
  return found;
}
