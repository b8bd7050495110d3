package org.ragnavoxel.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Locale;
import org.ragnavoxel.net.internal.keys.Certificates;
import org.ragnavoxel.net.internal.keys.KeyFile;
import org.ragnavoxel.net.internal.text.PlainText;

/**
 * The key and the certificate of a server or a player. TLS proves to the other side that this side
 * has the key, in a way that holds for one connection alone. Immutable.
 */
public final class Identity {
    private final PrivateKey key;
    private final X509Certificate certificate;
    private final String fingerprint;

    private Identity(PrivateKey key, X509Certificate certificate) {
        this.key = key;
        this.certificate = certificate;
        fingerprint = Certificates.fingerprint(certificate);
    }

    /** Makes a new identity, which is kept nowhere. */
    public static Identity generate() {
        try {
            KeyPair keys = Certificates.generateKeys();
            return new Identity(keys.getPrivate(), Certificates.selfSigned(keys));
        } catch (GeneralSecurityException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /**
     * Reads the identity in a file. If there is none, it makes one and keeps it there, for its
     * owner alone to read.
     *
     * @throws UncheckedIOException if the file is damaged, or cannot be read or made
     */
    public static Identity loadOrCreate(Path file) {
        try {
            if (Files.notExists(file)) {
                Identity fresh = generate();
                new KeyFile(fresh.key, fresh.certificate).create(file);
            }
            KeyFile kept = KeyFile.read(file);
            return new Identity(kept.key(), kept.certificate());
        } catch (FileSystemException e) {
            throw new UncheckedIOException(
                    "The key in %s cannot be used: %s".formatted(file, e), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Returns the name by which others know it: the SHA-256 of its public key, in hexadecimal. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Returns the private key. Whoever has it can pass for this identity. */
    public PrivateKey privateKey() {
        return key;
    }

    /** Returns the self-signed certificate. */
    public X509Certificate certificate() {
        return certificate;
    }

    /**
     * Returns a fingerprint as this class writes it, from one in either case, with or without
     * colons.
     *
     * @throws IllegalArgumentException if it is none
     */
    public static String parseFingerprint(String text) {
        String bare = text.strip().replace(":", "").toLowerCase(Locale.ROOT);
        if (!bare.matches("[0-9a-f]{64}")) {
            throw new IllegalArgumentException(
                    "A fingerprint is 64 hexadecimal digits, not \"%s\""
                            .formatted(PlainText.clean(text, 100)));
        }
        return bare;
    }

    @Override
    public String toString() {
        return fingerprint;
    }
}
