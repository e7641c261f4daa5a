package org.jmpirun.launcher.check;

import static java.util.stream.Collectors.joining;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.Commands;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.gpus.MemoryCheck;
import org.jmpirun.launcher.options.ClusterOptions;
import org.jmpirun.launcher.options.LibraryOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.TuningOptions;

/** The {@code jmpicheck} command. */
public final class JmpicheckCommand implements Command {
  private static final int JSON_FORMAT = 1;

  private static final OptionGroup OPTIONS = new OptionGroup("");
  private static final Option<Boolean> FABRIC =
      OPTIONS.add(
          "--fabric",
          SWITCH,
          "Measure latency and bandwidth between the hosts, and name the slow ones.");
  private static final Option<Boolean> GPU_MEMORY =
      OPTIONS.add("--gpu-memory", SWITCH, "Test the GPUs' memory instead.");
  private static final Option<String> SIZE =
      OPTIONS.add("--size BYTES", TEXT, "How much of each GPU's memory to test, such as 512M.");
  private static final Option<Boolean> JSON =
      OPTIONS.add("--json", SWITCH, "Print one JSON object instead of text.");

  public static void main(String[] arguments) {
    ThisProcess.exit(Commands.run(new JmpicheckCommand(), ThisProcess.arguments(arguments)));
  }

  @Override
  public Syntax syntax() {
    return new Syntax(
        "jmpicheck",
        "Shows what hosts have, where they differ, and what would hinder a job.",
        List.of("jmpicheck [options] [program]"),
        "A program is looked up on every host, with its libraries. The exit code is 1 if there is a problem.",
        Syntax.Operands.PROGRAMS,
        List.of(OPTIONS, ClusterOptions.GROUP, LibraryOptions.GROUP, TuningOptions.GROUP));
  }

  @Override
  public int run(Arguments arguments) throws IOException, InterruptedException {
    Settings flags = arguments.flags();
    List<Setting> options = arguments.launchFlags();
    boolean gpuMemory = flags.isOn(GPU_MEMORY);
    boolean json = flags.isOn(JSON);
    List<Segment> programs =
        arguments.segments().stream().filter(segment -> !segment.operands().isEmpty()).toList();
    if (gpuMemory
        ? flags.isOn(FABRIC) || json || !programs.isEmpty()
        : flags.get(SIZE).isPresent()) {
      throw Refusal.badInput(
          gpuMemory
              ? "--gpu-memory cannot go with --fabric, --json or a program. Run it by itself."
              : "--size is the amount for --gpu-memory to test. Add that option.");
    }
    if (gpuMemory) {
      return MemoryCheck.run(Setting.words(options), flags.get(SIZE), System.out::println);
    }
    List<CheckResult> findings = check(options, programs, flags.isOn(FABRIC));
    List<String> problems =
        findings.stream().flatMap(f -> f.problems().stream()).distinct().toList();
    System.out.println(json ? json(findings, problems) : text(findings, problems));
    return problems.isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
  }

  private static List<CheckResult> check(
      List<Setting> options, List<Segment> programs, boolean fabric) {
    List<CheckResult> findings = new ArrayList<>();
    try {
      SurveyedHosts hosts = SurveyedHosts.survey(options, programs);
      hosts.absence().map(CheckResult::of).ifPresent(findings::add);
      if (!hosts.names().isEmpty()) {
        findings.add(HostComparison.of(hosts));
        findings.add(JobReadiness.of(hosts));
        String name =
            programs.stream().map(p -> p.operands().getFirst()).collect(joining(" with "));
        hosts.job().ifPresent(job -> findings.add(ProgramCheck.of(hosts, job, name)));
      }
      if (fabric) {
        findings.add(FabricCheck.run(hosts));
      }
    } catch (Refusal refusal) {
      findings.add(CheckResult.of(Settings.read(options).withOrigins(refusal)));
    }
    return findings;
  }

  private static String text(List<CheckResult> findings, List<String> problems) {
    List<String> lines = new ArrayList<>();
    for (CheckResult section : findings) {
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

  private static String json(List<CheckResult> findings, List<String> problems) {
    JsonObject all = new JsonObject();
    all.addProperty("format", JSON_FORMAT);
    findings.forEach(section -> all.asMap().putAll(section.json().asMap()));
    all.add("problems", new Gson().toJsonTree(problems));
    return all.toString();
  }
}
