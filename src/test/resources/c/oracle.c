/*
 * Runs the collectives that tuning can change, and checks every byte against plain arithmetic.
 *
 *   oracle [seed=N] [one-in=N] [only=bcast,...] [bytes=N,...] [without=FEATURE,...]
 *
 * one-in runs that share of the cases, drawn by the seed. bytes are the sizes of one rank's block;
 * of the default sizes, a long one gets fewer cases in proportion to its length.
 * FEATURE is ordered (non-commutative operations), mixed (ranks differ in datatype), derived,
 * backward (negative strides), in-place, unused (junk in unused arguments), narrow (8- and 16-bit
 * sums) or subcommunicators.
 * Rank 0 prints "N cases, M wrong"; a rank that fails a case prints it on a line of its own.
 */
#define _GNU_SOURCE
#include <mpi.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

enum { GUARD_BYTES = 256, POISON = 0xA5, HANG_SECONDS = 30, MOST_REPORTS = 5, MOST_RANKS = 64, LONG_BYTES = 8192 };

/* ---- The cases ---- */

enum collective { BARRIER, BCAST, GATHER, SCATTER, ALLGATHER, ALLGATHERV, ALLTOALL, REDUCE, ALLREDUCE };
static const char *const COLLECTIVES[] = {
    "barrier", "bcast", "gather", "scatter", "allgather", "allgatherv", "alltoall", "reduce", "allreduce"};

/* Ways to lay the same elements out. MIXED gives each rank, and each of its buffers, another. */
enum shape { PLAIN, WHOLE, TRIPLES, COLUMN, SPACED, BACKWARD, BACKWARD_TRIPLES, MIXED };
static const char *const SHAPES[] = {
    "plain", "whole", "triples", "column", "spaced", "backward", "backward-triples", "mixed"};

/* What a program passes for the arguments that MPI must ignore. */
enum unused { REAL_VALUES, NULL_TYPE, ZERO_HANDLE, GARBAGE_COUNT };
static const char *const UNUSED[] = {"real", "MPI_DATATYPE_NULL", "zero-handle", "garbage-count"};

enum operation { COPY, SUM_U8, SUM_I16, SUM_I32, SUM_DOUBLE, MAX_U64, XOR_U32, USER_SUM, ORDERED };
static const struct {
  const char *name;
  int width;
} OPERATIONS[] = {{"copy", 4},    {"sum-u8", 1},  {"sum-i16", 2},  {"sum-i32", 4}, {"sum-double", 8},
                  {"max-u64", 8}, {"xor-u32", 4}, {"user-sum", 4}, {"ordered", 4}};

struct call {
  enum collective collective;
  MPI_Comm comm;
  int rank, ranks, root;
  bool in_place;
  int elements; /* in one rank's block */
  enum shape shape;
  enum unused unused;
  enum operation operation;
  uint64_t salt; /* the same on every rank, and different in every case */
};

static const char DEFAULT_SIZES[] = "0,4,12,28,1020,1024,1032,2052,16380,16392,70008,300000";

static struct {
  uint64_t seed, one_in;
  const char *only, *bytes, *without;
} options = {1, 1, NULL, DEFAULT_SIZES, ""};

static char description[256];
static long cases, wrong;

static uint64_t mix(uint64_t x) {
  x = (x ^ x >> 31) * 0x9E3779B97F4A7C15u + 1;
  x = (x ^ x >> 29) * 0xD1342543DE82EF95u;
  return x ^ x >> 32;
}

static bool listed(const char *list, const char *word) {
  for (const char *at = list; (at = strstr(at, word)); at++) {
    char after = at[strlen(word)];
    if ((at == list || at[-1] == ',') && (after == ',' || after == '\0')) return true;
  }
  return false;
}

static void report(const char *what) {
  if (++wrong <= MOST_REPORTS) printf("WRONG %s: %s\n", description, what);
}

