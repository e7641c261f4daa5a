/**
 * Loads C libraries, calls their functions and handles their memory, for the launcher. Ranks have
 * their own such layer in the bindings.
 */
package org.jmpirun.base.ffi;
