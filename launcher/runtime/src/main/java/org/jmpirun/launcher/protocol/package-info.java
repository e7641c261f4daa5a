/** What the head and an agent say to each other, and the check that both mean the same by it. */
package org.jmpirun.launcher.protocol;
