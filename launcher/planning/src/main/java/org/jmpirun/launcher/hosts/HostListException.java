package org.jmpirun.launcher.hosts;

import org.jmpirun.base.Refusal;

/** A fault in a host list, which whoever knows the file and line turns into a refusal. */
public final class HostListException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  public HostListException(String message) {
    super(message);
  }

  /** Quotes a user's word so that it neither floods nor steers the terminal. */
  public static String quote(String word) {
    StringBuilder text = new StringBuilder("\"");
    for (char c : word.substring(0, Math.min(word.length(), LONGEST_QUOTE)).toCharArray()) {
      text.append(c >= ' ' && c <= '~' ? String.valueOf(c) : "<U+%04X>".formatted((int) c));
    }
    return text.append(word.length() > LONGEST_QUOTE ? "...\"" : "\"").toString();
  }

  public Refusal at(String place, String acceptedForms) {
    return Refusal.badInput(place + ": " + getMessage() + ". " + acceptedForms);
  }
}
