package org.jmpirun.launcher.bootstrap.entry;

import com.jcraft.jsch.JSch;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.bootstrap.callback.CallbackClient;
import org.jmpirun.launcher.bootstrap.callback.CallbackServer;
import org.jmpirun.launcher.bootstrap.callback.JobSecret;
import org.jmpirun.launcher.bootstrap.callback.PortRange;
import org.jmpirun.launcher.bootstrap.ssh.SshAotTraining;

/**
 * Runs the code that reaches other hosts, with no other host at hand, so that the start-up cache
 * records it. TLS runs over loopback, and uses the same ciphers of the JDK as SSH does.
 */
public final class BootstrapAotTraining {
  private static final String CLASS = ".class";

  private BootstrapAotTraining() {}

  /** The consumer is to launch a job with the options that it is given. */
  public static void run(Consumer<List<String>> launch) throws IOException {
    callBack();
    SshAotTraining.run(launch);
    Path lib = Installation.current().launcherJar().resolveSibling("");
    load(lib.resolve("jsch.jar"), "com/jcraft/jsch/(jce/)?(?!.*(Sftp|Pageant|4j))[\\w$]+");
    load(lib.resolve("jmpirun-runtime.jar"), "org/jmpirun/launcher/bootstrap/[\\w$/]+");
  }

  private static void callBack() throws IOException {
    JobSecret secret = new JobSecret(Path.of(""));
    try (CallbackServer server =
        new CallbackServer(
            List.of(InetAddress.getLoopbackAddress()),
            PortRange.ANY,
            secret,
            BootstrapSettings.DEFAULT_REACH_TIMEOUT.multipliedBy(10))) {
      server.start((_, cause) -> cause.printStackTrace(System.err), (_, _) -> Optional.of(_ -> {}));
      CallbackClient.call(server.address(), "", Map.of(JobSecret.VARIABLE, secret.value()))
          .connection()
          .close();
    }
  }

  private static void load(Path jar, String namePattern) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      for (String entry : file.stream().map(JarEntry::getName).toList()) {
        if (entry.matches(namePattern + "\\" + CLASS)) {
          String name = entry.substring(0, entry.length() - CLASS.length()).replace('/', '.');
          Class.forName(name, false, JSch.class.getClassLoader());
        }
      }
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
