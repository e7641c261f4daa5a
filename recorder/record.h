/*
 * The file that a rank counts into. It is mapped, so the agent can read it while the rank runs and
 * after it was killed. RecordFile.java has the same layout: change FORMAT in both along with it.
 */
#pragma once

#include <pthread.h>
#include <time.h>

#include "call.h"

enum {
  FORMAT = 2,
  SLOTS = 64,
  OPERATIONS_PER_SLOT = 8,
  COMMUNICATOR_ENTRIES = 256,
  RUNS_PER_COMMUNICATOR = 10,
  SIZE_CLASSES = 32
};

/* In place of a peer or a tag. */
enum { ANY = -1, NONE = -2 };

enum operation_kind { SENDING, RECEIVING, JOINING };

struct operation {
  int16_t function;
  int16_t kind;
  int32_t communicator; /* an index into the entries, or NONE */
  int32_t peer;         /* a rank in MPI_COMM_WORLD */
  int32_t tag;
};

/* The call that one thread is in. */
struct slot {
  uint64_t since; /* 0 while the slot is free; written last */
  int32_t thread;
  int16_t function;
  int16_t unused;
  int64_t operation_count; /* may be more than are listed */
  struct operation operations[OPERATIONS_PER_SLOT];
};

struct communicator_entry {
  char name[64];
  int32_t size;      /* 0 while the entry is free */
  int32_t run_count; /* 0 if the members don't fit */
  struct run {
    int32_t first, count, stride;
  } runs[RUNS_PER_COMMUNICATOR];
};

/* Class 0 is for empty messages, and class k for those from 2^(k-1) bytes to under 2^k. */
struct size_class {
  uint64_t count, bytes, ticks;
};

struct function_totals {
  char name[40];
  uint64_t count, bytes, ticks;
  struct size_class sizes[SIZE_CLASSES];
};

/* Times are in ticks. Two moments that are also known on CLOCK_MONOTONIC give their rate. */
struct record {
  int32_t format, pid, init_thread, function_count, world_size, unused;
  uint64_t first_tick, first_nanos, recent_tick, recent_nanos;
  uint64_t init_end, finalize_start, finalize_end;
  uint64_t mpi_ticks;    /* with at least one thread in MPI, up to inside_since */
  uint64_t inside_since; /* 0 while no thread is in MPI */
  uint64_t calls_begun;
  uint64_t cpu_nanos, peak_bytes;
  uint64_t wait_nanos_at_init, wait_nanos; /* of init_thread, ready to run but without a CPU */
  struct slot slots[SLOTS];
  struct communicator_entry communicators[COMMUNICATOR_ENTRIES];
  struct function_totals functions[FUNCTION_COUNT];
  uint64_t bytes_to_peer[];
};

/* NULL unless this process is being recorded. */
extern struct record *record;

/* Whether threads may be in MPI at the same time. */
extern bool concurrent;
extern pthread_mutex_t record_mutex;
extern bool counter_is_steady;

/* Maps the file that the agent has named, if it has. */
void open_record(const struct function *functions);

/* Notes the present moment on both clocks. */
void calibrate_clock(void);

/* Notes the process's CPU time and peak memory, and how long it has waited for a CPU. */
void note_usage(void);

/* Guards the record and the tables of handles. MPI is never called while it is held. */
static inline void lock(void) {
  if (__builtin_expect(concurrent, false)) {
    pthread_mutex_lock(&record_mutex);
  }
}

static inline void unlock(void) {
  if (__builtin_expect(concurrent, false)) {
    pthread_mutex_unlock(&record_mutex);
  }
}

static inline uint64_t nanos_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t ticks(void) {
#ifdef __x86_64__
  if (__builtin_expect(counter_is_steady, true)) {
    return __builtin_ia32_rdtsc();
  }
#endif
  return nanos_on(CLOCK_MONOTONIC);
}

static inline struct size_class *size_class_of(enum function_id id, uint64_t size) {
  int index = size ? 64 - __builtin_clzll(size) : 0;
  return &record->functions[id].sizes[index < SIZE_CLASSES ? index : SIZE_CLASSES - 1];
}

/* Counts one message. Its size is less than its bytes where it has a block for each peer. */
static inline void count_message(enum function_id id, uint64_t bytes, uint64_t size,
                                 uint64_t duration) {
  struct size_class *class = size_class_of(id, size);
  record->functions[id].bytes += bytes;
  class->count++;
  class->bytes += size;
  class->ticks += duration;
}

static inline void count_sent(int peer, uint64_t bytes) {
  if (peer >= 0 && peer < record->world_size) {
    record->bytes_to_peer[peer] += bytes;
  }
}
