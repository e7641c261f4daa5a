package org.jmpirun.bench.support;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Two processes under Debian's MPJ Express, on its device between processes. Its own launcher needs
 * a daemon that runs anybody's commands, so this does that one's job of exchanging ports instead.
 */
public final class NiodevJob {
  public static final String JARS = "/usr/share/java/mpj.jar:/usr/share/java/log4j-1.2.jar";

  private static final int RANKS = 2;
  private static final Duration LIMIT = Duration.ofMinutes(5);

  private NiodevJob() {}

  /** Returns rank 0's stdout. The template gives the folder and the environment. */
  public static String run(
      ProcessBuilder template, Path classPath, String mainClass, List<String> arguments)
      throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    template.environment().put("MPJ_HOME", "/usr/share/mpj");
    template.redirectError(ProcessBuilder.Redirect.INHERIT);
    List<Process> ranks = new ArrayList<>();
    try (ServerSocket server = new ServerSocket(0, RANKS, InetAddress.getLoopbackAddress())) {
      String configuration =
          "#Number of Processes;"
              + RANKS
              + ";#Protocol Switch Limit;131072;#Server Name;127.0.0.1;#Server Port;"
              + server.getLocalPort();
      for (int rank = 0; rank < RANKS; rank++) {
        template.redirectOutput(
            rank == 0 ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.DISCARD);
        ranks.add(
            template
                .command(
                    Processes.words(
                        "timeout",
                        LIMIT.toSeconds(),
                        java,
                        "-cp",
                        JARS + ":" + classPath,
                        mainClass,
                        rank,
                        configuration,
                        "niodev",
                        arguments))
                .start());
      }
      exchangePorts(server);
      String output = ranks.getFirst().inputReader().readAllAsString();
      if (ranks.getFirst().waitFor() != 0) {
        throw new IOException(mainClass + " failed under MPJ Express:\n" + output);
      }
      return output;
    } finally {
      ranks.forEach(Process::destroy);
    }
  }

  /** Each rank sends a greeting, its two ports and its number, and is sent a list of all. */
  private static void exchangePorts(ServerSocket server) throws IOException {
    server.setSoTimeout((int) LIMIT.toMillis());
    try (Socket first = server.accept();
        Socket second = server.accept()) {
      String[] entries = new String[RANKS];
      for (Socket socket : List.of(first, second)) {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        var _ = in.readUTF();
        int writePort = in.readInt();
        int readPort = in.readInt();
        int rank = in.readInt();
        entries[rank] = ";127.0.0.1@" + readPort + "@" + writePort + "@" + rank + "@0";
      }
      for (Socket socket : List.of(first, second)) {
        new DataOutputStream(socket.getOutputStream())
            .writeUTF(";#Peer Information" + String.join("", entries));
      }
    }
  }
}
