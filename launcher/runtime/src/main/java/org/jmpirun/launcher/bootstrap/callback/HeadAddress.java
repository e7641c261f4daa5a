package org.jmpirun.launcher.bootstrap.callback;

import java.util.List;

/**
 * Where an agent finds its head. Nothing here is secret, so it travels on the command line.
 *
 * @param fingerprint of the certificate that the head made for this job
 */
public record HeadAddress(List<String> addresses, int port, String fingerprint) {
  public static HeadAddress parse(List<String> words) {
    return new HeadAddress(
        List.of(words.get(0).split(",", -1)), Integer.parseInt(words.get(1)), words.get(2));
  }

  public List<String> words() {
    return List.of(String.join(",", addresses), Integer.toString(port), fingerprint);
  }
}
