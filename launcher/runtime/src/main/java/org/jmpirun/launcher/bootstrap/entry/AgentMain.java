package org.jmpirun.launcher.bootstrap.entry;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.agent.AgentRunner;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.callback.CallbackClient;
import org.jmpirun.launcher.bootstrap.callback.HeadAddress;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.transport.Channel;

/** An agent's process: finds the way to its head, and serves it. */
public final class AgentMain {
  private AgentMain() {}

  /**
   * With no arguments the link is standard input and output. Otherwise three say where to call
   * back, and a fourth may name the variable that holds the scheduler's name for this host.
   */
  public static void main(String[] arguments) {
    System.setOut(System.err);
    Map<String, String> environment = System.getenv();
    String ownName = ThisHost.find().name();
    String name = arguments.length > 3 ? environment.getOrDefault(arguments[3], ownName) : ownName;
    try {
      AgentRunner.serve(
          arguments.length == 0
              ? standardStreams()
              : callBack(List.of(arguments), name, environment));
    } catch (IOException e) {
      System.err.println(new AgentCommand.StartError(name, IoFailures.reason(e)).line());
      ThisProcess.exit(ExitCode.LAUNCH_FAILED);
    }
    ThisProcess.exit(ExitCode.SUCCESS);
  }

  /** Calls the head at the address that a scheduler's task was given, as the named host. */
  public static Channel callBack(List<String> address, String name, Map<String, String> environment)
      throws IOException {
    return CallbackClient.call(HeadAddress.parse(address), name, environment);
  }

  private static Channel standardStreams() throws IOException {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    System.err.write(AgentCommand.greetingLine());
    out.write(AgentCommand.greetingLine());
    // The head answers the end of this stream by ending the other, which wakes our reader.
    return new Channel(new FileInputStream(FileDescriptor.in), out, out);
  }
}
