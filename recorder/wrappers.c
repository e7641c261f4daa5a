/*
 * The exported functions. Each has its PMPI_ name too, since Fortran bindings call that one. A call
 * goes on to the next definition of the same name, so that other profiling tools keep working.
 */
#include "intercept.h"

/* The surplus arguments are the caller's own variables. A tail call might write them, so copy. */
#define WRAPPER(symbol, name, large_counts)                                     \
  __attribute__((visibility("default"))) int symbol(ARGUMENTS) {                \
    static struct wrapper wrapper = {#symbol, ID_##name, large_counts, 0};      \
    const word *frame = __builtin_frame_address(0);                             \
    if (!large_counts && short_path_of(ID_##name)) {                            \
      word few[] = {a0, a1, a2, a3, a4, a5, a6};                                \
      return short_path_of(ID_##name)(&wrapper, frame, few);                    \
    }                                                                           \
    word arguments[] = {a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12}; \
    return intercept(&wrapper, frame, arguments);                               \
  }

#define CALL(name, shape, signature) \
  WRAPPER(MPI_##name, name, false)   \
  WRAPPER(PMPI_##name, name, false)
#define LARGE(name, shape, signature) \
  CALL(name, shape, signature)        \
  WRAPPER(MPI_##name##_c, name, true) \
  WRAPPER(PMPI_##name##_c, name, true)
#define EXTENSION(name)             \
  WRAPPER(MPIX_##name, name, false) \
  WRAPPER(PMPIX_##name, name, false)
#include "calls.def"
