package org.ragnavoxel.ecs.data;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The codecs of arrays, collections, maps and optionals. */
@SuppressWarnings("JdkObsolete") // A game may declare a LinkedList.
final class ContainerCodecs {
    /** What a field is given when it is read: the first of these that fits its declared type. */
    private static final List<Supplier<Collection<@Nullable Object>>> COLLECTIONS =
            List.of(
                    ArrayList::new,
                    LinkedHashSet::new,
                    ArrayDeque::new,
                    TreeSet::new,
                    LinkedList::new);

    private static final List<Supplier<Map<@Nullable Object, @Nullable Object>>> MAPS =
            List.of(LinkedHashMap::new, TreeMap::new);

    private ContainerCodecs() {}

    static ValueCodec array(Class<?> itemType, ValueCodec item) {
        return itemType == byte.class ? new OfBytes() : new OfArray(itemType, item);
    }

    static ValueCodec optional(ValueCodec item) {
        return new OfOptional(item);
    }

    /** Returns null if no collection that can be made fits the type. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    static @Nullable ValueCodec collection(Class<?> type, Class<?> itemType, ValueCodec item) {
        Supplier<Collection<@Nullable Object>> fresh =
                type == EnumSet.class
                        ? () -> EnumSet.noneOf((Class) itemType)
                        : fitting(COLLECTIONS, type);
        return fresh == null ? null : new OfCollection(fresh, item);
    }

    /** Returns null if no map that can be made fits the type. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    static @Nullable ValueCodec map(
            Class<?> type, Class<?> keyType, ValueCodec key, ValueCodec value) {
        Supplier<Map<@Nullable Object, @Nullable Object>> fresh =
                type == EnumMap.class ? () -> new EnumMap(keyType) : fitting(MAPS, type);
        return fresh == null ? null : new OfMap(fresh, key, value);
    }

    private static <T> @Nullable Supplier<T> fitting(List<Supplier<T>> makers, Class<?> type) {
        return makers.stream().filter(m -> type.isInstance(m.get())).findFirst().orElse(null);
    }

    private static void refuseComparator(Object container) {
        if ((container instanceof SortedSet<?> set && set.comparator() != null)
                || (container instanceof SortedMap<?, ?> map && map.comparator() != null)
                || container instanceof PriorityQueue) {
            throw new EntityDataException(
                    "The order of a %s cannot be stored: give its owner a codec"
                            .formatted(container.getClass().getSimpleName()));
        }
    }

    /** One of a codec's three operations. */
    private interface Step {
        @Nullable Object apply(ValueCodec codec, @Nullable Object value, Conversion conversion);
    }

    private static <C extends Collection<@Nullable Object>> C each(
            Collection<?> from, C to, Step step, ValueCodec item, Conversion conversion) {
        refuseComparator(from);
        conversion.enter();
        for (Object value : from) {
            to.add(step.apply(item, value, conversion));
        }
        conversion.exit();
        return to;
    }

    private static List<@Nullable Object> writeEach(
            Collection<?> values, ValueCodec item, Conversion conversion) {
        List<@Nullable Object> data = new ArrayList<>(values.size());
        return Collections.unmodifiableList(
                each(values, data, ValueCodec::write, item, conversion));
    }

    private static void packEach(Collection<?> values, ValueCodec item, CompactWriter out) {
        refuseComparator(values);
        out.count(values.size());
        out.nesting.enter();
        values.forEach(value -> item.pack(value, out));
        out.nesting.exit();
    }

    private static <C extends Collection<@Nullable Object>> C unpackEach(
            C to, ValueCodec item, CompactReader in) {
        in.nesting.enter();
        for (int left = in.count(); left > 0; left--) {
            to.add(item.unpack(in));
        }
        in.nesting.exit();
        return to;
    }

    private static final class OfBytes extends ValueCodec {
        OfBytes() {
            madeOf(false, List.of());
        }

        @Override
        Object writeValue(Object value, Conversion conversion) {
            conversion.countArray(((byte[]) value).length);
            return ByteString.of((byte[]) value);
        }

