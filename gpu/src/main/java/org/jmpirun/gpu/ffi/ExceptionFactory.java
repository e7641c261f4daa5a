package org.jmpirun.gpu.ffi;

/** Makes the public {@code GpuException}, which the packages beneath the API can't name. */
public interface ExceptionFactory {
  RuntimeException create(String message);
}