/* A crash or a hang must name its case too. */
static void die(int signal_number) {
  char line[sizeof description + 16];
  char *end = stpcpy(stpcpy(stpcpy(line, "WRONG "), description), signal_number == SIGALRM ? ": hang\n" : ": crash\n");
  _exit(write(STDOUT_FILENO, line, (size_t)(end - line)) < 0 ? 3 : 2);
}

/* After an error the ranks are out of step, so nothing more can be checked. */
static void require(int code) {
  if (code == MPI_SUCCESS) return;
  char text[MPI_MAX_ERROR_STRING];
  int length;
  MPI_Error_string(code, text, &length);
  printf("WRONG %s: %s\n", description, text);
  _exit(2);
}

/* ---- Values ---- */

/* Element i of what one rank gives another. */
static uint64_t value(const struct call *call, int from, int to, int i) {
  uint64_t bits = mix(call->salt + ((uint64_t)from << 48) + ((uint64_t)to << 32) + (uint64_t)i);
  if (call->operation == SUM_DOUBLE) return bits % 1000000; /* whole, so that sums are exact */
  return call->operation == ORDERED ? bits | 0x10000 : bits;
}

/* ORDERED composes maps x -> a * x + b modulo 2^16; a is odd, so no operand is ever lost. */
static uint64_t combine(enum operation operation, uint64_t left, uint64_t right) {
  uint64_t a = left >> 16 & 0xFFFF, b = left & 0xFFFF, c = right >> 16 & 0xFFFF, d = right & 0xFFFF;
  switch (operation) {
    case MAX_U64: return left > right ? left : right;
    case XOR_U32: return left ^ right;
    case ORDERED: return (a * c & 0xFFFF) << 16 | ((a * d + b) & 0xFFFF);
    default: return left + right;
  }
}

static void store(enum operation operation, unsigned char *at, uint64_t number) {
  switch (OPERATIONS[operation].width) {
    case 1: *at = (uint8_t)number; break;
    case 2: *(uint16_t *)at = (uint16_t)number; break;
    case 4: *(uint32_t *)at = (uint32_t)number; break;
    default:
      if (operation == SUM_DOUBLE) *(double *)at = (double)number;
      else *(uint64_t *)at = number;
  }
}

/* ---- Layouts and guarded buffers ---- */

/* One item of a datatype, in elements. */
struct layout {
  int per_item, stride, extent;
};

static struct layout layout_of(enum shape shape, int elements) {
  /* Libraries skip a call on a rank whose count is 0, so an empty block is 0 items everywhere. */
  bool triples = shape == TRIPLES || shape == BACKWARD_TRIPLES;
  switch (elements == 0 || (triples && elements % 3 != 0) ? PLAIN : shape) {
    case WHOLE: return (struct layout){elements, 1, elements};
    case TRIPLES: return (struct layout){3, 1, 3};
    case COLUMN: return (struct layout){elements, 2, 2 * elements - 1};
    case SPACED: return (struct layout){1, 1, 2};
    case BACKWARD: return (struct layout){elements, -1, elements};
    case BACKWARD_TRIPLES: return (struct layout){3, -2, 5};
    default: return (struct layout){1, 1, 1};
  }
}

static long position(struct layout layout, long element) {
  if (layout.per_item == 1) return element * layout.extent;
  return element / layout.per_item * layout.extent + element % layout.per_item * layout.stride;
}

static MPI_Datatype element_type(enum operation operation) {
  switch (operation) {
    case SUM_U8: return MPI_UINT8_T;
    case SUM_I16: return MPI_SHORT;
    case SUM_I32: return MPI_INT;
    case SUM_DOUBLE: return MPI_DOUBLE;
    case MAX_U64: return MPI_UINT64_T;
    default: return MPI_UINT32_T;
  }
}

/* What MPI is given for one side of a call, and the bytes that must be there afterwards. */
struct buffer {
  void *address;
  int count;
  MPI_Datatype type;
  bool derived;
  struct layout layout;
  unsigned char *memory, *expected;
  size_t size, origin;
};

