package org.jmpirun.tuning.search;

import java.util.List;
import java.util.Optional;

/**
 * What a search found.
 *
 * @param winners the changes to the tuning in force that won twice
 * @param evidence a line for each winner, with its gain in the second race
 * @param unconfirmed what won once, where no second race could be finished
 * @param noise a warning, if the machine was busy
 */
public record Findings(
    Candidate winners, List<String> evidence, Candidate unconfirmed, Optional<String> noise) {}
