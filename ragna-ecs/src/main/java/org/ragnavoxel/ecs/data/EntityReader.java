package org.ragnavoxel.ecs.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one run of {@link EntityFormat}. No count may exceed the bytes that are left, and what can
 * nest grows only as its items arrive.
 */
final class EntityReader {
    private final ByteInput in;
    private final Function<String, @Nullable ByteString> largeBlobs;
    private final List<String> strings = new ArrayList<>();
    private final List<List<String>> layouts = new ArrayList<>();
    private final List<Long> origins = new ArrayList<>();
    private final List<ByteString> blobs = new ArrayList<>();

    EntityReader(byte[] bytes, Function<String, @Nullable ByteString> largeBlobs) {
        in = new ByteInput(bytes);
        this.largeBlobs = largeBlobs;
    }

    List<EntityData> read() {
        if (in.fixed(Integer.BYTES) != EntityFormat.MAGIC) {
            throw new EntityDataException("These are not the bytes of entities");
        }
        long version = in.number();
        if (version != EntityFormat.VERSION) {
            throw new EntityDataException(
                    "The entities are in format %s, and this version reads format %s"
                            .formatted(version, EntityFormat.VERSION));
        }
        List<EntityData> entities = new ArrayList<>();
        Set<EntityId> seen = new HashSet<>(Set.of(EntityId.NONE));
        for (int left = in.length(); left > 0; left--) {
            EntityId id = id();
            if (!seen.add(id)) {
                throw in.damaged("an entity comes twice");
            }
            entities.add(entity(id));
        }
        if (in.left() > 0) {
            throw in.damaged("bytes follow the last entity");
        }
        return entities;
    }

    private EntityData entity(EntityId id) {
        Object parent = value(0);
        if (parent != null && !(parent instanceof EntityId)) {
            throw in.damaged("a parent is no entity");
        }
        List<ComponentData> components = new ArrayList<>();
        for (int left = in.length(); left > 0; left--) {
            components.add(
                    new ComponentData(string(), (int) in.upTo(Integer.MAX_VALUE), struct(0)));
        }
        return new EntityData(id, (EntityId) parent, components);
    }

    private @Nullable Object value(int depth) {
        if (depth > EntityFormat.MAX_DEPTH) {
            throw in.damaged("values lie more than " + EntityFormat.MAX_DEPTH + " deep");
        }
        return switch ((int) in.upTo(Byte.MAX_VALUE)) {
            case EntityFormat.NULL -> null;
            case EntityFormat.FALSE -> false;
            case EntityFormat.TRUE -> true;
            case EntityFormat.INTEGER -> in.signed();
            case EntityFormat.FLOAT -> Float.intBitsToFloat((int) in.fixed(Float.BYTES));
            case EntityFormat.DOUBLE -> Double.longBitsToDouble(in.fixed(Double.BYTES));
            case EntityFormat.STRING -> string();
            case EntityFormat.BLOB -> repeatable(blobs, () -> ByteString.of(in.blob()));
            case EntityFormat.BLOB_APART -> repeatable(blobs, this::blobApart);
            case EntityFormat.ENTITY -> id();
            case EntityFormat.LIST -> Collections.unmodifiableList(values(in.length(), depth));
            case EntityFormat.STRUCT -> struct(depth);
            default -> throw in.damaged("a value is of no known kind");
        };
    }

    private List<@Nullable Object> values(int count, int depth) {
        List<@Nullable Object> values = new ArrayList<>(Math.min(count, 16));
        for (int i = 0; i < count; i++) {
            values.add(value(depth + 1));
        }
        return values;
    }

    private Struct struct(int depth) {
        List<String> names = repeatable(layouts, this::newLayout);
        return new Struct(names, values(names.size(), depth).toArray());
    }

    private List<String> newLayout() {
        Set<String> names = new LinkedHashSet<>();
        for (int left = in.length(); left > 0; left--) {
            if (!names.add(string())) {
                throw in.damaged("a field comes twice");
            }
        }
        return List.copyOf(names);
    }

    private ByteString blobApart() {
        String digest = string();
        ByteString blob = largeBlobs.apply(digest);
        if (blob == null || !blob.digest().equals(digest)) {
            throw in.damaged("a blob that is kept apart is missing or has changed");
        }
        return blob;
    }

    private EntityId id() {
        long origin = repeatable(origins, () -> in.fixed(Long.BYTES));
        return new EntityId(origin, in.halves());
    }

    private String string() {
        return repeatable(strings, in::text);
    }

    private <T> T repeatable(List<T> table, Supplier<T> fresh) {
        int known = (int) in.upTo(table.size());
        if (known > 0) {
            return table.get(known - 1);
        }
        T item = fresh.get();
        table.add(item);
        return item;
    }
}
