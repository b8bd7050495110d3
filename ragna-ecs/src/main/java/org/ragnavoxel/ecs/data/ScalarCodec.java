package org.ragnavoxel.ecs.data;

import java.lang.invoke.MethodType;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The codec of a type that is one immutable value: a number, a truth, a text or an enum constant.
 */
final class ScalarCodec extends ValueCodec {
    private final UnaryOperator<Object> toData;
    private final UnaryOperator<Object> fromData;
    private final @Nullable Object zero;
    private final boolean primitive;
    private final String kind;

    /** Null unless it is an enum. */
    private final @Nullable List<Object> constants;

    private ScalarCodec(
            Class<?> type,
            @Nullable Object zero,
            UnaryOperator<Object> toData,
            UnaryOperator<Object> fromData) {
        this.toData = toData;
        this.fromData = fromData;
        this.zero = zero;
        primitive = type.isPrimitive();
        kind = type.getSimpleName();
        constants = type.isEnum() ? List.of((Object[]) type.getEnumConstants()) : null;
        madeOf(true, List.of());
    }

    /** Returns null if the type is no scalar. */
    static @Nullable ScalarCodec of(Class<?> type) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        if (boxed == Boolean.class) {
            return new ScalarCodec(type, false, v -> v, data -> expect(Boolean.class, data));
        } else if (boxed == Byte.class) {
            return whole(type, Byte.MIN_VALUE, Byte.MAX_VALUE, n -> (byte) n);
        } else if (boxed == Short.class) {
            return whole(type, Short.MIN_VALUE, Short.MAX_VALUE, n -> (short) n);
        } else if (boxed == Character.class) {
            return whole(type, Character.MIN_VALUE, Character.MAX_VALUE, n -> (char) n);
        } else if (boxed == Integer.class) {
            return whole(type, Integer.MIN_VALUE, Integer.MAX_VALUE, n -> (int) n);
        } else if (boxed == Long.class) {
            return whole(type, Long.MIN_VALUE, Long.MAX_VALUE, n -> n);
        } else if (boxed == Float.class) {
            return new ScalarCodec(type, 0f, v -> v, ScalarCodec::toFloat);
        } else if (boxed == Double.class) {
            return new ScalarCodec(type, 0d, v -> v, d -> expect(Number.class, d).doubleValue());
        } else if (type == String.class) {
            return text(type, "", text -> text);
        } else if (type == UUID.class) {
            return text(type, new UUID(0, 0), UUID::fromString);
        } else if (type == Instant.class) {
            return text(type, Instant.EPOCH, Instant::parse);
        } else if (type == Duration.class) {
            return text(type, Duration.ZERO, Duration::parse);
        }
        return type.isEnum() ? constants(type) : null;
    }

    @Override
    Object writeValue(Object value, Conversion conversion) {
        return toData.apply(value);
    }

    @Override
    Object readValue(Object data, Conversion conversion) {
        return fromData.apply(data);
    }

    @Override
    @Nullable Object missing(Conversion conversion) {
        return zero;
    }

    @Override
    @Nullable Object readNull(Conversion conversion) {
        return primitive ? zero : null;
    }

    @Override
    void packValue(Object value, CompactWriter out) {
        switch (toData.apply(value)) {
            case Boolean truth -> {
                var _ = out.flag(truth);
            }
            case Long whole -> out.signed(whole);
            case Float real -> out.single(real);
            case Double real -> out.real(real);
            case Object _ when constants != null -> out.number(constants.indexOf(value));
            case Object text -> out.text((String) text);
        }
    }

    @Override
    Object unpackValue(CompactReader in) {
        if (constants != null) {
            return constants.get((int) in.upTo(constants.size() - 1L));
        }
        return fromData.apply(
                switch (zero) {
                    case Boolean _ -> in.flag();
                    case Float _ -> (Object) in.single();
                    case Double _ -> (Object) in.real();
                    case Number _, Character _ -> (Object) in.signed();
                    case null, default -> in.text();
                });
    }

    @Override
    void describe(Schema schema) {
        schema.add(constants == null ? kind : constants.stream().map(toData).toList().toString());
    }

    @Override
    void pack(@Nullable Object value, CompactWriter out) {
        if (primitive && value != null) {
            packValue(value, out);
        } else {
            super.pack(value, out);
        }
    }

    @Override
    @Nullable Object unpack(CompactReader in) {
        return primitive ? unpackValue(in) : super.unpack(in);
    }

    private static ScalarCodec whole(Class<?> type, long min, long max, LongFunction<Object> box) {
        return new ScalarCodec(
                type,
                box.apply(0),
                value -> value instanceof Character c ? (long) c : ((Number) value).longValue(),
                data -> {
                    Number number = expect(Number.class, data);
                    long whole = number.longValue();
                    if (whole < min || whole > max || (double) whole != number.doubleValue()) {
                        throw new EntityDataException(
                                number + " does not fit the type " + type.getSimpleName());
                    }
                    return box.apply(whole);
                });
    }

    /** Digits may be rounded away, but a finite number stays finite. */
    private static Object toFloat(Object data) {
        Number number = expect(Number.class, data);
        if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
            throw new EntityDataException(number + " does not fit the type float");
        }
        return number.floatValue();
    }

    private static ScalarCodec text(Class<?> type, Object zero, Function<String, Object> parse) {
        return new ScalarCodec(
                type, zero, Object::toString, data -> parse.apply(expect(String.class, data)));
    }

    private static ScalarCodec constants(Class<?> type) {
        Object[] all = type.getEnumConstants();
        Map<String, Object> byName = new HashMap<>();
        for (Object constant : all) {
            byName.put(((Enum<?>) constant).name(), constant);
        }
        return new ScalarCodec(
                type,
                all.length == 0 ? null : all[0],
                value -> ((Enum<?>) value).name(),
                data -> {
                    Object constant = byName.get(expect(String.class, data));
                    if (constant == null) {
                        throw new EntityDataException(type.getName() + " has no constant " + data);
                    }
                    return constant;
                });
    }
}
