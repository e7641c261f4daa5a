package org.jmpirun.launcher.bootstrap.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.ChildProcess;
import org.jmpirun.launcher.bootstrap.StderrTail;
import org.jmpirun.launcher.hosts.Host;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends a tiny installation to the real {@code libexec/receive.sh} in a local shell. */
class AgentSenderTest {
  private static final ThreadOwner OWNER = (_, cause) -> cause.printStackTrace();
  private static final String AGENT = "printf '\\0jmpirun ready\\0\\n'; umask; echo \"$0\"\n";

  private final Map<String, String> head = new HashMap<>(Map.of("PATH", "/usr/bin:/bin"));
  @TempDir Path folder;
  private Path cacheHome;

  @BeforeEach
  void install() throws IOException {
    for (String name : List.of("lib", "libexec", "etc")) {
      Files.createDirectories(folder.resolve("installed").resolve(name));
    }
    String receiver = "libexec/receive.sh";
    Files.copy(
        Installation.current().home().resolve(receiver), folder.resolve("installed/" + receiver));
    Files.writeString(folder.resolve("installed/libexec/agent"), AGENT);
    cacheHome = Files.createDirectory(folder.resolve("the cache"));
    head.put("XDG_CACHE_HOME", cacheHome.toString());
  }

  @Test
  void aHostKeepsAPrivateCopyInTheHeadsCacheHomeAndItsOwnUmask() throws IOException {
    List<String> said = startOnHost();
    assertThat(said.getFirst()).isEqualTo("0002");
    assertThat(said.getLast()).startsWith(cacheHome + "/jmpirun/sent/agent-");
    for (Path made = Path.of(said.getLast()).getParent();
        !made.equals(cacheHome);
        made = made.getParent()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(made)))
          .isEqualTo("rwx------");
    }
  }

  @Test
  void aHostThatCannotUseItTakesItsOwnHome() throws IOException {
    head.put("XDG_CACHE_HOME", "/dev/null/cache");
    assertThat(startOnHost().getLast()).startsWith(folder + "/home/.cache/jmpirun/sent/");
  }

  @Test
  void aDamagedCopyIsReplaced() throws IOException {
    Path agent = Files.writeString(copy().resolve("libexec/agent"), "damaged");
    copy();
    assertThat(agent).hasContent(AGENT);
  }

  @Test
  void aDamagedCopyThatCannotBeRemovedIsNotRun() throws IOException {
    Files.writeString(copy().resolve("libexec/agent"), AGENT + "# damaged");
    // Permissions would not stop root's rm.
    Files.createSymbolicLink(folder.resolve("rm"), Path.of("/bin/false"));
    head.put("PATH", folder + ":/usr/bin:/bin");
    assertThatThrownBy(this::copy).hasMessageContaining("cannot be removed");
    assertThatThrownBy(this::startOnHost).isInstanceOf(EOFException.class);
  }

  @Test
  void anotherUsersCopyIsReplacedEvenIfIntact() throws IOException {
    Path copy = copy();
    giveAway(copy);
    assertThat(Files.getOwner(copy())).isEqualTo(Files.getOwner(folder));
  }

  @Test
  void theSecondUserOfACacheGetsAFolderOfTheirOwn() throws IOException {
    Path theirs = copy();
    giveAway(cacheHome.resolve("jmpirun"));
    Path ours = cacheHome.resolve("jmpirun.sent.0");
    assertThat(copy()).hasParent(ours);
    assertThat(startOnHost().getLast()).startsWith(ours + "/");
    assertThat(theirs).exists();

    giveAway(ours);
    assertThatThrownBy(this::copy).hasMessageContaining("has no folder of yours");
  }

  @Test
  void aCacheWhereOthersCouldSwapTheCopyIsPassedOver() throws IOException {
    Files.setAttribute(cacheHome, "unix:mode", 0777);
    assertThat(startOnHost().getLast()).startsWith(folder + "/home/");
    assertThatThrownBy(this::copy).hasMessageContaining("sticky bit");
    Files.setAttribute(cacheHome, "unix:mode", 01777);
    assertThat(copy()).startsWith(cacheHome);
  }

  private static void giveAway(Path path) throws IOException {
    assumeTrue(Files.getAttribute(path, "unix:uid").equals(0), "only root can give files away");
    Files.setAttribute(path, "unix:uid", 65_534);
  }

  private AgentSender sender() {
    return new AgentSender(new AgentCommand(folder + "/installed", true, ""), head);
  }

  private Path copy() throws IOException {
    return Path.of(sender().copyToCache(List.of(), OWNER).prefix());
  }

  /** Returns the agent's umask and path. As over SSH, the shell lacks the head's XDG_CACHE_HOME. */
  private List<String> startOnHost() throws IOException {
    StderrTail stderr = new StderrTail(OWNER, _ -> {});
    Map<String, String> login = Map.of("PATH", head.get("PATH"), "HOME", folder + "/home");
    ChildProcess child =
        ChildProcess.piped(List.of("sh", "-c", "umask 002; exec sh"), login, stderr);
    try (var _ = child.stdin()) {
      ShellDialogue shell = new ShellDialogue(child, stderr, new AtomicLong());
      sender().start(Host.named("a"), shell);
      return new String(shell.rest().readAllBytes(), UTF_8).lines().toList();
    }
  }
}
