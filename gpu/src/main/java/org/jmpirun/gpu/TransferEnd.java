package org.jmpirun.gpu;

import org.jmpirun.gpu.ffi.DeviceRegion;

/** One end of a send: the memory here, and the rank at the other end. */
record TransferEnd(int peer, DataType type, DeviceRegion region) {}
