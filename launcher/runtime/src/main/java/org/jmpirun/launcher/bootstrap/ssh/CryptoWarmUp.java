package org.jmpirun.launcher.bootstrap.ssh;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jmpirun.base.Threads;
import org.jspecify.annotations.Nullable;

/**
 * Does the arithmetic of one usual login ahead of need. A login takes 50 ms of CPU until that code
 * is compiled and 5 ms afterwards, and logins that all began at once would leave the compiler no
 * CPU.
 */
public final class CryptoWarmUp {
  private static final int AES_KEY_BYTES = 16;
  private static final int GCM_TAG_BITS = 128;
  private static final int GCM_NONCE_BYTES = 12;

  private static @Nullable Thread thread;

  private CryptoWarmUp() {}

  /** Returns the thread that does it, which only the first call starts. */
  public static synchronized Thread start() {
    if (thread == null) {
      thread = Threads.start("crypto warm-up", CryptoWarmUp::run);
    }
    return thread;
  }

  private static void run() {
    try {
      KeyPair exchanged = KeyPairGenerator.getInstance("X25519").generateKeyPair();
      KeyAgreement agreement = KeyAgreement.getInstance("X25519");
      agreement.init(exchanged.getPrivate());
      agreement.doPhase(exchanged.getPublic(), true);
      byte[] secret = agreement.generateSecret();
      Signature signature = Signature.getInstance("Ed25519");
      KeyPair identity = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
      signature.initSign(identity.getPrivate());
      byte[] signed = signature.sign();
      signature.initVerify(identity.getPublic());
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(secret, 0, AES_KEY_BYTES, "AES"),
          new GCMParameterSpec(GCM_TAG_BITS, secret, AES_KEY_BYTES, GCM_NONCE_BYTES));
      cipher.doFinal(signed);
    } catch (GeneralSecurityException notInThisJvm) {
      // A login that needs the algorithm reports that.
    }
  }
}
