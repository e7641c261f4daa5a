package org.jmpirun.launcher.job.console;

/** The ranks that read the job's stdin, from {@code first} to {@code last}. */
public record StdinTarget(int first, int last) {
  public static final StdinTarget ALL = new StdinTarget(0, Integer.MAX_VALUE);
  public static final StdinTarget NONE = new StdinTarget(0, -1);

  public static StdinTarget rank(int rank) {
    return new StdinTarget(rank, rank);
  }

  public boolean includes(int rank) {
    return rank >= first && rank <= last;
  }
}
