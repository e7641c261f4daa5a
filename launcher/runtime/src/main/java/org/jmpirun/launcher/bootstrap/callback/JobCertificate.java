package org.jmpirun.launcher.bootstrap.callback;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jmpirun.launcher.bootstrap.StartFailure;

/**
 * The key by which agents know their own head. It is made for one job and never leaves the head's
 * memory.
 *
 * @param sockets makes the head's end of a connection
 */
record JobCertificate(SSLSocketFactory sockets, String fingerprint) {
  private static final String ALGORITHM = "Ed25519";
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OBJECT_ID = 0x06;
  private static final int UTF8_STRING = 0x0C;
  private static final int UTC_TIME = 0x17;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;

  static JobCertificate create() throws IOException {
    try {
      KeyPair keys = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
      Certificate certificate = selfSigned(keys);
      char[] noPassword = {};
      // PKCS12 would spend a tenth of a second on encrypting the key in memory.
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(null, noPassword);
      store.setKeyEntry("head", keys.getPrivate(), noPassword, new Certificate[] {certificate});
      KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
      managers.init(store, noPassword);
      return new JobCertificate(
          sockets(managers.getKeyManagers(), new Pinned("")), fingerprintOf(certificate));
    } catch (GeneralSecurityException e) {
      throw new StartFailure("this Java cannot make a TLS key (" + e + "). Use --bootstrap ssh");
    }
  }

  /** Makes an agent's end of a connection, which trusts one certificate and no other. */
  static SSLSocketFactory trusting(String fingerprint) throws IOException {
    try {
      return sockets(new KeyManager[0], new Pinned(fingerprint));
    } catch (GeneralSecurityException e) {
      throw new StartFailure("its Java has no TLS 1.3 (" + e + "). Use --bootstrap ssh");
    }
  }

  private static SSLSocketFactory sockets(KeyManager[] keys, TrustManager trust)
      throws GeneralSecurityException {
    SSLContext context = SSLContext.getInstance("TLSv1.3");
    context.init(keys, new TrustManager[] {trust}, null);
    return context.getSocketFactory();
  }

  private static String fingerprintOf(Certificate certificate) throws GeneralSecurityException {
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
    return HexFormat.of().formatHex(digest);
  }

  /** The least certificate that RFC 5280 allows. Java has no public way to make one. */
  private static Certificate selfSigned(KeyPair keys) throws GeneralSecurityException {
    byte[] ed25519 = der(SEQUENCE, der(OBJECT_ID, new byte[] {43, 101, 112}));
    byte[] commonName = der(OBJECT_ID, new byte[] {85, 4, 3});
    byte[] name =
        der(SEQUENCE, der(SET, der(SEQUENCE, commonName, der(UTF8_STRING, ascii("jmpirun")))));
    // Pinned certificates are not checked against the clock.
    byte[] validity =
        der(SEQUENCE, der(UTC_TIME, ascii("000101000000Z")), der(UTC_TIME, ascii("491231235959Z")));
    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] body =
        der(SEQUENCE, serial, ed25519, name, validity, name, keys.getPublic().getEncoded());
    Signature signature = Signature.getInstance(ALGORITHM);
    signature.initSign(keys.getPrivate());
    signature.update(body);
    byte[] whole = der(SEQUENCE, body, ed25519, der(BIT_STRING, new byte[1], signature.sign()));
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(whole));
  }

  /** Encodes a value shorter than 256 bytes. */
  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      content.writeBytes(part);
    }
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    value.write(tag);
    if (content.size() > Byte.MAX_VALUE) {
      value.write(0x81);
    }
    value.write(content.size());
    value.writeBytes(content.toByteArray());
    return value.toByteArray();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }

  private record Pinned(String fingerprint) implements X509TrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      try {
        if (!fingerprintOf(chain[0]).equals(fingerprint)) {
          throw new CertificateException("what answers is not this job's head");
        }
      } catch (GeneralSecurityException e) {
        throw new CertificateException(e.getMessage(), e);
      }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw new CertificateException("agents show the job's secret, not a certificate");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
