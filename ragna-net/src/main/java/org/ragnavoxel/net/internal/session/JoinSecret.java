package org.ragnavoxel.net.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.text.Normalizer;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.net.internal.keys.Certificates;

/**
 * The key that a join secret gives for one server. It is slow to derive, since a false server on a
 * first visit can try guesses against a proof.
 */
final class JoinSecret {
    private static final int ROUNDS = 200_000;
    private static final int KEY_BITS = 256;

    private final byte[] key;

    JoinSecret(String secret, String serverFingerprint) {
        char[] usual = Normalizer.normalize(secret.strip(), Normalizer.Form.NFC).toCharArray();
        try {
            key =
                    SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(
                                    new PBEKeySpec(
                                            usual,
                                            serverFingerprint.getBytes(UTF_8),
                                            ROUNDS,
                                            KEY_BITS))
                            .getEncoded();
        } catch (GeneralSecurityException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Returns what a client sends, which is of no use to another client or at another server. */
    ByteString proofOf(String clientFingerprint) {
        return ByteString.of(Certificates.hmac(key, clientFingerprint.getBytes(UTF_8)));
    }
}
