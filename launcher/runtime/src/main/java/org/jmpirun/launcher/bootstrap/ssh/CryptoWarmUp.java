package org.jmpirun.launcher.bootstrap.ssh;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import javax.crypto.KeyAgreement;
import org.jmpirun.base.Threads;

/**
 * Does the arithmetic of one usual login while the SSH configuration is being read. A login takes
 * 50 ms of CPU until that code is compiled and 5 ms afterwards, and logins that all began at once
 * would leave the compiler no CPU.
 */
final class CryptoWarmUp {
  private final Thread thread = Threads.start("crypto warm-up", CryptoWarmUp::run);

  void await() {
    Threads.join(thread);
  }

  private static void run() {
    try {
      KeyPair exchanged = KeyPairGenerator.getInstance("X25519").generateKeyPair();
      KeyAgreement agreement = KeyAgreement.getInstance("X25519");
      agreement.init(exchanged.getPrivate());
      agreement.doPhase(exchanged.getPublic(), true);
      Signature signature = Signature.getInstance("Ed25519");
      signature.initSign(KeyPairGenerator.getInstance("Ed25519").generateKeyPair().getPrivate());
      signature.update(agreement.generateSecret());
      signature.sign();
    } catch (GeneralSecurityException notInThisJvm) {
      // A login that needs the algorithm reports that.
    }
  }
}
