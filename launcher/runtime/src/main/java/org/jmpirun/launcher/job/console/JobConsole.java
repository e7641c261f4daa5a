package org.jmpirun.launcher.job.console;

import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.Optional;
import org.jmpirun.launcher.posix.ffi.Descriptor;

/**
 * The streams and signals that a job is given. It touches no others.
 *
 * @param terminal whether a person reads stdout as it comes
 */
public record JobConsole(
    Optional<Descriptor> stdin,
    ConsoleStream stdout,
    ConsoleStream stderr,
    boolean terminal,
    SignalSource signals) {
  /** This process's own streams and signals, as the {@code jmpirun} command hands them in. */
  public static JobConsole ofThisProcess() {
    ConsoleStream stdout = new ConsoleStream(Descriptor.STDOUT::writeAll);
    return new JobConsole(
        Optional.of(Descriptor.STDIN),
        stdout,
        Descriptor.STDERR.isSameFile(Descriptor.STDOUT)
            ? stdout
            : new ConsoleStream(Descriptor.STDERR::writeAll),
        Descriptor.STDOUT.isTerminal(),
        new ProcessSignals());
  }

  /** For a caller that reads the output itself. The job has no input and hears no signal. */
  public static JobConsole capturing(OutputStream stdout, OutputStream stderr) {
    return new JobConsole(
        Optional.empty(),
        new ConsoleStream(Channels.newChannel(stdout)::write),
        new ConsoleStream(Channels.newChannel(stderr)::write),
        false,
        (_, _) -> () -> {});
  }
}
