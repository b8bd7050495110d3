package org.ragnavoxel.ecs.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one declared type into those of a {@link Struct} and back, and copies them.
 */
abstract class ValueCodec {
    // A type that contains itself is looked at before these are known, so they start cautious.

    /** Whether nothing in a value can change. */
    boolean immutable;

    /** Whether a value can hold an entity. */
    boolean refers = true;

    abstract @Nullable Object writeValue(Object value, Conversion conversion);

    abstract Object readValue(Object data, Conversion conversion);

    /** Writes the form of a {@link CompactCodec}. */
    abstract void packValue(Object value, CompactWriter out);

    abstract Object unpackValue(CompactReader in);

    /** Says all that the compact form depends on. */
    abstract void describe(Schema schema);

    void pack(@Nullable Object value, CompactWriter out) {
        if (out.flag(value != null) && value != null) {
            packValue(value, out);
        }
    }

    @Nullable Object unpack(CompactReader in) {
        return in.flag() ? unpackValue(in) : null;
    }

    /** Called only for what can change or is to be remapped. */
    Object copyValue(Object value, Conversion conversion) {
        return value;
    }

    /** The value of a field that the data lacks. */
    @Nullable Object missing(Conversion conversion) {
        return null;
    }

    /** Whether a component's fields are this codec's own data, and not a wrapper around it. */
    boolean ownsFields(Struct fields) {
        return false;
    }

    /** What null in the data stands for. */
    @Nullable Object readNull(Conversion conversion) {
        return null;
    }

    final @Nullable Object write(@Nullable Object value, Conversion conversion) {
        return value == null ? null : writeValue(value, conversion);
    }

    final @Nullable Object read(@Nullable Object data, Conversion conversion) {
        return data == null ? readNull(conversion) : readValue(data, conversion);
    }

    final @Nullable Object copy(@Nullable Object value, Conversion conversion) {
        return value == null || isShared(conversion) ? value : copyValue(value, conversion);
    }

    /** Whether a value serves as its own copy. */
    final boolean isShared(Conversion conversion) {
        return immutable && (!refers || conversion.remap == null);
    }

    /** Takes on what is known of the types that this one is made of. */
    final void madeOf(boolean unchanging, List<ValueCodec> parts) {
        boolean allImmutable = parts.stream().allMatch(part -> part.immutable);
        refers = parts.stream().anyMatch(part -> part.refers);
        immutable = unchanging && allImmutable;
    }

    static <T> T expect(Class<T> type, @Nullable Object data) {
        if (!type.isInstance(data)) {
            String found =
                    switch (data) {
                        case null -> "null";
                        case List<?> _ -> "a List";
                        default -> "a " + data.getClass().getSimpleName();
                    };
            throw new EntityDataException(
                    "Expected a %s, but the data has %s".formatted(type.getSimpleName(), found));
        }
        return type.cast(data);
    }
}
