/* Preloaded into a native rank, so that jmpirun can say where it died. On a fatal signal it copies the
 * thread's registers and stack, and the memory map, into the job's folder. Then the signal takes the course
 * that it would have taken. CrashSnapshots.java reads the files.
 *
 * It uses only what glibc has had since 2.14, since a missing symbol version would keep the rank from starting. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "crash.h"

enum { MOST_REGISTERS = 32, PAGE = 4096, RED_ZONE = 128, MOST_STACK = 2 << 20 };

/* The stack's bytes follow it in the file. */
struct header {
  uint64_t stack_start, program_counter;
  uint64_t registers[MOST_REGISTERS]; /* by DWARF number */
};

static const int FATAL_SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static struct sigaction former[SIGSEGV + 1];
static const char *job_folder;
static pid_t rank_pid;
static char writing;

/* After a stack overflow the handler has no other room. Pages that are never touched cost nothing. */
static char handler_stack[256 << 10];

/* Returns the stack pointer. */
static uint64_t copy_registers(const mcontext_t *from, struct header *to) {
#if defined(__x86_64__)
  static const int ORDER[] = {REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
                              REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
  for (size_t i = 0; i < sizeof ORDER / sizeof *ORDER; i++) to->registers[i] = from->gregs[ORDER[i]];
  to->program_counter = from->gregs[REG_RIP];
  return from->gregs[REG_RSP];
#else
  for (int i = 0; i < 31; i++) to->registers[i] = from->regs[i];
  to->program_counter = from->pc;
  return to->registers[31] = from->sp;
#endif
}

/* snprintf is not safe in a handler. */
static char *append_number(char *end, unsigned number) {
  if (number >= 10) end = append_number(end, number / 10);
  *end = (char)('0' + number % 10);
  return end + 1;
}

/* Fails for a second thread that meets the same signal. */
static int create_file(int signal, const char *ending) {
  static char path[PATH_MAX + 64];
  char *end = append_number(stpcpy(stpcpy(path, job_folder), "/crash-"), rank_pid);
  strcpy(append_number(stpcpy(end, "-"), signal), ending);
  return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

static void save_memory_map(int signal) {
  static char buffer[PAGE];
  int from = open("/proc/self/maps", O_RDONLY | O_CLOEXEC), to = create_file(signal, ".maps");
  ssize_t count;
  while ((count = read(from, buffer, sizeof buffer)) > 0 && write(to, buffer, count) == count) {
  }
  close(from);
  close(to);
}

/* write() reports memory that can't be read, where a copy of our own would fault. */
static void save_thread(int signal, const ucontext_t *context) {
  struct header header = {0};
  int file = create_file(signal, ".stack");
  if (file < 0) return;
  uint64_t start = (copy_registers(&context->uc_mcontext, &header) - RED_ZONE) & -(uint64_t)PAGE;
  /* After an overflow, the stack pointer is below the stack's lowest page. */
  for (uint64_t last = start + MOST_STACK; start < last && pwrite(file, (void *)start, 1, 0) != 1;) start += PAGE;
  header.stack_start = start;
  if (write(file, &header, sizeof header) == sizeof header) {
    for (uint64_t page = start; page < start + MOST_STACK && write(file, (void *)page, PAGE) == PAGE;) page += PAGE;
  }
  close(file);
}

static void on_fatal_signal(int signal, siginfo_t *info, void *context) {
  int saved_errno = errno;
  if (getpid() == rank_pid) {
    /* A second thread must not end the process while the first is writing. */
    while (__atomic_test_and_set(&writing, __ATOMIC_ACQUIRE)) {
    }
    save_memory_map(signal);
    save_thread(signal, context);
    __atomic_clear(&writing, __ATOMIC_RELEASE);
  }
  /* The same signal arrives again when we return, for the former handler or the core file. */
  sigaction(signal, &former[signal], NULL);
  if (syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), signal, info) != 0) raise(signal);
  errno = saved_errno;
}

__attribute__((constructor)) static void install(void) {
  static char folder[PATH_MAX];
  leave_preload_list();
  char **variable = find_variable(environ, "JMPIRUN_JOB_FOLDER=");
  if (!variable || strlen(*variable) >= sizeof folder) return;
  job_folder = strcpy(folder, strchr(*variable, '=') + 1);
  rank_pid = getpid();

  /* Under Yama's scope 1, this lets a py-spy that the agent starts read the rank. */
  prctl(PR_SET_PTRACER, getppid(), 0, 0, 0);

  stack_t stack;
  if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE) {
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
  }
  struct sigaction action = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigfillset(&action.sa_mask);
  for (size_t i = 0; i < sizeof FATAL_SIGNALS / sizeof *FATAL_SIGNALS; i++) {
    sigaction(FATAL_SIGNALS[i], &action, &former[FATAL_SIGNALS[i]]);
  }
}
