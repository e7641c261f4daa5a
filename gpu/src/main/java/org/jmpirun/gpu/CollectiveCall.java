package org.jmpirun.gpu;

import org.jmpirun.gpu.ffi.DeviceRegion;

/** One rank's part in a collective. The regions are apart, or lie as the in-place form has them. */
record CollectiveCall(CallSignature signature, DeviceRegion send, DeviceRegion receive) {}
