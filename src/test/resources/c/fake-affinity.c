/* Preloaded, it lets a launcher pin ranks to the CPUs of a saved topology, which this machine lacks.
 * A process's mask goes to a file in $FAKE_AFFINITY_FOLDER, not to the kernel, and so outlasts exec.
 * A process that nobody pinned has the first $FAKE_AFFINITY_CPUS CPUs. */
#define _GNU_SOURCE
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *open_mask(pid_t pid, const char *mode) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%d", getenv("FAKE_AFFINITY_FOLDER"), pid ? pid : getpid());
  return fopen(path, mode);
}

int sched_setaffinity(pid_t pid, size_t size, const cpu_set_t *cpus) {
  FILE *mask = open_mask(pid, "w");
  if (!mask) return -1;
  fwrite(cpus, 1, size, mask);
  return fclose(mask);
}

int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *cpus) {
  FILE *mask = open_mask(pid, "r");
  CPU_ZERO_S(size, cpus);
  if (mask) {
    size_t bytes = fread(cpus, 1, size, mask);
    fclose(mask);
    return bytes ? 0 : -1;
  }
  for (int cpu = atoi(getenv("FAKE_AFFINITY_CPUS")) - 1; cpu >= 0; cpu--) CPU_SET_S(cpu, size, cpus);
  return 0;
}
