/* Keeps the crash library in the rank's own process alone. Programs and their children see LD_PRELOAD as
 * the user left it, yet a wrapper or a script's exec hands the library on. */
#include <limits.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "crash.h"

#define EXPORT __attribute__((visibility("default")))

static const char PRELOAD[] = "LD_PRELOAD=";

static char own_path[PATH_MAX];
static pid_t rank_pid;

/* Not getenv and unsetenv: bash has functions of those names, which don't work this early. */
char **find_variable(char *const *variables, const char *name_and_equals) {
  for (char *const *entry = variables; entry && *entry; entry++) {
    if (strncmp(*entry, name_and_equals, strlen(name_and_equals)) == 0) return (char **)entry;
  }
  return NULL;
}

/* Whoever preloaded us put us last. */
void leave_preload_list(void) {
  char **entry = find_variable(environ, PRELOAD);
  if (!entry) return;
  char *separator = strrchr(*entry, ':');
  strncpy(own_path, separator ? separator + 1 : *entry + strlen(PRELOAD), sizeof own_path - 1);
  rank_pid = getpid();
  if (separator) {
    *separator = '\0';
  } else {
    while ((entry[0] = entry[1])) entry++;
  }
}

typedef int exec_function(const char *, char *const *, char *const *);

/* The path is where exec will find the name. After a chroot, this library may be out of sight. */
static int hand_on(exec_function *exec, const char *name, const char *path, char *const *words, char *const *variables) {
  if (getpid() != rank_pid || !find_variable(variables, "JMPIRUN_JOB_FOLDER=") || access(own_path, R_OK) != 0 ||
      !takes_preload(path)) {
    return exec(name, words, variables);
  }
  char **others = find_variable(variables, PRELOAD);
  char preload[strlen(others ? *others : PRELOAD) + strlen(own_path) + 2];
  strcpy(others ? stpcpy(stpcpy(preload, *others), ":") : stpcpy(preload, PRELOAD), own_path);
  size_t count = 0;
  while (variables[count]) count++;
  char *extended[count + 2];
  for (size_t i = 0; i < count; i++) extended[i] = variables[i];
  extended[count] = extended[count + 1] = NULL;
  extended[others ? (size_t)(others - variables) : count] = preload;
  return exec(name, words, extended);
}

static int kernels_execve(const char *path, char *const *words, char *const *variables) {
  return syscall(SYS_execve, path, words, variables);
}

/* Shells call this. */
EXPORT int execve(const char *path, char *const words[], char *const variables[]) {
  return hand_on(kernels_execve, path, path, words, variables);
}

/* And env, numactl, taskset and their like call this. */
EXPORT int execvp(const char *name, char *const words[]) {
  char **search = find_variable(environ, "PATH=");
  if (strchr(name, '/')) return hand_on(execvpe, name, name, words, environ);
  for (const char *folder = search ? strchr(*search, '=') : ""; *folder;) {
    size_t length = strcspn(++folder, ":");
    char path[length + strlen(name) + 2];
    char *end = stpncpy(path, folder, length);
    strcpy(length ? stpcpy(end, "/") : end, name);
    if (access(path, X_OK) == 0) return hand_on(execvpe, name, path, words, environ);
    folder += length;
  }
  return execvpe(name, words, environ);
}
