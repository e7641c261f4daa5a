/** Calls into CUDA, HIP, OpenCL, their compilers and NCCL. It depends on no other GPU package. */
package org.jmpirun.gpu.ffi;
