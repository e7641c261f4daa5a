#include "library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>

struct abi abi;
struct queries mpi;

/* Its handles are addresses, which identify_library looks up. */
static const struct abi OPEN_MPI = {
    .status_count_at = 16,
    .status_bytes = 24, .any_source = -1, .any_tag = -1, .proc_null = -2, .root = -4,
    .thread_multiple = 3, .cartesian = 1, .graph = 2, .in_place = 1, .status_ignore = 0};

/* Intel MPI has this ABI too. */
static const struct abi MPICH = {
    .int_handles = true,
    .status_bytes = 20, .any_source = -2, .any_tag = -1, .proc_null = -1, .root = -3,
    .thread_multiple = 3, .cartesian = 2, .graph = 1, .in_place = (word)-1, .status_ignore = 1,
    .comm_world = 0x44000000, .comm_self = 0x44000001, .comm_null = 0x4000000, .byte = 0x4c00010d,
    .datatype_null = 0xc000000};

/* The ABI of the MPI 5.0 standard. */
static const struct abi STANDARD = {
    .status_bytes = 32, .any_source = -1, .any_tag = -2, .proc_null = -3, .root = -4,
    .thread_multiple = 4096, .cartesian = 211, .graph = 212, .in_place = 1, .status_ignore = 0,
    .comm_world = 0x101, .comm_self = 0x102, .comm_null = 0x100, .byte = 0x247,
    .datatype_null = 0x200};

/* Python loads libmpi with RTLD_LOCAL, where RTLD_NEXT doesn't look. */
static void *privately_loaded(const char *name) {
  Dl_info info;
  struct link_map *own = NULL;
  dladdr1(&abi, &info, (void **)&own, RTLD_DL_LINKMAP);
  for (struct link_map *object = own->l_next; object; object = object->l_next) {
    void *library = dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) {
      continue;
    }
    void *found = dlsym(library, name);
    dlclose(library);
    if (found) {
      return found;
    }
  }
  return NULL;
}

static void *find(void *scope, const char *name) {
  void *found = dlsym(scope, name);
  return found ? found : privately_loaded(name);
}

__attribute__((cold, noinline)) void *next_definition(const char *name) {
  void *found = find(RTLD_NEXT, name);
  if (!found) {
    fprintf(stderr,
            "jmpirun: the program called %s, which the recorder offers but its MPI library lacks. "
            "Name that library with --mpi, or run without --profile and --hang-timeout.\n",
            name);
    exit(EXIT_FAILURE);
  }
  return found;
}

/* A program may hold its own copy of one of these objects, so the search starts there. */
static word open_mpi_object(const char *name) {
  return (word)find(RTLD_DEFAULT, name);
}

static bool has_standard_abi(void) {
  int (*get_version)(int *, int *) = find(RTLD_NEXT, "PMPI_Abi_get_version");
  int major = -1, minor = -1;
  /* MPICH's own ABI has the function too, and answers -1. */
  return get_version && get_version(&major, &minor) == MPI_SUCCESS && major >= 1;
}

/* The agent picks a build for the library that it expects, and a script may start another. */
static void warn_of_unseen_functions(void) {
  Dl_info own;
  dladdr(&abi, &own);
  void *recorder = dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  const char *rank = getenv("JMPIRUN_RANK");
  if (recorder && !dlsym(recorder, "PMPI_Send_c") && find(RTLD_NEXT, "PMPI_Send_c") && rank &&
      atoi(rank) == 0) {
    fputs("jmpirun: calls such as MPI_Send_c go unrecorded, since an MPI library without them was "
          "expected. If the program runs on another, name that with --mpi.\n",
          stderr);
  }
}

void identify_library(void) {
  warn_of_unseen_functions();
  if (open_mpi_object("ompi_mpi_comm_world")) {
    abi = OPEN_MPI;
    abi.comm_world = open_mpi_object("ompi_mpi_comm_world");
    abi.comm_self = open_mpi_object("ompi_mpi_comm_self");
    abi.comm_null = open_mpi_object("ompi_mpi_comm_null");
    abi.byte = open_mpi_object("ompi_mpi_byte");
    abi.datatype_null = open_mpi_object("ompi_mpi_datatype_null");
  } else {
    abi = has_standard_abi() ? STANDARD : MPICH;
  }
#define FIND(name) mpi.name = next_definition("PMPI_" #name)
  FIND(Query_thread);
  FIND(Type_size_x);
  FIND(Get_count);
  FIND(Get_elements_x);
  FIND(Comm_rank);
  FIND(Comm_size);
  FIND(Comm_test_inter);
  FIND(Comm_get_name);
  FIND(Comm_group);
  FIND(Comm_remote_group);
  FIND(Group_size);
  FIND(Group_translate_ranks);
  FIND(Group_free);
  FIND(Topo_test);
  FIND(Cartdim_get);
  FIND(Cart_shift);
  FIND(Graph_neighbors_count);
  FIND(Graph_neighbors);
  FIND(Dist_graph_neighbors_count);
  FIND(Dist_graph_neighbors);
}
