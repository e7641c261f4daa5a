package org.jmpirun.launcher.command;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Syntax.Operands;
import org.jmpirun.launcher.options.OptionFile;
import org.jmpirun.launcher.options.OptionReader;
import org.jmpirun.launcher.options.ProgramOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.ValueType;

/** Parses the command line of any command. */
public final class CommandParser {
  private static final String COLON = ":";
  private static final String END_OF_OPTIONS = "--";

  private final Command command;
  private final List<String> line;
  private final Deque<String> rest;
  private final List<String> notices = new ArrayList<>();
  private final OptionReader reader;

  private CommandParser(Command command, List<String> line) {
    this.command = command;
    this.line = line;
    rest = new ArrayDeque<>(line);
    reader = new OptionReader(command.syntax().options(), notices::add);
  }

  /**
   * Checks every flag's value against its option's type too.
   *
   * @throws Refusal that names the mistake as it was typed
   */
  public static Arguments parse(Command command, List<String> words) {
    CommandParser parser = new CommandParser(command, words);
    return command.syntax().operands() == Operands.PROGRAMS ? parser.programs() : parser.files();
  }

  /** The same command line, which names no program, with those of a file. */
  public static Arguments withProgramsOf(Setting file, Arguments typed) {
    CommandParser parser = new CommandParser(typed.command(), List.of());
    List<Segment> segments = new ArrayList<>(typed.segments());
    segments.set(
        0,
        new Segment(
            Stream.concat(Stream.of(file), segments.getFirst().options().stream()).toList(),
            List.of()));
    return new Arguments(typed.command(), parser.fromFile(file, segments), parser.notices);
  }

  private Arguments programs() {
    List<Segment> segments = segments("");
    Optional<Setting> file = programFile(segments);
    return new Arguments(
        command, file.isEmpty() ? segments : fromFile(file.get(), segments), notices);
  }

  private List<Segment> segments(String place) {
    List<Segment> segments = new ArrayList<>();
    do {
      List<Setting> options = options(place);
      skip(END_OF_OPTIONS);
      List<String> program = new ArrayList<>();
      while (!rest.isEmpty() && !isAt(COLON)) {
        program.add(rest.pop());
      }
      segments.add(new Segment(options, program));
    } while (skip(COLON));
    return segments;
  }

  /** Options that no program follows, those of the command line too, go to the next program. */
  private List<Segment> fromFile(Setting file, List<Segment> typed) {
    if (typed.size() > 1 || !typed.getFirst().operands().isEmpty()) {
      throw Refusal.badInput(
          file.origin() + " names all the programs. Move those on the command line into its file.");
    }
    List<Segment> inFile = new ArrayList<>();
    for (OptionFile.Line words : OptionFile.read(ValueType.PATH.read(file), "program file")) {
      rest.addAll(words.words());
      inFile.addAll(segments(words.place()));
    }
    Optional<Setting> nested = programFile(inFile);
    if (nested.isPresent()) {
      throw Refusal.badInput(
          nested.get().origin() + " names a further file. Put its lines here instead.");
    }
    List<Segment> programs = new ArrayList<>();
    List<Setting> options = new ArrayList<>(typed.getFirst().options());
    for (Segment segment : inFile) {
      options.addAll(segment.options());
      if (!segment.operands().isEmpty()) {
        programs.add(new Segment(List.copyOf(options), segment.operands()));
        options.clear();
      }
    }
    if (!options.isEmpty()) {
      throw Refusal.badInput(
          "no program follows "
              + options.getLast().origin()
              + ". End a line of "
              + file.text()
              + " with one, as in: -n 2 app.jar");
    }
    return programs;
  }

  private static Optional<Setting> programFile(List<Segment> segments) {
    return Settings.ofFlags(
            segments.stream().flatMap(segment -> segment.options().stream()).toList())
        .setting(ProgramOptions.PROGRAM_FILE);
  }

  private Arguments files() {
    List<Setting> options = options("");
    Optional<Command> subcommand =
        command.subcommands().stream().filter(c -> c.syntax().name().equals(rest.peek())).findAny();
    if (subcommand.isPresent()) {
      List<String> others = new ArrayList<>(line);
      others.remove(line.size() - rest.size());
      return parse(subcommand.get(), others);
    }
    List<String> files = new ArrayList<>();
    while (!rest.isEmpty() && !skip(END_OF_OPTIONS)) {
      files.add(rest.pop());
      options.addAll(options(""));
    }
    files.addAll(rest);
    if (command.syntax().operands() == Operands.NONE && !files.isEmpty()) {
      throw Refusal.badInput("unexpected \"" + files.getFirst() + "\". See --help.");
    }
    return new Arguments(command, List.of(new Segment(options, files)), notices);
  }

  private List<Setting> options(String place) {
    List<Setting> options = new ArrayList<>();
    while (!rest.isEmpty() && rest.getFirst().startsWith("-") && !isAt(END_OF_OPTIONS)) {
      options.addAll(reader.read(rest, place));
    }
    return options;
  }

  private boolean isAt(String word) {
    return word.equals(rest.peek());
  }

  private boolean skip(String word) {
    return isAt(word) && rest.remove(word);
  }
}
