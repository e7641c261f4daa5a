/** Reads ELF files to tell which shared libraries a program would load, without running it. */
package org.jmpirun.providers.elf;
