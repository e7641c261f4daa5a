package org.jmpirun.launcher.bootstrap.ssh;

import com.jcraft.jsch.Identity;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import java.util.List;
import java.util.Optional;

/**
 * The keys that were loaded for {@link SshIdentities}.
 *
 * @param offered those that JSch can use, in order
 * @param beyondJsch names one that only the ssh program can use
 */
record SshKeys(List<Identity> offered, Optional<String> beyondJsch) {
  JSch client() throws JSchException {
    JSch client = new JSch();
    for (Identity key : offered) {
      client.addIdentity(key, null);
    }
    return client;
  }
}