static struct buffer new_buffer(const struct call *call, int side, int blocks) {
  enum shape shape = call->shape;
  if (shape == MIXED) shape = (enum shape)(mix(call->salt + 2 * (uint64_t)call->rank + (uint64_t)side) % MIXED);
  struct layout layout = layout_of(shape, call->elements);
  size_t width = (size_t)OPERATIONS[call->operation].width;
  struct buffer buffer = {.count = call->elements / layout.per_item, .layout = layout, .derived = layout.extent > 1};
  size_t lead = layout.stride < 0 ? (size_t)layout.extent - 1 : 0;
  buffer.origin = GUARD_BYTES + lead * width;
  buffer.size = 2 * GUARD_BYTES + (size_t)blocks * (size_t)buffer.count * (size_t)layout.extent * width;
  buffer.memory = memset(malloc(buffer.size), POISON, buffer.size);
  buffer.expected = memset(malloc(buffer.size), POISON, buffer.size);
  buffer.address = buffer.memory + buffer.origin;
  MPI_Datatype element = buffer.type = element_type(call->operation);
  if (buffer.derived) {
    require(layout.per_item == 1 ? MPI_Type_create_resized(element, 0, (MPI_Aint)width * layout.extent, &buffer.type)
                                 : MPI_Type_vector(layout.per_item, 1, layout.stride, element, &buffer.type));
    require(MPI_Type_commit(&buffer.type));
  }
  return buffer;
}

static unsigned char *element_at(const struct call *call, const struct buffer *buffer, unsigned char *image, long i) {
  return image + buffer->origin + position(buffer->layout, i) * OPERATIONS[call->operation].width;
}

/* The block must hold what one rank gives another when the call returns. */
static void expect_block(const struct call *call, struct buffer *buffer, int block, int from, int to) {
  for (int i = 0; i < call->elements; i++) {
    unsigned char *at = element_at(call, buffer, buffer->expected, (long)block * call->elements + i);
    store(call->operation, at, value(call, from, to, i));
  }
}

/* What has been expected so far is the call's input. */
static void write_input(struct buffer *buffer) { memcpy(buffer->memory, buffer->expected, buffer->size); }

static void check_and_free(struct buffer *buffer, const char *name) {
  if (memcmp(buffer->memory, buffer->expected, buffer->size) != 0) {
    size_t at = 0;
    while (buffer->memory[at] == buffer->expected[at]) at++;
    bool guard = at < GUARD_BYTES || at >= buffer->size - GUARD_BYTES;
    char what[80];
    snprintf(what, sizeof what, "%s buffer differs at byte %ld%s", name, (long)at - GUARD_BYTES, guard ? ", a guard" : "");
    report(what);
  }
  if (buffer->derived) MPI_Type_free(&buffer->type);
  free(buffer->memory);
  free(buffer->expected);
}

/* The arguments for a buffer that MPI must ignore. The buffer itself is still checked. */
static struct buffer ignored(const struct call *call, struct buffer real) {
  switch (call->unused) {
    case NULL_TYPE: return (struct buffer){.type = MPI_DATATYPE_NULL};
    case ZERO_HANDLE: return (struct buffer){.type = (MPI_Datatype)0};
    case GARBAGE_COUNT: return (struct buffer){.address = real.address, .count = 1 << (7 * call->rank + 3) % 24, .type = MPI_BYTE};
    default: return real;
  }
}

static struct buffer in_place(const struct call *call, struct buffer real) {
  struct buffer arguments = ignored(call, real);
  arguments.address = MPI_IN_PLACE;
  return arguments;
}

/* ---- The collectives ---- */

