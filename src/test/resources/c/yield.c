/* Preloaded into ranks that outnumber the cores, so that a wait does not last a whole time slice. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <unistd.h>

/* A real yield does little between ranks that Linux schedules in groups of their own. */
int sched_yield(void) { return usleep(20); }

/* MPICH on UCX has no setting that makes it yield. */
unsigned ucp_worker_progress(void *worker) {
  static unsigned (*progress)(void *);
  static unsigned idle;
  if (!progress) {
    /* RTLD_NEXT would miss a library that the JVM loaded for itself alone. */
    progress = dlsym(dlopen("libucp.so.0", RTLD_LAZY | RTLD_NOLOAD), "ucp_worker_progress");
  }
  unsigned events = progress(worker);
  if (events == 0 && ++idle % 16 == 0) {
    sched_yield();
  }
  return events;
}
