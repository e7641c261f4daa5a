package org.jmpirun.launcher.stacks;

/**
 * A frame of native code.
 *
 * @param function demangled; empty where the file has no symbol for it
 * @param offset from the start of the function or, without one, of the file
 * @param file the name of the program or library; empty for code in anonymous memory
 * @param source such as {@code ring.c:12}; empty without debug information
 */
record NativeFrame(String function, long offset, String file, String source) {
  /** The function without C++'s parameters, or else the file. */
  String shortName() {
    if (function.isEmpty()) {
      return file.isEmpty() ? "?" : file;
    }
    return function.replace("(anonymous namespace)::", "").replaceFirst("(?<!operator)\\(.*", "");
  }

  /** Without a source line, the offset tells two calls in one function apart. */
  String describe(boolean withOffset) {
    String place = withOffset ? "+0x" + Long.toHexString(offset) : "";
    if (function.isEmpty()) {
      return file.isEmpty() ? "?" : file + place;
    }
    return source.isEmpty() ? function + place + " (" + file + ")" : function + " (" + source + ")";
  }
}
