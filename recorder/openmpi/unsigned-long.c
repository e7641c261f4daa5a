/*
 * A plug-in for Open MPI's op framework that cures LibraryFault.UNSIGNED_LONG_AS_SIGNED. It offers
 * no operation of its own: it points MPI_UNSIGNED_LONG at the library's loops for MPI_UINT64_T.
 * The releases with the fault will never change, so their layouts are written out here, and the
 * build needs no Open MPI.
 */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(sizeof(unsigned long) == sizeof(uint64_t), "the two types must be alike");

/* Indices of ompi_op_ddt_map, from ompi_datatype_internal.h. */
enum { UINT64_T = 0x08, UNSIGNED_LONG = 0x30 };

/* ompi_op_base_component_1_0_0_t. Each version is a major, a minor and a release number. */
struct op_component {
  int mca_version[3];
  char project[16];
  int project_version[3];
  char framework[32];
  int framework_version[3];
  char name[64];
  int version[3];
  void *hooks[4];
  char flags[32];
  char metadata[36];
  int (*init_query)(bool progress_threads, bool mpi_threads);
  void *(*op_query)(void *op, int *priority);
};

/* A script may start another release than the one that jmpirun found. */
static bool has_fault(void *library) {
  int (*get_version)(char *, int *) = dlsym(library, "PMPI_Get_library_version");
  char text[256] = "";
  int length;
  return get_version && get_version(text, &length) == 0 && strncmp(text, "Open MPI v4.1.", 14) == 0 &&
         text[14] >= '2' && text[14] <= '4' && text[15] == ',';
}

static int accept_any_threads(bool progress_threads, bool mpi_threads) {
  (void)progress_threads, (void)mpi_threads;
  return 0;
}

/* Open MPI asks this for each predefined operation, once it has filled the map. */
static void *mend_map(void *op, int *priority) {
  (void)op, (void)priority;
  /* Python and Java keep the library's symbols out of the global scope. */
  void *library = dlopen("libmpi.so.40", RTLD_LAZY | RTLD_NOLOAD);
  if (!library) return NULL;
  int *map = dlsym(library, "ompi_op_ddt_map");
  if (map && has_fault(library)) map[UNSIGNED_LONG] = map[UINT64_T];
  dlclose(library);
  return NULL;
}

__attribute__((visibility("default"))) struct op_component mca_op_jmpirun_component = {
    .mca_version = {2, 1, 0},
    .project = "ompi",
    .project_version = {4, 1, 0},
    .framework = "op",
    .framework_version = {1, 0, 0},
    .name = "jmpirun",
    .version = {1, 0, 0},
    .init_query = accept_any_threads,
    .op_query = mend_map,
};
