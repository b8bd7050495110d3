package org.ragnavoxel.ecs.data;

import java.util.Objects;

/**
 * A byte form for a network, with no names or tags. Both ends must have the same {@link #schema}.
 * Reading takes memory in proportion to the bytes. Any thread may call it.
 *
 * @param <T> the type of its values
 * @see ComponentRegistry#compact
 */
public final class CompactCodec<T> {
    private final Class<T> type;
    private final ValueCodec codec;

    CompactCodec(Class<T> type, ValueCodec codec) {
        this.type = type;
        this.codec = codec;
    }

    /** {@return the names and kinds of all fields, as a text that names no class} */
    public String schema() {
        return new Schema().add(codec).toString();
    }

    /** {@return whether a value can be changed in place} */
    public boolean isMutable() {
        return !codec.immutable;
    }

    /**
     * {@return the bytes of a value}
     *
     * @param value the value
     * @param context names its entities
     * @throws EntityDataException if it cannot be written
     */
    public byte[] encode(T value, CompactContext context) {
        var out = new CompactWriter(context);
        try {
            codec.packValue(Objects.requireNonNull(value, "value"), out);
        } catch (RuntimeException failure) {
            throw new EntityDataException("Cannot write a " + type.getSimpleName(), failure);
        }
        return out.toArray();
    }

    /**
     * {@return the value in some bytes}
     *
     * @param bytes a result of {@link #encode}
     * @param context finds its entities
     * @throws EntityDataException if the bytes are anything else, or the type refuses the value
     */
    public T decode(byte[] bytes, CompactContext context) {
        try {
            return type.cast(new CompactReader(bytes, context).whole(codec));
        } catch (RuntimeException failure) {
            throw new EntityDataException("Cannot read the value", failure);
        }
    }
}
