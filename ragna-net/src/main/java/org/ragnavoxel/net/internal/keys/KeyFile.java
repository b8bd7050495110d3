package org.ragnavoxel.net.internal.keys;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ragnavoxel.net.internal.text.TextFile;

/** A private key and its certificate in one PEM file, which only its owner may read. */
public record KeyFile(PrivateKey key, X509Certificate certificate) {
    private static final String KEY = "PRIVATE KEY";
    private static final String CERTIFICATE = "CERTIFICATE";

    public static KeyFile read(Path file) throws IOException {
        PrivateFile.restrict(file);
        String text =
                TextFile.read(file).stream().map(TextFile.Line::text).collect(Collectors.joining());
        try {
            PrivateKey key =
                    KeyFactory.getInstance("EC")
                            .generatePrivate(new PKCS8EncodedKeySpec(block(text, KEY)));
            X509Certificate certificate = Certificates.parse(block(text, CERTIFICATE));
            Certificates.requirePair(key, certificate);
            return new KeyFile(key, certificate);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(
                    "%s is damaged. Restore it from a backup, or delete it to get a new identity, which nobody will know."
                            .formatted(file),
                    e);
        }
    }

    /** Writes the file whole or not at all, unless another process has made it meanwhile. */
    public void create(Path file) throws IOException {
        try {
            PrivateFile.create(
                    file, pem(KEY, key.getEncoded()) + pem(CERTIFICATE, certificate.getEncoded()));
        } catch (CertificateException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static String pem(String kind, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n";
    }

    private static byte[] block(String text, String kind) {
        Matcher found =
                Pattern.compile("-----BEGIN " + kind + "-----([^-]*)-----END").matcher(text);
        if (!found.find()) {
            throw new IllegalArgumentException("It has no " + kind);
        }
        return Base64.getMimeDecoder().decode(found.group(1));
    }
}