/* The root comes late. Hosts are all one machine here, so their clocks agree. */
static void barrier(const struct call *call) {
  struct timespec entered, left;
  if (call->rank == call->root) usleep(2000);
  clock_gettime(CLOCK_MONOTONIC, &entered);
  require(MPI_Barrier(call->comm));
  clock_gettime(CLOCK_MONOTONIC, &left);
  int64_t last_entry = entered.tv_sec * 1000000000LL + entered.tv_nsec;
  require(MPI_Bcast(&last_entry, 1, MPI_INT64_T, call->root, call->comm));
  if (left.tv_sec * 1000000000LL + left.tv_nsec < last_entry) report("left before the root had entered");
}

static void bcast(const struct call *call) {
  struct buffer data = new_buffer(call, 0, 1);
  expect_block(call, &data, 0, call->root, 0);
  if (call->rank == call->root) write_input(&data);
  require(MPI_Bcast(data.address, data.count, data.type, call->root, call->comm));
  check_and_free(&data, "the");
}

static void gather(const struct call *call) {
  bool receives = call->collective != GATHER || call->rank == call->root;
  bool uses_place = call->in_place && receives;
  struct buffer send = new_buffer(call, 0, 1), receive = new_buffer(call, 1, call->ranks);
  expect_block(call, uses_place ? &receive : &send, uses_place ? call->rank : 0, call->rank, 0);
  write_input(&send);
  write_input(&receive);
  int counts[MOST_RANKS], offsets[MOST_RANKS];
  for (int from = 0; receives && from < call->ranks; from++) {
    expect_block(call, &receive, from, from, 0);
    counts[from] = receive.count;
    offsets[from] = from * receive.count;
  }
  struct buffer s = uses_place ? in_place(call, send) : send, r = receives ? receive : ignored(call, receive);
  if (call->collective == GATHER) {
    require(MPI_Gather(s.address, s.count, s.type, r.address, r.count, r.type, call->root, call->comm));
  } else if (call->collective == ALLGATHER) {
    require(MPI_Allgather(s.address, s.count, s.type, r.address, r.count, r.type, call->comm));
  } else {
    require(MPI_Allgatherv(s.address, s.count, s.type, r.address, counts, offsets, r.type, call->comm));
  }
  check_and_free(&send, "the send");
  check_and_free(&receive, "the receive");
}

static void scatter(const struct call *call) {
  bool is_root = call->rank == call->root, uses_place = call->in_place && is_root;
  struct buffer send = new_buffer(call, 0, call->ranks), receive = new_buffer(call, 1, 1);
  for (int to = 0; is_root && to < call->ranks; to++) expect_block(call, &send, to, call->root, to);
  write_input(&send);
  if (!uses_place) expect_block(call, &receive, 0, call->root, call->rank);
  struct buffer s = is_root ? send : ignored(call, send), r = uses_place ? in_place(call, receive) : receive;
  require(MPI_Scatter(s.address, s.count, s.type, r.address, r.count, r.type, call->root, call->comm));
  check_and_free(&send, "the send");
  check_and_free(&receive, "the receive");
}

static void alltoall(const struct call *call) {
  struct buffer send = new_buffer(call, 0, call->ranks), receive = new_buffer(call, 1, call->ranks);
  for (int to = 0; to < call->ranks; to++) expect_block(call, call->in_place ? &receive : &send, to, call->rank, to);
  write_input(&send);
  write_input(&receive);
  for (int from = 0; from < call->ranks; from++) expect_block(call, &receive, from, from, call->rank);
  struct buffer s = call->in_place ? in_place(call, send) : send;
  require(MPI_Alltoall(s.address, s.count, s.type, receive.address, receive.count, receive.type, call->comm));
  check_and_free(&send, "the send");
  check_and_free(&receive, "the receive");
}

static MPI_Op user_sum, user_ordered;
static struct layout reduced_layout;
static enum operation reduced_operation;

static void user_function(void *in, void *in_out, int *items, MPI_Datatype *type) {
  (void)type;
  uint32_t *left = in, *right = in_out;
  for (long i = 0; i < (long)*items * reduced_layout.per_item; i++) {
    long at = position(reduced_layout, i);
    right[at] = (uint32_t)combine(reduced_operation, left[at], right[at]);
  }
}

