package org.ragnavoxel.ecs.data;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A blob: a run of bytes in a {@link Struct}. Equal ones are stored once. Immutable. */
public final class ByteString {
    private static final int DIGEST_BYTES = 16;

    private final byte[] bytes;
    private volatile @Nullable String digest;

    private ByteString(byte[] bytes) {
        this.bytes = bytes;
    }

    /**
     * {@return a blob of a copy of some bytes}
     *
     * @param bytes the bytes
     */
    public static ByteString of(byte[] bytes) {
        return new ByteString(bytes.clone());
    }

    /** {@return the number of bytes} */
    public int size() {
        return bytes.length;
    }

    /** {@return the bytes in a new array} */
    public byte[] toArray() {
        return bytes.clone();
    }

    /** {@return a name for the content: the first half of its SHA-256, in hexadecimal} */
    public String digest() {
        String known = digest;
        if (known == null) {
            try {
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(bytes);
                known = HexFormat.of().formatHex(hash, 0, DIGEST_BYTES);
            } catch (NoSuchAlgorithmException impossible) {
                throw new AssertionError(impossible);
            }
            digest = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ByteString blob && digest().equals(blob.digest());
    }

    @Override
    public int hashCode() {
        return digest().hashCode();
    }

    @Override
    public String toString() {
        return bytes.length + " bytes";
    }
}
