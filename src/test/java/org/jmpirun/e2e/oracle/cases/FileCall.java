package org.jmpirun.e2e.oracle.cases;

import java.util.List;

/**
 * The calls that read and write files, by what follows {@code read} or {@code write} in their
 * names.
 */
public enum FileCall {
  POINTER(""),
  POINTER_ALL("All"),
  AT("At"),
  AT_ALL("AtAll"),
  SHARED("Shared"),
  ORDERED("Ordered");

  /** Whether a call blocks, returns a request, or is a collective in two halves. */
  public enum Form {
    BLOCKING,
    REQUEST,
    SPLIT
  }

  private final String suffix;

  FileCall(String suffix) {
    this.suffix = suffix;
  }

  public String suffix() {
    return suffix;
  }

  public boolean takesOffset() {
    return this == AT || this == AT_ALL;
  }

  public boolean sharesPointer() {
    return this == SHARED || this == ORDERED;
  }

  List<Form> forms() {
    return switch (this) {
      case POINTER, AT, SHARED -> List.of(Form.BLOCKING, Form.REQUEST);
      case POINTER_ALL, AT_ALL -> List.of(Form.values());
      case ORDERED -> List.of(Form.BLOCKING, Form.SPLIT);
    };
  }
}
