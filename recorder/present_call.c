#include "present_call.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "library.h"

/* About a second. Renewing the calibration keeps the agent's clock and ours together. */
static const int64_t CALIBRATION_TICKS = INT64_C(1) << 31;

static _Thread_local int thread_id;
static _Thread_local struct slot *own_slot;
static int threads_inside;

/* Returns since when threads have been in MPI, if this was the last of them; else 0. */
static uint64_t free_own_slot(void) {
  if (!own_slot) {
    return 0;
  }
  __atomic_store_n(&own_slot->since, 0, __ATOMIC_RELEASE);
  own_slot = NULL;
  if (--threads_inside > 0) {
    return 0;
  }
  uint64_t since = record->inside_since;
  record->inside_since = 0;
  return since;
}

struct slot *claim_slot(enum function_id id) {
  /* An error handler may have left the last call by an exception or by longjmp. */
  free_own_slot();
  /* Threads beyond the last slot are counted, but not shown. */
  static struct slot unseen;
  struct slot *slot = record->slots;
  while (slot < record->slots + SLOTS && slot->since) {
    slot++;
  }
  if (slot == record->slots + SLOTS) {
    slot = &unseen;
  }
  if (!thread_id) {
    thread_id = (int)syscall(SYS_gettid);
  }
  slot->thread = thread_id;
  slot->function = (int16_t)id;
  slot->operation_count = 0;
  return slot;
}

static inline struct operation operation(const struct call *call,
                                         const struct communicator *communicator,
                                         enum operation_kind kind, char peer, char tag) {
  int tag_value = has(call, tag) ? int_argument(call, tag) : 0;
  return (struct operation){
      .function = (int16_t)call->id,
      .kind = (int16_t)kind,
      .communicator = communicator ? communicator->entry : NONE,
      .peer = has(call, peer) ? world_rank(communicator, int_argument(call, peer)) : NONE,
      .tag = !has(call, tag) ? NONE : tag_value == abi.any_tag ? ANY : tag_value};
}

int list_operations(const struct call *call, const struct communicator *communicator,
                    struct operation *operations) {
  int count = 0;
  if (has(call, 'd') && int_argument(call, 'd') != abi.proc_null) {
    operations[count++] = operation(call, communicator, SENDING, 'd', 'g');
  }
  if (has(call, 's') && int_argument(call, 's') != abi.proc_null) {
    operations[count++] = operation(call, communicator, RECEIVING, 's', 'G');
  }
  if (communicator && call->function->shape >= FREE) {
    operations[count++] = operation(call, communicator, JOINING, 'r', 'g');
  }
  return count;
}

static bool is_between_init_and_finalize(void) {
  return record->init_end && !record->finalize_start;
}

uint64_t enter_call(struct slot *slot) {
  uint64_t now = ticks();
  own_slot = slot;
  record->calls_begun++;
  if (threads_inside++ == 0 && is_between_init_and_finalize()) {
    record->inside_since = now;
  }
  __atomic_store_n(&slot->since, now, __ATOMIC_RELEASE);
  return now;
}

/* Two threads' readings may reach the lock in either order. */
static uint64_t elapsed(uint64_t start, uint64_t end) {
  return end > start ? end - start : 0;
}

uint64_t leave_call(enum function_id id, uint64_t start, uint64_t end) {
  uint64_t since = free_own_slot();
  if (since) {
    record->mpi_ticks += elapsed(since, end);
  }
  record->functions[id].count++;
  record->functions[id].ticks += elapsed(start, end);
  if ((int64_t)(end - record->recent_tick) > CALIBRATION_TICKS) {
    calibrate_clock();
  }
  return elapsed(start, end);
}
