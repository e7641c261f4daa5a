/**
 * Works out on the head what each program of the command line is: native, a jar, a class, or Java
 * source to compile.
 */
package org.jmpirun.launcher.program;
