package org.jmpirun.launcher.options;

import java.util.List;

/**
 * A row of a table of options. Parsing, help, man pages, completion, configuration files and the
 * report's list of settings all follow from it. The methods that return {@code this} are for the
 * row's declaration only.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
  /** What an option holds for, when it is typed after a colon. */
  public enum Scope {
    JOB,
    PROGRAM
  }

  private final List<String> names;
  private final String valueLabel;
  private final ValueType<T> type;
  private final String help;
  private String flag;
  private String key;
  private String question;
  private Scope scope = Scope.JOB;
  private boolean repeatable;
  private boolean configurable = true;
  private List<String> variables = List.of();
  private List<String> defaultValues = List.of();
  private List<String> jobWideNames = List.of();
  private List<String> twoWordNames = List.of();

  Option(String syntax, ValueType<T> type, String help) {
    int label = syntax.indexOf(' ', syntax.lastIndexOf(" -") + 1);
    this.type = type;
    this.help = help;
    names = List.of((label < 0 ? syntax : syntax.substring(0, label)).split(" "));
    valueLabel = label < 0 ? "" : syntax.substring(label + 1);
    flag = names.get(names.size() > 1 && !syntax.startsWith("--") ? 1 : 0);
    key = flag.substring(2);
    question = flag;
  }

  /** Values add up, instead of the last one standing. */
  public Option<T> repeatable() {
    repeatable = true;
    return this;
  }

  /** The variables that stand in for it, strongest first. */
  Option<T> orVariable(String... strongestFirst) {
    variables = List.of(strongestFirst);
    return this;
  }

  /** A variable with one of these values asks for the default. */
  Option<T> unlessItIs(String... values) {
    defaultValues = List.of(values);
    return this;
  }

  /** Options that answer the same question override each other's values from weaker sources. */
  Option<T> answers(String sharedQuestion) {
    question = sharedQuestion;
    return this;
  }

  /** After a colon it is for that program alone, except under these names. */
  Option<T> perProgram(String... exceptNames) {
    scope = Scope.PROGRAM;
    jobWideNames = List.of(exceptNames);
    return this;
  }

  /** Under this name, NAME=VALUE may also be two words. */
  Option<T> twoWordsAfter(String name) {
    twoWordNames = List.of(name);
    return this;
  }

  /** Messages use its first name, instead of its first long one. */
  Option<T> knownByShortName() {
    flag = names.getFirst();
    return this;
  }

  /** Its key in a configuration file, instead of its first long name. */
  Option<T> configuredAs(String fileKey) {
    key = fileKey;
    return this;
  }

  /** It would mean nothing as a standing default. */
  Option<T> notConfigurable() {
    configurable = false;
    return this;
  }

  public List<String> names() {
    return names;
  }

  /** The spelling that messages use. */
  public String flag() {
    return flag;
  }

  /** Its key in a configuration file and in the report. */
  public String key() {
    return key;
  }

  /** What the help calls its value; empty for a switch. */
  public String valueLabel() {
    return valueLabel;
  }

  public ValueType<T> type() {
    return type;
  }

  public String help() {
    return help;
  }

  public List<String> variables() {
    return variables;
  }

  /** How many words follow it. */
  public int arity() {
    return valueLabel.isEmpty() ? 0 : valueLabel.split(" ").length;
  }

  boolean takesAllThatFollows() {
    return valueLabel.endsWith("...");
  }

  boolean isConfigurable() {
    return configurable;
  }

  boolean isRepeatable() {
    return repeatable;
  }

  boolean meansDefault(String variableValue) {
    return variableValue.isBlank() || defaultValues.contains(variableValue);
  }

  boolean competesWith(Option<?> other) {
    return question.equals(other.question);
  }

  boolean takesTwoWordsAfter(String name) {
    return twoWordNames.contains(name);
  }

  Scope scopeUnder(String name) {
    return jobWideNames.contains(name) ? Scope.JOB : scope;
  }
}
