package org.jmpirun.e2e.differential;

/**
 * One way in which jmpirun's outcome is not the peer's.
 *
 * @param name the variable, for {@link Aspect#VARIABLE}
 * @param theirs for what ranks have, a list by rank
 */
record Difference(Aspect aspect, String name, Object theirs, Object ours) {
  enum Aspect {
    STARTED,
    EXIT_CODE,
    HOSTS,
    CPUS,
    FOLDERS,
    ARGUMENTS,
    INPUT,
    VARIABLE,
    STDOUT,
    STDERR,
    FILES
  }

  @Override
  public String toString() {
    return "%s %s\n    peer:    %s\n    jmpirun: %s".formatted(aspect, name, theirs, ours);
  }
}
