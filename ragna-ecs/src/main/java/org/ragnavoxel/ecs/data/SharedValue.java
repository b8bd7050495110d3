package org.ragnavoxel.ecs.data;

import java.util.HexFormat;
import java.util.List;

/** The compact form of a shared value, such as a model, which is to be sent once. Immutable. */
public final class SharedValue {
    private final ByteString bytes;
    private final List<SharedValue> parts;
    private final long key;

    SharedValue(byte[] bytes, List<SharedValue> parts) {
        this.bytes = ByteString.of(bytes);
        this.parts = List.copyOf(parts);
        key = HexFormat.fromHexDigitsToLong(this.bytes.digest(), 0, 2 * Long.BYTES);
    }

    /** {@return a hash of the bytes, by which others refer to it} */
    public long key() {
        return key;
    }

    /** {@return the bytes} */
    public ByteString bytes() {
        return bytes;
    }

    /** {@return the shared values that it refers to, such as a model's palette} */
    public List<SharedValue> parts() {
        return parts;
    }
}
