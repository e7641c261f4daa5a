package org.jmpirun.launcher.check;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.cli.Commands;
import org.jmpirun.launcher.gpus.MemoryCheck;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Respelling;
import org.jmpirun.launcher.options.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code jmpicheck} command. */
@Command(
    name = JmpicheckCommand.NAME,
    mixinStandardHelpOptions = true,
    header = "Shows what hosts have, where they differ, and what would hinder a job.",
    customSynopsis = "jmpicheck [options]",
    description = {"The exit code is 1 if there is a problem.", ""})
public final class JmpicheckCommand implements Callable<Integer> {
  static final String NAME = "jmpicheck";

  private static final int JSON_FORMAT = 1;

  private final CommandLine command = new CommandLine(this);

  @CommandLine.Option(
      names = "--fabric",
      description = "Measure latency and bandwidth between the hosts, and name the slow ones.")
  private boolean fabric;

  @CommandLine.Option(names = "--gpu-memory", description = "Test the GPUs' memory instead.")
  private boolean gpuMemory;

  @CommandLine.Option(
      names = "--size",
      paramLabel = "BYTES",
      description = "How much of each GPU's memory to test, such as 512M.")
  private @Nullable String size;

  @CommandLine.Option(names = "--json", description = "Print one JSON object instead of text.")
  private boolean json;

  private JmpicheckCommand() {
    command
        .getCommandSpec()
        .version(NAME + " " + Installation.version())
        .preprocessor(new Respelling(Set.of(), notice -> Commands.say(NAME, notice)));
    LaunchOptions.addTo(
        command.getCommandSpec(), EnumSet.of(Option.Group.HOSTS, Option.Group.LIBRARY));
  }

  public static void main(String[] arguments) {
    Commands.exitWith(commandLine(), arguments);
  }

  public static CommandLine commandLine() {
    return new JmpicheckCommand().command;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Setting> options = LaunchOptions.typed(command.getParseResult());
    if (gpuMemory ? fabric || json : size != null) {
      throw Refusal.badInput(
          gpuMemory
              ? "--gpu-memory cannot go with --fabric or --json. Run it by itself."
              : "--size is the amount for --gpu-memory to test. Add that option.");
    }
    if (gpuMemory) {
      return MemoryCheck.run(
          LaunchOptions.words(options), Optional.ofNullable(size), System.out::println);
    }
    List<Findings> findings = check(options);
    List<String> problems =
        findings.stream().flatMap(f -> f.problems().stream()).distinct().toList();
    System.out.println(json ? json(findings, problems) : text(findings, problems));
    return problems.isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private List<Findings> check(List<Setting> options) throws IOException {
    List<Findings> findings = new ArrayList<>();
    try {
      SurveyedHosts hosts = SurveyedHosts.survey(options);
      hosts.absence().map(Findings::of).ifPresent(findings::add);
      if (!hosts.names().isEmpty()) {
        findings.add(HostComparison.of(hosts));
        findings.add(JobProspects.of(hosts));
      }
      if (fabric) {
        findings.add(FabricCheck.run(hosts));
      }
    } catch (Refusal refusal) {
      findings.add(Findings.of(refusal));
    }
    return findings;
  }

  private static String text(List<Findings> findings, List<String> problems) {
    List<String> lines = new ArrayList<>();
    for (Findings section : findings) {
      if (!section.lines().isEmpty()) {
        lines.addAll(section.lines());
        lines.add("");
      }
    }
    lines.add(
        problems.isEmpty() ? "No problem found." : Plural.of(problems.size(), "problem") + ":");
    problems.forEach(problem -> lines.add("- " + problem.replace("\n", "\n  ")));
    return String.join("\n", lines);
  }

  private static String json(List<Findings> findings, List<String> problems) {
    JsonObject all = new JsonObject();
    all.addProperty("format", JSON_FORMAT);
    findings.forEach(section -> all.asMap().putAll(section.json().asMap()));
    all.add("problems", new Gson().toJsonTree(problems));
    return all.toString();
  }
}
