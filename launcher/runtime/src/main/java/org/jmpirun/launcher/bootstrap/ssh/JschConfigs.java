package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.ConfigRepository;
import com.jcraft.jsch.OpenSSHConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.UserText;
import org.jmpirun.launcher.bootstrap.StartFailure;

/** Reads the SSH configuration with JSch's own reader, where no ssh program is installed. */
public final class JschConfigs implements SshConfigs {
  private static final int MAX_PORT = 65_535;
  private static final Pattern MISREAD_BY_JSCH = Pattern.compile("(?im)^\\s*(Match|Include)\\b");
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("HostName", "%h"),
          Map.entry("Port", "22"),
          Map.entry("User", System.getProperty("user.name")),
          Map.entry("IdentityFile", "~/.ssh/id_rsa ~/.ssh/id_ecdsa ~/.ssh/id_ed25519"),
          Map.entry("UserKnownHostsFile", "~/.ssh/known_hosts"),
          Map.entry("GlobalKnownHostsFile", "/etc/ssh/ssh_known_hosts"),
          Map.entry("StrictHostKeyChecking", "ask"),
          Map.entry("ConnectionAttempts", "1"),
          Map.entry("HashKnownHosts", ""),
          Map.entry("HostKeyAlias", ""),
          Map.entry("IdentitiesOnly", ""),
          Map.entry("IdentityAgent", ""),
          Map.entry("ProxyJump", ""));

  private final ConfigRepository repository;

  /** Takes the user's arguments for ssh, of which only {@code -o} can be honoured. */
  public JschConfigs(Optional<Path> named, List<String> arguments) throws IOException {
    Path file = named.orElse(Path.of(System.getProperty("user.home"), ".ssh/config"));
    String text = Files.exists(file) ? UserText.read(file, "SSH configuration", 16) : "";
    Matcher misread = MISREAD_BY_JSCH.matcher(text);
    if (misread.find()) {
      throw new StartFailure(
          "%s uses %s, which needs the ssh program. Install OpenSSH's client"
              .formatted(file, misread.group(1)));
    }
    repository = OpenSSHConfig.parse(asLines(arguments) + text);
  }

  /** The first value of a keyword counts, so these lines beat the file's. */
  private static String asLines(List<String> arguments) throws StartFailure {
    StringBuilder lines = new StringBuilder();
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String word = words.next();
      if (!word.startsWith("-o")) {
        throw new StartFailure(
            "the argument %s needs the ssh program. Install OpenSSH's client".formatted(word));
      }
      lines.append(word.equals("-o") && words.hasNext() ? words.next() : word.substring(2));
      lines.append('\n');
    }
    return lines.toString();
  }

  @Override
  public SshConfig of(SshTarget target) throws StartFailure {
    ConfigRepository.Config found = repository.getConfig(target.name());
    List<String> keywords = new ArrayList<>(SshConfig.BEYOND_JSCH);
    keywords.addAll(DEFAULTS.keySet());
    Map<String, List<String>> values = new HashMap<>();
    for (String keyword : keywords) {
      String[] given = found.getValues(keyword);
      values.put(
          keyword.toLowerCase(Locale.ROOT),
          given.length > 0 ? List.of(given) : List.of(DEFAULTS.getOrDefault(keyword, "")));
    }
    SshConfig config = new SshConfig(values);
    if (!config.value("Port").matches("[0-9]{1,5}") || config.port() > MAX_PORT) {
      throw new StartFailure("its Port in the SSH configuration is no port number. Correct that");
    }
    return config
        .with("HostName", config.hostName().replace("%h", target.name()))
        .with("User", target.user().orElse(config.value("User")))
        .with("Port", target.port().orElse(config.value("Port")));
  }
}
