package org.jmpirun.launcher.bootstrap.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownHostsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          node1 t KEY comment              ; 22   ; yes ; trusted
          other,NODE? t KEY                ; 22   ; yes ; trusted
          n* t OLD/*1 t KEY                ; 22   ; yes ; trusted
          [node1]:2222 t KEY               ; 2222 ; yes ; trusted
          node1 t KEY                      ; 2222 ; yes ; trusted
          [node1]:2222 t KEY               ; 22   ; yes ; UNKNOWN_KEY
          *,!node1 t KEY                   ; 22   ; ask ; UNKNOWN_KEY
          n.de1 t KEY/ #node1 t KEY/node1  ; 22   ; ask ; UNKNOWN_KEY
          |1|!|x t KEY/|1| t KEY           ; 22   ; ask ; UNKNOWN_KEY
          @cert-authority * t KEY          ; 22   ; yes ; UNKNOWN_KEY
          node1 t OLD                      ; 22   ; no  ; CHANGED_KEY
          node1 other-type OLD             ; 22   ; no  ; CHANGED_KEY
          node1 t KEY/@revoked * t KEY     ; 22   ; no  ; REVOKED_KEY
          @revoked * t KEY                 ; 2222 ; no  ; REVOKED_KEY
          node1 t KEY/@revoked * t OLD     ; 22   ; yes ; trusted
          """)
  void followsSshdsRules(String lines, String port, String strictness, String verdict)
      throws IOException {
    Files.writeString(file(), lines.replace("/", "\r\n"));
    SshConfig config = config(strictness).with("Port", port);
    assertThat(judge(config, "KEY").map(SshFault::name).orElse("trusted")).isEqualTo(verdict);
  }

  @Test
  void anAcceptedKeyIsRecordedHashedOnALineOfItsOwn() throws IOException {
    Files.writeString(file(), "other t OLD");

    assertThat(judge(config("accept-new").with("HashKnownHosts", "yes"), "KEY")).isEmpty();

    assertThat(Files.readString(file())).startsWith("other t OLD\n|1|").doesNotContain("node1");
    assertThat(judge(config("yes"), "KEY")).isEmpty();
    assertThat(judge(config("accept-new"), "NEXT")).contains(SshFault.CHANGED_KEY);
  }

  private static Optional<SshFault> judge(SshConfig config, String key) {
    return new KnownHosts().judge(config, "t", key);
  }

  private Path file() {
    return folder.resolve("known hosts");
  }

  private SshConfig config(String strictness) {
    return new SshConfig(Map.of())
        .with("HostName", "Node1")
        .with("Port", "22")
        .with("UserKnownHostsFile", file() + " " + folder.resolve("absent"))
        .with("StrictHostKeyChecking", strictness);
  }
}
