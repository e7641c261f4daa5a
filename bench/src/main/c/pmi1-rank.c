/*
 * A real rank among simulated ones, which does over PMI-1 what Pmi1Ranks does.
 * It prints the peak memory of its parent, the agent.
 */
#include <arpa/inet.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int server;
static FILE *replies;

static char *reply(void) {
  static char line[2048];
  char *read = fgets(line, sizeof line, replies);
  assert(read);
  return line;
}

#define ASK(...) (dprintf(server, __VA_ARGS__), reply())

static void connect_to_agent(void) {
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_port = htons(atoi(strchr(getenv("PMI_PORT"), ':') + 1)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  server = socket(AF_INET, SOCK_STREAM, 0);
  int failed = connect(server, (struct sockaddr *)&address, sizeof address);
  assert(!failed);
  replies = fdopen(server, "r");
}

static void check_address(int rank) {
  char expected[2048];
  sprintf(expected, " value=%01024d\n", rank);
  char *found = strstr(ASK("cmd=get key=address-%d\n", rank), expected);
  assert(found);
}

int main(void) {
  int rank = atoi(getenv("PMI_RANK")), size = atoi(getenv("PMI_SIZE"));
  int step = atoi(getenv("JMPIRUN_LOCAL_SIZE"));
  char status[64];
  connect_to_agent();
  ASK("cmd=initack pmiid=%d\n", rank);
  while (!strstr(reply(), "debug=")) {
  }
  ASK("cmd=put key=address-%d value=%01024d\n", rank, rank);
  ASK("cmd=barrier_in\n");
  check_address((rank + step) % size);
  check_address((rank + size - step) % size);
  ASK("cmd=barrier_in\n");
  ASK("cmd=barrier_in\n");
  ASK("cmd=finalize\n");
  sprintf(status, "/proc/%d/status", getppid());
  return execlp("grep", "grep", "VmHWM", status, NULL);
}
