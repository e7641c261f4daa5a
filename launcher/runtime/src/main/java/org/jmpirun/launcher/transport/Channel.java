package org.jmpirun.launcher.transport;

import java.io.Closeable;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A private, authenticated byte stream between the head and one agent. It starts at the first
 * frame: whatever a login shell printed is gone.
 *
 * @param connection closing it never blocks, and wakes the threads that read or write
 */
public record Channel(InputStream in, OutputStream out, Closeable connection) {}
