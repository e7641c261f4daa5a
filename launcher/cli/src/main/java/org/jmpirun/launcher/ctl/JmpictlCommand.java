package org.jmpirun.launcher.ctl;

import com.google.gson.GsonBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.Commands;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.control.ControlClient;
import org.jmpirun.launcher.control.JobStatus;
import org.jmpirun.launcher.control.JobSummary;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.ValueType;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Descriptor;

/** The {@code jmpictl} command and its subcommands. */
public final class JmpictlCommand implements Command {
  private static final Duration WATCH_PERIOD = Duration.ofSeconds(2);
  private static final String CLEAR_SCREEN = "\u001b[H\u001b[2J";

  private static final OptionGroup FORMAT = new OptionGroup("");
  private static final Option<Boolean> JSON = FORMAT.add("--json", ValueType.SWITCH, "Print JSON.");
  private static final OptionGroup REPEAT = new OptionGroup("");
  private static final Option<Boolean> WATCH =
      REPEAT.add("--watch", ValueType.SWITCH, "Print it again every 2 s, until the job ends.");

  private static final String WHICH_JOB =
      "JOB is an id from jmpictl list, or the process id of its jmpirun.";

  private record Subcommand(Syntax syntax, Action action) implements Command {
    @Override
    public int run(Arguments arguments) throws InterruptedException {
      action.run(arguments);
      return ExitCode.SUCCESS;
    }
  }

  private interface Action {
    void run(Arguments arguments) throws InterruptedException;
  }

  public static void main(String[] arguments) {
    ThisProcess.exit(Commands.run(new JmpictlCommand(), ThisProcess.arguments(arguments)));
  }

  @Override
  public Syntax syntax() {
    return new Syntax(
        "jmpictl",
        "Looks into your running jobs, and signals or stops them.",
        subcommands().stream().map(command -> command.syntax().synopsis().getFirst()).toList(),
        "Run it on the host where jmpirun runs. "
            + WHICH_JOB
            + " It may be left out where you have one job.",
        Syntax.Operands.WORDS,
        List.of());
  }

  @Override
  public List<Command> subcommands() {
    return List.of(
        subcommand(
            "list [--json]",
            "Lists your jobs that were launched from this host.",
            "It shows each job's id, the process id of its jmpirun, its ranks and its program.",
            JmpictlCommand::list,
            FORMAT),
        subcommand(
            "status [JOB] [--json] [--watch]",
            "Shows each rank's host, process id, state, CPU time and memory.",
            "Under jmpirun --hang-timeout or --profile it also shows each rank's share of time in"
                + " MPI, and its present call. "
                + WHICH_JOB,
            JmpictlCommand::status,
            FORMAT,
            REPEAT),
        subcommand(
            "stacks [JOB]",
            "Shows where the ranks are.",
            "Ranks with alike stacks are grouped, and the job goes on. " + WHICH_JOB,
            arguments -> System.out.println(JobChoice.among(operands(arguments, 1)).stacks())),
        subcommand(
            "signal [JOB] SIGNAL",
            "Sends a signal to every rank.",
            "SIGNAL is a name, such as USR1, or a number. " + WHICH_JOB,
            JmpictlCommand::signal),
        subcommand(
            "stop [JOB]",
            "Ends a job as SIGTERM does, and waits for its end.",
            "A second stop kills the ranks without waiting for --kill-grace. " + WHICH_JOB,
            arguments -> JobChoice.among(operands(arguments, 1)).stop()));
  }

  @Override
  public int run(Arguments arguments) {
    List<String> words = arguments.operands();
    throw Refusal.badInput(
        (words.isEmpty() ? "no command is given." : "unknown command \"" + words.getFirst() + "\".")
            + " The commands are list, status, stacks, signal and stop; see --help.");
  }

  private static Command subcommand(
      String synopsis, String summary, String details, Action action, OptionGroup... options) {
    String name = synopsis.substring(0, synopsis.indexOf(' '));
    List<String> forms = List.of("jmpictl " + synopsis);
    return new Subcommand(
        new Syntax(name, summary, forms, details, Syntax.Operands.WORDS, List.of(options)), action);
  }

  private static void list(Arguments arguments) {
    operands(arguments, 0);
    List<JobSummary> jobs = new ArrayList<>();
    for (ControlClient job : ControlClient.all()) {
      Optional<JobSummary> summary = job.summary();
      if (summary.isPresent() || job.isRunning()) {
        String instead = job.isSuspended() ? "(suspended)" : "(does not answer)";
        jobs.add(summary.orElse(new JobSummary(job.id(), job.pid(), 0, instead)));
      }
    }
    System.out.println(arguments.flags().isOn(JSON) ? json(jobs) : JobTables.of(jobs));
  }

  private static void status(Arguments arguments) throws InterruptedException {
    ControlClient job = JobChoice.among(operands(arguments, 1));
    boolean json = arguments.flags().isOn(JSON);
    boolean watch = arguments.flags().isOn(WATCH);
    String before = watch && !json && Descriptor.STDOUT.isTerminal() ? CLEAR_SCREEN : "";
    Consumer<JobStatus> show =
        now -> System.out.println(before + (json ? json(now) : JobTables.of(now)));
    show.accept(job.status());
    while (watch && !System.out.checkError()) {
      Thread.sleep(WATCH_PERIOD);
      try {
        show.accept(job.status());
      } catch (Refusal refusal) {
        if (job.isRunning()) {
          throw refusal;
        }
        return;
      }
    }
  }

  private static void signal(Arguments arguments) {
    List<String> words = operands(arguments, 2);
    if (words.isEmpty()) {
      throw Refusal.badInput("name a signal, as in: jmpictl signal JOB USR1");
    }
    Signal signal =
        Signal.parse(words.getLast())
            .orElseThrow(
                () ->
                    Refusal.badInput(
                        ("\"" + words.getLast() + "\" is no signal. End the command with a name")
                            + " such as USR1, or a number from 1 to 31."));
    JobChoice.among(words.subList(0, words.size() - 1)).signal(signal);
  }

  private static List<String> operands(Arguments arguments, int most) {
    List<String> words = arguments.operands();
    if (words.size() > most) {
      String synopsis = arguments.command().syntax().synopsis().getFirst();
      throw Refusal.badInput("unexpected \"" + words.get(most) + "\". The form is: " + synopsis);
    }
    return words;
  }

  private static String json(Object value) {
    return new GsonBuilder().disableHtmlEscaping().create().toJson(value);
  }
}
