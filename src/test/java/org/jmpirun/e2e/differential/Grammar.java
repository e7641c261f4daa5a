package org.jmpirun.e2e.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jmpirun.e2e.support.MpiLibrary;

/**
 * Writes a launch in the language of one peer. On a saved machine jmpirun can only plan, so there a
 * launch is all about placement.
 */
abstract class Grammar {
  /** The launcher's environment has these. */
  static final List<String> INHERITED = List.of("T_ONE", "T_TWO", "T_THREE");

  private static final List<String> AWKWARD_TEXTS =
      List.of("plain", "two words", "", "a=b", "it's", "\"q\"", "$HOME", "*", "a\\b", "x;y", "1,2");

  private static final List<String> OPTION_LOOKALIKES =
      List.of("-n", "--help", "-x", "--version", "-np", "--", "-wdir", "a:b");

  final Draft draft;

  Grammar(Draft draft) {
    this.draft = draft;
  }

  /** The same seed and number always give the same launch. */
  static GeneratedLaunch generate(long seed, int number) {
    Draft draft = new Draft(seed, number);
    Grammar grammar = draft.peer.isOpenMpi() ? new OpenMpiGrammar(draft) : new HydraGrammar(draft);
    List<String> words = grammar.commandLine();
    return new GeneratedLaunch(
        number,
        draft.peer,
        draft.machine,
        words,
        draft.variables,
        draft.files,
        draft.traits,
        draft.exitCode);
  }

  /** Says where ranks go. Returns how many to ask for, unless that is left to the launcher. */
  abstract OptionalInt placement();

  abstract void environment();

  abstract void output();

  /** Says who reads standard input. Returns that rank, or {@code all}. */
  abstract String input(int ranks);

  abstract void timeLimit();

  abstract List<String> rankCount(int ranks);

  /** Options that stand between a colon and a program. */
  abstract List<String> programOptions();

  /** Options that put all ranks of one program on this host. None where the peer has no such. */
  abstract List<String> programHost(String host, int ranks);

  /** Names a file that has a program on each line. */
  abstract void programFile(String path);

  String awkwardText() {
    return draft.pickFrom(AWKWARD_TEXTS);
  }

  /** One to three of the cluster's hosts. Most launches have few, since each costs a JVM. */
  List<String> someHosts() {
    return draft.shuffled(
        draft.pick(
            List.of("head"),
            List.of("head"),
            List.of("head", "b"),
            List.of("a"),
            List.of("head", "a"),
            List.of("head", "a"),
            List.of("head", "b"),
            List.of("a", "b"),
            List.of("head", "a", "b")));
  }

  /** A host file as people keep one, with comments and blank lines. */
  String hostFile(List<String> entries) {
    List<String> lines = new ArrayList<>();
    for (String entry : entries) {
      if (draft.chance(15)) {
        lines.add(draft.pick("", "# a comment", "#b"));
      }
      boolean remark = draft.chance(10) && draft.peer != MpiLibrary.MPICH_5;
      lines.add(entry + (remark ? "  # rack 2" : ""));
    }
    return draft.file("hosts", lines);
  }

  private List<String> commandLine() {
    if (draft.chance(5) && !programHost("a", 1).isEmpty()) {
      return programsOnTheirHosts();
    }
    OptionalInt ranks = placement();
    if (ranks.isEmpty()) {
      draft.traits.add(Trait.NO_COUNT);
    }
    List<String> tasks = draft.machine.isSaved() ? List.of() : behaviour(ranks.orElse(1));
    boolean several = ranks.orElse(0) > 1 && draft.chance(25);
    if (several) {
      draft.traits.add(Trait.SEVERAL_PROGRAMS);
    }
    boolean inFile = several && draft.chance(30);
    List<List<String>> programs = new ArrayList<>();
    if (several) {
      int first = draft.between(1, ranks.getAsInt() - 1);
      programs.add(program(OptionalInt.of(first), true, inFile, tasks));
      programs.add(program(OptionalInt.of(ranks.getAsInt() - first), true, inFile, tasks));
    } else {
      programs.add(program(ranks, false, false, tasks));
    }
    if (inFile) {
      programFile(draft.file("apps", programs.stream().map(p -> String.join(" ", p)).toList()));
      return draft.options;
    }
    List<String> words = new ArrayList<>(draft.options);
    programs.forEach(program -> words.addAll(program));
    if (several) {
      words.add(words.size() - programs.getLast().size(), ":");
    }
    return words;
  }

  private List<String> programsOnTheirHosts() {
    draft.traits.add(Trait.SEVERAL_PROGRAMS);
    List<String> words = new ArrayList<>();
    for (String host : draft.shuffled(List.of("head", "a"))) {
      int ranks = draft.between(1, 2);
      words.addAll(programHost(host, ranks));
      words.addAll(program(OptionalInt.of(ranks), true, false, List.of()));
      words.add(":");
    }
    return words.subList(0, words.size() - 1);
  }

  /** Adds what is not placement, and returns the arguments that make the probe play along. */
  private List<String> behaviour(int ranks) {
    List<String> tasks = new ArrayList<>();
    INHERITED.forEach(name -> draft.variable(name, awkwardText()));
    if (draft.chance(60)) {
      environment();
    }
    if (draft.chance(40)) {
      output();
    }
    if (draft.chance(25)) {
      tasks.add("read=" + input(ranks));
    }
    int rank = draft.between(0, ranks - 1);
    if (draft.chance(12)) {
      draft.traits.add(Trait.RANK_EXITS);
      draft.exitCode = draft.pick(1, 2, 3, 42, 127, 200, 255);
      tasks.add("exit=" + rank + ":" + draft.exitCode);
    } else if (draft.chance(6)) {
      int signal = draft.pick(9, 15, 10);
      draft.exitCode = 128 + signal;
      tasks.add("kill=" + rank + ":" + signal);
    } else if (draft.chance(3)) {
      draft.traits.add(Trait.TIMES_OUT);
      draft.exitCode = 124;
      timeLimit();
      tasks.add("hang");
    }
    return tasks;
  }

  private List<String> program(
      OptionalInt ranks, boolean oneOfSeveral, boolean inFile, List<String> tasks) {
    List<String> words = new ArrayList<>();
    ranks.ifPresent(count -> words.addAll(rankCount(count)));
    if (draft.machine.isSaved()) {
      words.add("./probe");
      return words;
    }
    if (oneOfSeveral && draft.chance(60)) {
      words.addAll(programOptions());
    }
    if (draft.chance(20)) {
      words.addAll(List.of("-wdir", draft.pick("sub", "/var", "../bin")));
      words.add("probe");
    } else if (draft.chance(2)) {
      draft.traits.add(Trait.MUST_BE_REFUSED);
      words.add(draft.pick("./missing", "missing"));
    } else if (!oneOfSeveral && draft.peer.isOpenMpi() && draft.chance(5)) {
      words.addAll(List.of("--path", "../elsewhere", "hidden-probe"));
    } else {
      words.add(draft.pick("./probe", "probe", "../bin/probe"));
    }
    words.addAll(tasks);
    // The peers' files of programs have no quotes.
    for (int more = draft.between(0, 3); more > 0; more--) {
      words.add(inFile ? "word" + more : draft.chance(60) ? awkwardText() : lookalike());
    }
    return words;
  }

  private String lookalike() {
    return draft.pickFrom(OPTION_LOOKALIKES);
  }
}
