/* Notes what its launcher gave it, in a file of ~/records: fields KEY=VALUE, each ended by a zero.
 * It never calls MPI_Init, which would only cost time. These arguments give it more to do:
 *   read=RANK       that rank, or "all", notes its standard input
 *   exit=RANK:CODE  that rank exits with the code, once every rank has its record
 *   kill=RANK:N     the same, but it dies on signal N
 *   hang            every rank sleeps for 15 s */
#define _GNU_SOURCE
#include <glob.h>
#include <limits.h>
#include <mpi.h>
#include <pwd.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[PATH_MAX / 2];

static int number(const char *open_mpi, const char *hydra) {
  const char *text = getenv(open_mpi) ? getenv(open_mpi) : getenv(hydra);
  return text ? atoi(text) : -1;
}

static void note_place(FILE *record) {
  char text[PATH_MAX];
  cpu_set_t cpus;
  gethostname(text, sizeof text);
  fprintf(record, "host=%s%c", text, 0);
  fprintf(record, "folder=%s%c", getcwd(text, sizeof text), 0);
  sched_getaffinity(0, sizeof cpus, &cpus);
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET(cpu, &cpus)) fprintf(record, "cpu=%d%c", cpu, 0);
}

static void note_input(FILE *record) {
  fputs("input=", record);
  for (int byte; (byte = getchar()) != EOF;) fputc(byte, record);
  fputc(0, record);
}

static void write_record(int rank, char **argv) {
  char draft[PATH_MAX], name[PATH_MAX];
  snprintf(draft, sizeof draft, "%s/.%d", folder, getpid());
  snprintf(name, sizeof name, "%s/%d", folder, getpid());
  FILE *record = fopen(draft, "w");
  if (!record) abort();
  note_place(record);
  for (char **word = argv + 1; *word; word++) {
    int reader;
    fprintf(record, "argument=%s%c", *word, 0);
    if (!strcmp(*word, "read=all") || (sscanf(*word, "read=%d", &reader) == 1 && reader == rank))
      note_input(record);
  }
  for (char **entry = environ; *entry; entry++) fprintf(record, "variable=%s%c", *entry, 0);
  fclose(record);
  rename(draft, name);
}

static void await_records(size_t ranks) {
  char pattern[PATH_MAX];
  snprintf(pattern, sizeof pattern, "%s/*", folder);
  for (size_t found = 0; found < ranks; usleep(20000)) {
    glob_t records;
    found = glob(pattern, 0, NULL, &records) ? 0 : records.gl_pathc;
    globfree(&records);
  }
}

int main(int argc, char **argv) {
  int rank = number("OMPI_COMM_WORLD_RANK", "PMI_RANK");
  int size = number("OMPI_COMM_WORLD_SIZE", "PMI_SIZE");
  int started, failing, how;
  /* This links the library, which tells jmpirun whose launcher it stands in for. */
  MPI_Initialized(&started);
  /* Not $HOME: a launch may withhold it. */
  snprintf(folder, sizeof folder, "%s/records", getpwuid(getuid())->pw_dir);
  dprintf(STDOUT_FILENO, "probe %d says\n", rank);
  dprintf(STDERR_FILENO, "probe %d warns\n", rank);
  write_record(rank, argv);
  for (int i = 1; i < argc; i++) {
    if (!strcmp(argv[i], "hang")) sleep(15);
    if (sscanf(argv[i], "%*4[a-z]=%d:%d", &failing, &how) == 2 && failing == rank) {
      await_records(size);
      if (argv[i][0] == 'k') raise(how);
      return how;
    }
  }
  return 0;
}