        @Override
        Object readValue(Object data, Conversion conversion) {
            ByteString blob = expect(ByteString.class, data);
            conversion.countArray(blob.size());
            return blob.toArray();
        }

        @Override
        Object copyValue(Object value, Conversion conversion) {
            return ((byte[]) value).clone();
        }

        @Override
        Object missing(Conversion conversion) {
            return new byte[0];
        }

        @Override
        void packValue(Object value, CompactWriter out) {
            out.blob((byte[]) value);
        }

        @Override
        Object unpackValue(CompactReader in) {
            return in.blob();
        }

        @Override
        void describe(Schema schema) {
            schema.add("bytes");
        }
    }

    private static final class OfArray extends ValueCodec {
        private final Class<?> itemType;
        private final ValueCodec item;

        OfArray(Class<?> itemType, ValueCodec item) {
            this.itemType = itemType;
            this.item = item;
            madeOf(false, List.of(item));
        }

        @Override
        Object writeValue(Object value, Conversion conversion) {
            return writeEach(asList(value), item, conversion);
        }

        @Override
        Object readValue(Object data, Conversion conversion) {
            return toArray(expect(List.class, data), ValueCodec::read, conversion);
        }

        @Override
        Object copyValue(Object value, Conversion conversion) {
            if (!item.isShared(conversion)) {
                return toArray(asList(value), ValueCodec::copy, conversion);
            }
            int length = Array.getLength(value);
            Object copy = Array.newInstance(itemType, length);
            System.arraycopy(value, 0, copy, 0, length);
            return copy;
        }

        @Override
        Object missing(Conversion conversion) {
            return Array.newInstance(itemType, 0);
        }

        @Override
        void packValue(Object value, CompactWriter out) {
            packEach(asList(value), item, out);
        }

        @Override
        Object unpackValue(CompactReader in) {
            return toArray(
                    unpackEach(new ArrayList<@Nullable Object>(), item, in),
                    (_, v, _) -> v,
                    in.nesting);
        }

        @Override
        void describe(Schema schema) {
            schema.add("list ").add(item);
        }

        private Object toArray(List<?> from, Step step, Conversion conversion) {
            List<@Nullable Object> items = new ArrayList<>(from.size());
            each(from, items, step, item, conversion);
            Object array = Array.newInstance(itemType, items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }

        private static List<?> asList(Object array) {
            return IntStream.range(0, Array.getLength(array))
                    .mapToObj(i -> Array.get(array, i))
                    .toList();
        }
    }

    private static final class OfCollection extends ValueCodec {
        private final Supplier<Collection<@Nullable Object>> fresh;
        private final ValueCodec item;

        OfCollection(Supplier<Collection<@Nullable Object>> fresh, ValueCodec item) {
            this.fresh = fresh;
            this.item = item;
            madeOf(false, List.of(item));
        }

        @Override
        Object writeValue(Object value, Conversion conversion) {
            return writeEach((Collection<?>) value, item, conversion);
        }

        @Override
        Object readValue(Object data, Conversion conversion) {
            return each(expect(List.class, data), fresh.get(), ValueCodec::read, item, conversion);
        }

        @Override
        Object copyValue(Object value, Conversion conversion) {
            if (!item.isShared(conversion)) {
                return each((Collection<?>) value, fresh.get(), ValueCodec::copy, item, conversion);
            }
            refuseComparator(value);
            Collection<@Nullable Object> copy = fresh.get();
            copy.addAll((Collection<?>) value);
            return copy;
        }

        @Override
        void packValue(Object value, CompactWriter out) {
            packEach((Collection<?>) value, item, out);
        }

        @Override
        Object unpackValue(CompactReader in) {
            return unpackEach(fresh.get(), item, in);
        }

        @Override
        void describe(Schema schema) {
            schema.add("list ").add(item);
        }

        @Override
        Object missing(Conversion conversion) {
            return fresh.get();
        }
    }