static MPI_Op handle_of(enum operation operation) {
  switch (operation) {
    case MAX_U64: return MPI_MAX;
    case XOR_U32: return MPI_BXOR;
    case USER_SUM: return user_sum;
    case ORDERED: return user_ordered;
    default: return MPI_SUM;
  }
}

static void reduce(const struct call *call) {
  bool receives = call->collective == ALLREDUCE || call->rank == call->root;
  bool uses_place = call->in_place && receives;
  struct buffer send = new_buffer(call, 0, 1), receive = new_buffer(call, 1, 1);
  expect_block(call, uses_place ? &receive : &send, 0, call->rank, 0);
  write_input(&send);
  write_input(&receive);
  for (int i = 0; receives && i < call->elements; i++) {
    uint64_t result = value(call, 0, 0, i);
    for (int from = 1; from < call->ranks; from++) result = combine(call->operation, result, value(call, from, 0, i));
    store(call->operation, element_at(call, &receive, receive.expected, i), result);
  }
  reduced_layout = send.layout;
  reduced_operation = call->operation;
  void *from = uses_place ? MPI_IN_PLACE : send.address, *to = receives ? receive.address : ignored(call, receive).address;
  MPI_Op op = handle_of(call->operation);
  require(call->collective == REDUCE ? MPI_Reduce(from, to, send.count, send.type, op, call->root, call->comm)
                                     : MPI_Allreduce(from, to, send.count, send.type, op, call->comm));
  check_and_free(&send, "the send");
  check_and_free(&receive, "the receive");
}

/* ---- The matrix ---- */

static bool is_excluded(const struct call *call) {
  const char *without = options.without;
  return (call->operation == ORDERED && listed(without, "ordered")) ||
         ((call->operation == SUM_U8 || call->operation == SUM_I16) && listed(without, "narrow")) ||
         (call->shape == MIXED && listed(without, "mixed")) || (call->shape != PLAIN && listed(without, "derived")) ||
         ((call->shape == BACKWARD || call->shape == BACKWARD_TRIPLES) && listed(without, "backward")) ||
         (call->in_place && listed(without, "in-place"));
}

/* Every rank of a communicator comes through here with the same cases in the same order. */
static void run(struct call *call) {
  static void (*const CALLS[])(const struct call *) = {barrier, bcast, gather, scatter, gather, gather, alltoall, reduce, reduce};
  call->salt = mix(call->salt);
  int bytes = call->elements * OPERATIONS[call->operation].width;
  uint64_t one_in = options.one_in * (options.bytes == DEFAULT_SIZES ? 1 + (uint64_t)bytes / LONG_BYTES : 1);
  if (mix(call->salt + 1) % one_in != 0 || is_excluded(call)) return;
  call->unused = listed(options.without, "unused") ? REAL_VALUES : (enum unused)(mix(call->salt + 2) % LENGTH(UNUSED));
  snprintf(description, sizeof description, "%s ranks=%d root=%d bytes=%d %s %s unused=%s%s (rank %d)",
           COLLECTIVES[call->collective], call->ranks, call->root, bytes,
           OPERATIONS[call->operation].name, SHAPES[call->shape], UNUSED[call->unused], call->in_place ? " in-place" : "", call->rank);
  alarm(HANG_SECONDS);
  CALLS[call->collective](call);
  cases += call->rank == 0;
}

/* Predefined operations take plain types only, and a reduction takes one type on all ranks. */
static void run_types(struct call *call, int bytes) {
  bool reduces = call->collective >= REDUCE;
  for (call->operation = reduces ? SUM_U8 : COPY; call->operation <= (reduces ? ORDERED : COPY); call->operation++) {
    int width = OPERATIONS[call->operation].width;
    call->elements = (bytes + width - 1) / width;
    int shapes = !reduces ? MIXED + 3 : call->operation >= USER_SUM ? MIXED : 1; /* three mixtures */
    for (int shape = 0; shape < shapes; shape++) {
      call->shape = shape < MIXED ? (enum shape)shape : MIXED;
      run(call);
    }
  }
}

