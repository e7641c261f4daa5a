/** Chooses which rules and transport settings jmpitune tries, and which it keeps. */
package org.jmpirun.tuning.search;
