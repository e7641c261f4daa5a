/** Names CPUs, and the older ones whose tuning files each may borrow. */
package org.jmpirun.tuning.cpu;
