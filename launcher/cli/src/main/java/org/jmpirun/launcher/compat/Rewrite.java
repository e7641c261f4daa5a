package org.jmpirun.launcher.compat;

import java.util.List;

/**
 * What another launcher's flag becomes.
 *
 * @param spelling the flag as it was typed
 * @param place such as "in a.conf, line 3", if it stood in a file that a flag named; else empty
 * @param words the options and values that replace it, which may need rewriting in their turn
 */
public record Rewrite(String spelling, String place, List<String> words) {}
