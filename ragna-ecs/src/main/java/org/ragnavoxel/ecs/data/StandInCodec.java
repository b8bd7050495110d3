package org.ragnavoxel.ecs.data;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A game's own codec, which stores a value as one of another type. */
final class StandInCodec extends ValueCodec {
    private final ValueCodec standIn;
    private final UnaryOperator<Object> encode;
    private final UnaryOperator<Object> decode;

    <T, S> StandInCodec(
            Class<T> type,
            Class<S> standInType,
            ValueCodec standIn,
            Function<T, S> to,
            Function<S, T> from) {
        this.standIn = standIn;
        encode = value -> Objects.requireNonNull(to.apply(type.cast(value)), "A codec gave null");
        decode =
                value ->
                        Objects.requireNonNull(
                                from.apply(cast(standInType, value)), "A codec gave null");
        madeOf(false, List.of(standIn));
    }

    @Override
    @Nullable Object writeValue(Object value, Conversion conversion) {
        return standIn.write(encode.apply(value), conversion);
    }

    @Override
    boolean ownsFields(Struct fields) {
        return standIn.ownsFields(fields);
    }

    @Override
    Object readValue(Object data, Conversion conversion) {
        return decode.apply(standIn.readValue(data, conversion));
    }

    @Override
    Object copyValue(Object value, Conversion conversion) {
        return decode.apply(Objects.requireNonNull(standIn.copy(encode.apply(value), conversion)));
    }

    @Override
    @Nullable Object missing(Conversion conversion) {
        Object value = standIn.missing(conversion);
        return value == null ? null : decode.apply(value);
    }

    @Override
    void packValue(Object value, CompactWriter out) {
        standIn.packValue(encode.apply(value), out);
    }

    @Override
    Object unpackValue(CompactReader in) {
        return decode.apply(standIn.unpackValue(in));
    }

    @Override
    void describe(Schema schema) {
        schema.add(standIn);
    }

    /** Unlike {@link Class#cast}, it takes a box for a primitive type. */
    @SuppressWarnings("unchecked")
    private static <S> S cast(Class<S> type, Object value) {
        return type.isPrimitive() ? (S) value : type.cast(value);
    }
}
