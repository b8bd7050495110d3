package org.ragnavoxel.ecs.data;

import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named values in a fixed order: the fields of a component or of a record in it, without the class.
 * A value is null, a {@code Boolean}, a {@code Long} for any whole number, a {@code Float}, a
 * {@code Double}, a {@code String}, which is also how an enum constant is kept, a {@link
 * ByteString}, an {@link EntityId}, a {@code List} of values or another struct. Immutable.
 */
public final class Struct {
    /** Has no fields. */
    public static final Struct EMPTY = new Struct(List.of(), new Object[0]);

    private final List<String> names;
    private final @Nullable Object[] values;

    Struct(List<String> names, @Nullable Object[] values) {
        this.names = names;
        this.values = values;
    }

    /** {@return the names of the fields, in order} */
    public List<String> names() {
        return names;
    }

    /**
     * {@return whether there is a field}
     *
     * @param name its name
     */
    public boolean has(String name) {
        return names.contains(name);
    }

    /**
     * {@return a field's value}
     *
     * @param name its name
     * @throws NoSuchElementException if there is no such field
     */
    public @Nullable Object get(String name) {
        return values[placeOf(name)];
    }

    /**
     * {@return a field's value, which must not be null}
     *
     * @param <T> its class
     * @param name its name
     * @param type its class, such as {@code Number} or {@code Struct}
     */
    public <T> T get(String name, Class<T> type) {
        try {
            return ValueCodec.expect(type, get(name));
        } catch (EntityDataException wrong) {
            throw new EntityDataException(name, wrong);
        }
    }

    /**
     * {@return a copy with a field set or added}
     *
     * @param name its name
     * @param value a value as above, a smaller whole number, an enum constant or a byte array
     */
    public Struct with(String name, @Nullable Object value) {
        int place = has(name) ? placeOf(name) : values.length;
        @Nullable Object[] changed = Arrays.copyOf(values, Math.max(values.length, place + 1));
        changed[place] = plain(value);
        return new Struct(
                has(name)
                        ? names
                        : List.copyOf(Stream.concat(names.stream(), Stream.of(name)).toList()),
                changed);
    }

    /**
     * {@return a copy that lacks a field}
     *
     * @param name its name
     */
    public Struct without(String name) {
        List<String> rest = names.stream().filter(other -> !other.equals(name)).toList();
        return new Struct(rest, rest.stream().map(other -> get(other)).toArray());
    }

    /**
     * {@return a copy in which a field has another name}
     *
     * @param name its name
     * @param newName its name in the copy
     */
    public Struct renamed(String name, String newName) {
        return without(name).with(newName, get(name));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Struct struct
                && names.equals(struct.names)
                && Arrays.equals(values, struct.values);
    }

    @Override
    public int hashCode() {
        return 31 * names.hashCode() + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return names.stream()
                .map(name -> name + "=" + get(name))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    @Nullable Object valueAt(int place) {
        return values[place];
    }

    private int placeOf(String name) {
        int place = names.indexOf(name);
        if (place < 0) {
            throw new NoSuchElementException("There is no field \"" + name + "\" among " + names);
        }
        return place;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Boolean _,
                    Long _,
                    Float _,
                    Double _,
                    String _,
                    ByteString _,
                    EntityId _,
                    Struct _ ->
                    value;
            case Byte _, Short _, Integer _ -> ((Number) value).longValue();
            case Character letter -> (long) letter;
            case Enum<?> constant -> constant.name();
            case byte[] bytes -> ByteString.of(bytes);
            case List<?> list -> list.stream().map(Struct::plain).toList();
            default ->
                    throw new IllegalArgumentException(
                            "A struct cannot hold a " + value.getClass().getName());
        };
    }
}
