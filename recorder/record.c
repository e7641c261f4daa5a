#include "record.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

_Static_assert(offsetof(struct record, slots) == 136 && sizeof(struct slot) == 152 &&
                   sizeof(struct communicator_entry) == 192 &&
                   sizeof(struct function_totals) == 832,
               "RecordFile.java has these sizes");

struct record *record;
bool concurrent;
pthread_mutex_t record_mutex = PTHREAD_MUTEX_INITIALIZER;
bool counter_is_steady;

/* Copies the first line of the file that starts with the prefix; else leaves an empty string. */
static void find_line(const char *path, const char *prefix, char *line, int capacity) {
  FILE *file = fopen(path, "re");
  bool found = false;
  while (file && !found && fgets(line, capacity, file)) {
    found = strncmp(line, prefix, strlen(prefix)) == 0;
  }
  if (!found) {
    line[0] = '\0';
  }
  if (file) {
    fclose(file);
  }
}

/* The kernel keeps time by the CPU's counter only where that runs evenly and alike on all CPUs. */
static bool kernel_trusts_counter(void) {
  char line[32];
  find_line("/sys/devices/system/clocksource/clocksource0/current_clocksource", "tsc\n", line,
            sizeof line);
  return line[0];
}

/* The space is claimed now, since a full disk would later kill the rank with SIGBUS. */
static struct record *map_new_file(const char *path, size_t bytes) {
  int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) {
    return MAP_FAILED;
  }
  int error = posix_fallocate(file, 0, (off_t)bytes);
  void *mapping = error ? MAP_FAILED : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  error = error ? error : errno;
  close(file);
  errno = error;
  return mapping;
}

/*
 * Under Yama's scope 1, this lets a py-spy that the agent starts read a rank behind a script. An MPI
 * library that needs its own choice of tracers makes that later, in MPI_Init.
 */
static void let_agent_trace(void) {
  const char *agent = getenv("JMPIRUN_AGENT_PID");
  if (agent) {
    prctl(PR_SET_PTRACER, atol(agent), 0, 0, 0);
  }
}

void open_record(const struct function *functions) {
  const char *path = getenv("JMPIRUN_RECORD_FILE");
  const char *ranks = getenv("JMPIRUN_SIZE");
  int world_size = ranks ? atoi(ranks) : 0;
  if (!path || world_size < 1) {
    return;
  }
  struct record *mapping =
      map_new_file(path, sizeof *record + (size_t)world_size * sizeof(uint64_t));
  if (mapping == MAP_FAILED) {
    /* If it exists, this process is not the rank but a later one that inherited its variables. */
    if (errno != EEXIST) {
      fprintf(stderr, "jmpirun: this rank runs unrecorded, since %s cannot be made: %m.\n", path);
    }
    return;
  }
  let_agent_trace();
  record = mapping;
  record->pid = getpid();
  record->init_thread = (int32_t)syscall(SYS_gettid);
  record->function_count = FUNCTION_COUNT;
  record->world_size = world_size;
  for (int id = 0; id < FUNCTION_COUNT; id++) {
    snprintf(record->functions[id].name, sizeof record->functions[id].name, "%s",
             functions[id].name);
  }
  counter_is_steady = kernel_trusts_counter();
  calibrate_clock();
  record->first_tick = record->recent_tick;
  record->first_nanos = record->recent_nanos;
  /* A first rate, for a rank that never gets out of MPI_Init. */
  while (record->recent_nanos - record->first_nanos < 100000) {
    calibrate_clock();
  }
  __atomic_store_n(&record->format, FORMAT, __ATOMIC_RELEASE);
}

__attribute__((cold, noinline)) void calibrate_clock(void) {
  /* The quickest of three readings is one that no other process interrupted. */
  uint64_t quickest = UINT64_MAX, tick = 0, nanos = 0;
  for (int attempt = 0; attempt < 3; attempt++) {
    uint64_t before = ticks();
    uint64_t now = nanos_on(CLOCK_MONOTONIC);
    uint64_t taken = ticks() - before;
    if (taken < quickest) {
      quickest = taken;
      tick = before + taken / 2;
      nanos = now;
    }
  }
  record->recent_tick = tick;
  record->recent_nanos = nanos;
}

/* getrusage would give the agent's peak where that is higher, since the figure survives exec. */
void note_usage(void) {
  char line[128];
  find_line("/proc/self/status", "VmHWM:", line, sizeof line);
  record->peak_bytes = line[0] ? strtoull(line + strlen("VmHWM:"), NULL, 10) * 1024 : 0;
  record->cpu_nanos = nanos_on(CLOCK_PROCESS_CPUTIME_ID);
  find_line("/proc/thread-self/schedstat", "", line, sizeof line);
  const char *second_field = strchr(line, ' ');
  if (second_field && syscall(SYS_gettid) == record->init_thread) {
    record->wait_nanos = strtoull(second_field, NULL, 10);
  }
}