    /** A map's data is a list of keys, each followed by its value. */
    private static final class OfMap extends ValueCodec {
        private final Supplier<Map<@Nullable Object, @Nullable Object>> fresh;
        private final ValueCodec keys;
        private final ValueCodec values;

        OfMap(
                Supplier<Map<@Nullable Object, @Nullable Object>> fresh,
                ValueCodec keys,
                ValueCodec values) {
            this.fresh = fresh;
            this.keys = keys;
            this.values = values;
            madeOf(false, List.of(keys, values));
        }

        @Override
        Object writeValue(Object value, Conversion conversion) {
            return Collections.unmodifiableList(entries(value, ValueCodec::write, conversion));
        }

        @Override
        Object readValue(Object data, Conversion conversion) {
            List<?> entries = expect(List.class, data);
            if (entries.size() % 2 != 0) {
                throw new EntityDataException("A map has a key with no value");
            }
            conversion.enter();
            Object map = toMap(entries, ValueCodec::read, conversion);
            conversion.exit();
            return map;
        }

        @Override
        Object copyValue(Object value, Conversion conversion) {
            return toMap(entries(value, ValueCodec::copy, conversion), (_, v, _) -> v, conversion);
        }

        @Override
        Object missing(Conversion conversion) {
            return fresh.get();
        }

        @Override
        void packValue(Object value, CompactWriter out) {
            Map<?, ?> map = (Map<?, ?>) value;
            refuseComparator(map);
            out.count(map.size());
            out.nesting.enter();
            map.forEach(
                    (key, item) -> {
                        keys.pack(key, out);
                        values.pack(item, out);
                    });
            out.nesting.exit();
        }

        @Override
        Object unpackValue(CompactReader in) {
            Map<@Nullable Object, @Nullable Object> map = fresh.get();
            in.nesting.enter();
            for (int left = in.count(); left > 0; left--) {
                map.put(keys.unpack(in), values.unpack(in));
            }
            in.nesting.exit();
            return map;
        }

        @Override
        void describe(Schema schema) {
            schema.add("map ").add(keys).add(" ").add(values);
        }

        private List<@Nullable Object> entries(Object map, Step step, Conversion conversion) {
            refuseComparator(map);
            List<@Nullable Object> entries = new ArrayList<>();
            conversion.enter();
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) map).entrySet()) {
                entries.add(step.apply(keys, entry.getKey(), conversion));
                entries.add(step.apply(values, entry.getValue(), conversion));
            }
            conversion.exit();
            return entries;
        }

        private Object toMap(List<?> entries, Step step, Conversion conversion) {
            Map<@Nullable Object, @Nullable Object> map = fresh.get();
            for (int i = 0; i < entries.size(); i += 2) {
                map.put(
                        step.apply(keys, entries.get(i), conversion),
                        step.apply(values, entries.get(i + 1), conversion));
            }
            return map;
        }
    }

    /** An optional's data is null or its item's, so a field can become optional later. */
    private static final class OfOptional extends ValueCodec {
        private final ValueCodec item;

        OfOptional(ValueCodec item) {
            this.item = item;
            madeOf(true, List.of(item));
        }

        @Override
        @Nullable Object writeValue(Object value, Conversion conversion) {
            return item.write(((Optional<?>) value).orElse(null), conversion);
        }

        @Override
        Object readValue(Object data, Conversion conversion) {
            return Optional.of(item.readValue(data, conversion));
        }

        @Override
        Object copyValue(Object value, Conversion conversion) {
            return Optional.ofNullable(item.copy(((Optional<?>) value).orElse(null), conversion));
        }

        @Override
        void packValue(Object value, CompactWriter out) {
            item.pack(((Optional<?>) value).orElse(null), out);
        }

        @Override
        Object unpackValue(CompactReader in) {
            return Optional.ofNullable(item.unpack(in));
        }

        @Override
        void describe(Schema schema) {
            schema.add("optional ").add(item);
        }

        @Override
        Object missing(Conversion conversion) {
            return Optional.empty();
        }

        @Override
        Object readNull(Conversion conversion) {
            return Optional.empty();
        }
    }
}
