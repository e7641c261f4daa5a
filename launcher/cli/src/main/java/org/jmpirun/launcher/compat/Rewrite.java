package org.jmpirun.launcher.compat;

import java.util.List;
import java.util.Optional;

/**
 * What another launcher's flag becomes.
 *
 * @param wordsTaken how many words the flag and its values took up
 * @param words our own options and their values; none if the flag is ignored
 */
public record Rewrite(int wordsTaken, List<String> words, Optional<String> notice) {}
