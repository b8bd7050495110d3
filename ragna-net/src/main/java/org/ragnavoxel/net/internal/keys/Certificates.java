package org.ragnavoxel.net.internal.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Makes self-signed X.509 certificates. The JDK reads them and has no public way to write one, so
 * the few fields that TLS needs are put together here in DER.
 */
public final class Certificates {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OBJECT_ID = 0x06;
    private static final int UTF8_STRING = 0x0C;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final int SET = 0x31;
    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";
    private static final String COMMON_NAME = "550403";
    private static final String SIGNATURE = "SHA256withECDSA";

    private Certificates() {}

    public static KeyPair generateKeys() throws GeneralSecurityException {
        var generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    /** Returns a certificate that never expires, and says nothing of its owner. */
    public static X509Certificate selfSigned(KeyPair keys) throws GeneralSecurityException {
        byte[] algorithm = der(SEQUENCE, objectId(ECDSA_WITH_SHA256));
        byte[] name =
                der(
                        SEQUENCE,
                        der(
                                SET,
                                der(
                                        SEQUENCE,
                                        objectId(COMMON_NAME),
                                        text(UTF8_STRING, "ragnavoxel"))));
        byte[] validity =
                der(
                        SEQUENCE,
                        text(UTC_TIME, "000101000000Z"),
                        text(GENERALIZED_TIME, "99991231235959Z"));
        byte[] signed =
                der(
                        SEQUENCE,
                        der(INTEGER, new byte[] {1}),
                        algorithm,
                        name,
                        validity,
                        name,
                        keys.getPublic().getEncoded());
        byte[] signature = der(BIT_STRING, new byte[] {0}, sign(keys.getPrivate(), signed));
        return parse(der(SEQUENCE, signed, algorithm, signature));
    }

    public static X509Certificate parse(byte[] der) throws CertificateException {
        return (X509Certificate)
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(der));
    }

    /** Throws unless the key is that of the certificate, and neither is damaged. */
    public static void requirePair(PrivateKey key, X509Certificate certificate)
            throws GeneralSecurityException {
        certificate.verify(certificate.getPublicKey());
        var check = Signature.getInstance(SIGNATURE);
        check.initVerify(certificate.getPublicKey());
        if (!check.verify(sign(key, new byte[0]))) {
            throw new CertificateException("the key is not that of the certificate");
        }
    }

    /** Returns the SHA-256 of the public key, in hexadecimal. */
    public static String fingerprint(Certificate certificate) {
        return HexFormat.of().formatHex(sha256(certificate.getPublicKey().getEncoded()));
    }

    public static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (GeneralSecurityException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static byte[] sign(PrivateKey key, byte[] bytes) throws GeneralSecurityException {
        var signer = Signature.getInstance(SIGNATURE);
        signer.initSign(key);
        signer.update(bytes);
        return signer.sign();
    }

    private static byte[] objectId(String hex) {
        return der(OBJECT_ID, HexFormat.of().parseHex(hex));
    }

    private static byte[] text(int tag, String text) {
        return der(tag, text.getBytes(US_ASCII));
    }

    /** A tag, a length and the parts. A length above 127 follows a count of its own bytes. */
    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    public static byte[] hmac(byte[] key, byte[] bytes) {
        try {
            var mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac.doFinal(bytes);
        } catch (GeneralSecurityException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
