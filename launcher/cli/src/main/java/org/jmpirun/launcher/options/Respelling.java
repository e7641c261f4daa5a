package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Lets a picocli command take launch options in every spelling that jmpirun takes, among its own.
 *
 * @param takingTheRest the command's options after which every word is a value
 */
public record Respelling(Set<String> takingTheRest, Consumer<String> notices)
    implements IParameterPreprocessor {

  @Override
  @SuppressWarnings("JdkObsolete")
  public boolean preprocess(
      Stack<String> stack, CommandSpec command, ArgSpec none, Map<String, Object> info) {
    try {
      List<String> words = respelled(List.copyOf(stack.reversed()), command);
      stack.clear();
      stack.addAll(words.reversed());
      return false;
    } catch (Refusal mistake) {
      // While it parses, picocli answers any other kind of exception with a stack trace.
      throw new ParameterException(command.commandLine(), mistake.getMessage(), mistake);
    }
  }

  private List<String> respelled(List<String> typed, CommandSpec command) {
    Map<String, OptionSpec> ownOptions = ownOptions(command);
    List<String> own = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Iterator<String> words = typed.iterator(); words.hasNext(); ) {
      String word = words.next();
      String name = word.split("=", 2)[0];
      OptionSpec option = ownOptions.get(name);
      if (option == null) {
        others.add(word);
      } else if (takingTheRest.contains(name) && words.hasNext()) {
        own.add(word.equals(name) ? name + "=" + words.next() : word);
        words.forEachRemaining(argument -> own.add(name + "=" + argument));
      } else {
        boolean valueFollows = option.arity().min() > 0 && word.equals(name) && words.hasNext();
        own.addAll(valueFollows ? List.of(word, words.next()) : List.of(word));
      }
    }
    List<String> line = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    while (!others.isEmpty()) {
      CommandWords.Segment segment = CommandWords.leading(others, ownOptions.keySet(), notices);
      line.addAll(segment.options());
      segment.program().stream().limit(1).forEach(operands::add);
      others = segment.program().stream().skip(1).toList();
    }
    if (!operands.isEmpty() && command.subcommands().containsKey(operands.getFirst())) {
      line.addFirst(operands.removeFirst());
    }
    return Stream.of(line, operands, own).flatMap(List::stream).toList();
  }

  /** Those of the command and its subcommands that are no launch options, by every name. */
  private static Map<String, OptionSpec> ownOptions(CommandSpec command) {
    Map<String, OptionSpec> byName = new HashMap<>();
    command.subcommands().values().forEach(sub -> byName.putAll(ownOptions(sub.getCommandSpec())));
    command
        .optionsMap()
        .forEach(
            (name, option) -> {
              if (!(option.userObject() instanceof Option)) {
                byName.put(name, option);
              }
            });
    return byName;
  }
}
