package org.jmpirun.launcher.job.console;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.posix.ffi.QuitSignal;

/** The signals that this process gets. While a job listens, they have no other effect. */
final class ProcessSignals implements SignalSource {
  private static final List<Signal> CAUGHT =
      List.of(Signal.HUP, Signal.INT, Signal.TERM, Signal.TSTP, Signal.CONT);

  @Override
  public Runnable subscribe(Consumer<Signal> listener, ThreadOwner threads) throws IOException {
    List<Runnable> restorers = new ArrayList<>();
    if (QuitSignal.canBeCaught()) {
      restorers.add(new QuitSignal(() -> listener.accept(Signal.QUIT), threads)::close);
    }
    for (List<Signal> signals : List.of(CAUGHT, Signal.FOR_RANKS)) {
      signals.forEach(signal -> restorers.add(signal.handle(() -> listener.accept(signal))));
    }
    return () -> restorers.forEach(Runnable::run);
  }

  @Override
  public void suspend() {
    Processes.raise(Signal.STOP.number());
  }
}
