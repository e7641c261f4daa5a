/* Shows in the record which call each thread is in, and adds up the time in MPI. */
#pragma once

#include "communicators.h"

/* A free slot with no operations yet. This and the other functions of a slot need the lock. */
struct slot *claim_slot(enum function_id id);

/* What a call sends, receives or joins in. Returns how many operations that is, at most two. */
int list_operations(const struct call *call, const struct communicator *communicator,
                    struct operation *operations);

/* Makes the slot visible, and returns the time. */
uint64_t enter_call(struct slot *slot);

/* Frees this thread's slot and counts the call. Returns its duration. */
uint64_t leave_call(enum function_id id, uint64_t start, uint64_t end);

static inline void add_operation(struct slot *slot, struct operation operation) {
  if (slot->operation_count < OPERATIONS_PER_SLOT) {
    slot->operations[slot->operation_count] = operation;
  }
  slot->operation_count++;
}
