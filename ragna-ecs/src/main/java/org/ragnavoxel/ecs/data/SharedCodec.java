package org.ragnavoxel.ecs.data;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The codec of a type whose instances are immutable and shared, such as models. One that is an
 * asset goes by its id. Any other goes by value if the type has a stand-in: it is then encoded once
 * for as long as it lives, and equal data is read as one instance.
 */
final class SharedCodec extends ValueCodec {
    /** No field of a class can have this name. */
    private static final List<String> ASSET = List.of("@asset");

    private final Class<?> type;
    private final Map<String, Object> assets = new ConcurrentHashMap<>();
    private final InstanceCache cache = new InstanceCache();
    private final InstanceCache sent = new InstanceCache();
    private final InstanceCache received = new InstanceCache();
    volatile @Nullable Function<String, ? extends @Nullable Object> loader;
    volatile @Nullable ValueCodec byValue;

    SharedCodec(Class<?> type) {
        this.type = type;
        madeOf(true, List.of());
    }

    /** An instance that had the id before keeps it, and is read back as the new one. */
    void put(String id, Object asset) {
        assets.put(id, type.cast(asset));
        cache.put(asset, Struct.EMPTY.with(ASSET.getFirst(), id));
    }

    @Nullable Object find(String id) {
        Object asset = assets.get(id);
        Function<String, ? extends @Nullable Object> source = loader;
        if (asset == null && source != null) {
            asset = source.apply(id);
            if (asset != null) {
                put(id, asset);
            }
        }
        return asset;
    }

    @Nullable String idOf(Object value) {
        return idIn(cache.dataOf(value));
    }

    @Override
    Object writeValue(Object value, Conversion conversion) {
        Object data = cache.dataOf(value);
        if (data != null) {
            return data;
        }
        return cache.putIfAbsent(
                value, Objects.requireNonNull(requireByValue().write(value, conversion)));
    }

    @Override
    boolean ownsFields(Struct fields) {
        ValueCodec codec = byValue;
        return idIn(fields) != null || (codec != null && codec.ownsFields(fields));
    }

    @Override
    Object readValue(Object data, Conversion conversion) {
        String id = idIn(data);
        ValueCodec codec = byValue;
        Object value = id == null ? cache.instanceOf(data) : find(id);
        if (value != null) {
            return value;
        }
        if (id != null || codec == null) {
            throw new EntityDataException(
                    "No %s has the asset id \"%s\"".formatted(type.getName(), id));
        }
        value = codec.readValue(data, conversion);
        var _ = cache.putIfAbsent(value, data);
        return value;
    }

    @Override
    void packValue(Object value, CompactWriter out) {
        String id = idOf(value);
        if (out.flag(id != null) && id != null) {
            out.text(id);
        } else if (out.flag(out.context.keepsApart())) {
            out.key(apart(value, out.context));
        } else {
            requireByValue().packValue(value, out);
        }
    }

    @Override
    Object unpackValue(CompactReader in) {
        if (in.flag()) {
            return readValue(Struct.EMPTY.with(ASSET.getFirst(), in.text()), in.nesting);
        }
        if (!in.flag()) {
            return requireByValue().unpackValue(in);
        }
        long key = in.fixed(Long.BYTES);
        byte[] bytes = in.context.findApart(key);
        if (bytes == null) {
            throw in.damaged("a shared value is missing");
        }
        Object value = received.instanceOf(key);
        if (value == null) {
            value = new CompactReader(bytes, in.context, in.nesting).whole(requireByValue());
            received.put(value, key);
        }
        return value;
    }

    @Override
    void describe(Schema schema) {
        ValueCodec codec = byValue;
        schema.add("shared");
        if (codec != null) {
            schema.add(codec);
        }
    }

    private SharedValue apart(Object value, CompactContext context) {
        if (sent.dataOf(value) instanceof SharedValue known) {
            return known;
        }
        var out = new CompactWriter(context);
        out.inner = true;
        requireByValue().packValue(value, out);
        return (SharedValue) sent.putIfAbsent(value, new SharedValue(out.toArray(), out.apart));
    }

    private ValueCodec requireByValue() {
        ValueCodec codec = byValue;
        if (codec == null) {
            throw new EntityDataException(
                    "This %s has no asset id: give it one with assets().put"
                            .formatted(type.getName()));
        }
        return codec;
    }

    private static @Nullable String idIn(@Nullable Object data) {
        return data instanceof Struct struct && struct.names().equals(ASSET)
                ? expect(String.class, struct.valueAt(0))
                : null;
    }
}
