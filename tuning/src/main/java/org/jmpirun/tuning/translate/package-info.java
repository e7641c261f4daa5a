/** Turns a tuning file's safe rules and settings into one library's variables and files. */
package org.jmpirun.tuning.translate;