static void run_sizes(struct call *call) {
  for (const char *size = options.bytes; size; size = strchr(size + 1, ',')) {
    for (int place = 0; place < (call->collective == BCAST ? 1 : 2); place++) {
      call->in_place = place;
      run_types(call, atoi(size + (*size == ',')));
    }
  }
}

static void run_communicator(MPI_Comm comm) {
  struct call call = {.comm = comm};
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  MPI_Comm_rank(comm, &call.rank);
  MPI_Comm_size(comm, &call.ranks);
  call.salt = mix(options.seed) + (uint64_t)call.ranks;
  for (call.collective = BARRIER; call.collective <= ALLREDUCE; call.collective++) {
    if (options.only && !listed(options.only, COLLECTIVES[call.collective])) continue;
    bool rooted = call.collective <= SCATTER || call.collective == REDUCE;
    for (call.root = 0; call.root < (rooted ? call.ranks : 1); call.root++) {
      if (call.collective == BARRIER) run(&call);
      else run_sizes(&call);
    }
  }
  snprintf(description, sizeof description, "after the cases on %d ranks (rank %d)", call.ranks, call.rank);
  alarm(20 * HANG_SECONDS); /* the other part of the world may have far more to do */
}

static void read_options(int count, char **words) {
  for (int i = 1; i < count; i++) {
    char *text = words[i], *name = strsep(&text, "=");
    if (text && !strcmp(name, "seed")) options.seed = strtoull(text, NULL, 10);
    else if (text && !strcmp(name, "one-in") && atoi(text) > 0) options.one_in = (uint64_t)atoi(text);
    else if (text && !strcmp(name, "only")) options.only = text;
    else if (text && !strcmp(name, "bytes")) options.bytes = text;
    else if (text && !strcmp(name, "without")) options.without = text;
    else {
      fprintf(stderr, "oracle: bad argument %s\n", name);
      exit(64);
    }
  }
}

int main(int count, char **words) {
  read_options(count, words);
  setvbuf(stdout, NULL, _IOLBF, 0);
  MPI_Init(NULL, NULL);
  const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGALRM};
  for (int i = 0; i < LENGTH(fatal); i++) signal(fatal[i], die);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks > MOST_RANKS) MPI_Abort(MPI_COMM_WORLD, 64);
  MPI_Op_create(user_function, true, &user_sum);
  MPI_Op_create(user_function, false, &user_ordered);

  run_communicator(MPI_COMM_WORLD);
  /* Cutting the world in two gives every smaller size. The upper part counts its ranks backwards. */
  for (int cut = 1; cut <= ranks / 2 && !listed(options.without, "subcommunicators"); cut++) {
    MPI_Comm part;
    require(MPI_Comm_split(MPI_COMM_WORLD, rank < cut, rank < cut ? rank : -rank, &part));
    run_communicator(part);
    MPI_Comm_free(&part);
  }

  /* The verdict travels point to point, since the collectives are what is in doubt. */
  long totals[2] = {cases, wrong}, others[2];
  if (rank > 0) MPI_Send(totals, 2, MPI_LONG, 0, 0, MPI_COMM_WORLD);
  for (int from = 1; rank == 0 && from < ranks; from++) {
    MPI_Recv(others, 2, MPI_LONG, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    totals[0] += others[0];
    totals[1] += others[1];
  }
  if (rank == 0) printf("%ld cases, %ld wrong\n", totals[0], totals[1]);
  alarm(HANG_SECONDS);
  MPI_Op_free(&user_sum);
  MPI_Op_free(&user_ordered);
  MPI_Finalize();
  return rank == 0 && totals[1] > 0;
}
