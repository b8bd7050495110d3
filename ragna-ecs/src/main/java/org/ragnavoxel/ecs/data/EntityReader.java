package org.ragnavoxel.ecs.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
    private final ByteBuffer in;
    private final Function<String, @Nullable ByteString> largeBlobs;
    private final List<String> strings = new ArrayList<>();
    private final List<List<String>> layouts = new ArrayList<>();
    private final List<Long> origins = new ArrayList<>();
    private final List<ByteString> blobs = new ArrayList<>();

    EntityReader(byte[] bytes, Function<String, @Nullable ByteString> largeBlobs) {
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        this.largeBlobs = largeBlobs;
    }

    List<EntityData> read() {
        if (need(Integer.BYTES).getInt() != EntityFormat.MAGIC) {
            throw new EntityDataException("These are not the bytes of entities");
        }
        long version = number();
        if (version != EntityFormat.VERSION) {
            throw new EntityDataException(
                    "The entities are in format %s, and this version reads format %s"
                            .formatted(version, EntityFormat.VERSION));
        }
        List<EntityData> entities = new ArrayList<>();
        Set<EntityId> seen = new HashSet<>(Set.of(EntityId.NONE));
        for (int left = count(); left > 0; left--) {
            EntityId id = id();
            if (!seen.add(id)) {
                throw damaged("an entity comes twice");
            }
            entities.add(entity(id));
        }
        if (in.hasRemaining()) {
            throw damaged("bytes follow the last entity");
        }
        return entities;
    }

    private EntityData entity(EntityId id) {
        Object parent = value(0);
        if (parent != null && !(parent instanceof EntityId)) {
            throw damaged("a parent is no entity");
        }
        List<ComponentData> components = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            components.add(new ComponentData(string(), (int) upTo(Integer.MAX_VALUE), struct(0)));
        }
        return new EntityData(id, (EntityId) parent, components);
    }

    private @Nullable Object value(int depth) {
        if (depth > EntityFormat.MAX_DEPTH) {
            throw damaged("values lie more than " + EntityFormat.MAX_DEPTH + " deep");
        }
        return switch ((int) upTo(Byte.MAX_VALUE)) {
            case EntityFormat.NULL -> null;
            case EntityFormat.FALSE -> false;
            case EntityFormat.TRUE -> true;
            case EntityFormat.INTEGER -> {
                long zigzag = number();
                yield zigzag >>> 1 ^ -(zigzag & 1);
            }
            case EntityFormat.FLOAT -> need(Float.BYTES).getFloat();
            case EntityFormat.DOUBLE -> need(Double.BYTES).getDouble();
            case EntityFormat.STRING -> string();
            case EntityFormat.BLOB -> repeatable(blobs, this::newBlob);
            case EntityFormat.BLOB_APART -> repeatable(blobs, this::blobApart);
            case EntityFormat.ENTITY -> id();
            case EntityFormat.LIST -> Collections.unmodifiableList(values(count(), depth));
            case EntityFormat.STRUCT -> struct(depth);
            default -> throw damaged("a value is of no known kind");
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
        for (int left = count(); left > 0; left--) {
            if (!names.add(string())) {
                throw damaged("a field comes twice");
            }
        }
        return List.copyOf(names);
    }

    private ByteString newBlob() {
        byte[] bytes = new byte[count()];
        in.get(bytes);
        return ByteString.of(bytes);
    }

    private ByteString blobApart() {
        String digest = string();
        ByteString blob = largeBlobs.apply(digest);
        if (blob == null || !blob.digest().equals(digest)) {
            throw damaged("a blob that is kept apart is missing or has changed");
        }
        return blob;
    }

    private EntityId id() {
        long origin = repeatable(origins, () -> need(Long.BYTES).getLong());
        return new EntityId(origin, upTo(0xFFFFFFFFL) | upTo(0xFFFFFFFFL) << 32);
    }

    private String string() {
        return repeatable(strings, this::newString);
    }

    private String newString() {
        char[] units = new char[count()];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) upTo(Character.MAX_VALUE);
        }
        return new String(units);
    }

    private <T> T repeatable(List<T> table, Supplier<T> fresh) {
        int known = (int) upTo(table.size());
        if (known > 0) {
            return table.get(known - 1);
        }
        T item = fresh.get();
        table.add(item);
        return item;
    }

    private int count() {
        long count = upTo(Integer.MAX_VALUE);
        need((int) count);
        return (int) count;
    }

    private long upTo(long limit) {
        long number = number();
        if (number < 0 || number > limit) {
            throw damaged("a number is out of range");
        }
        return number;
    }

    private long number() {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = need(1).get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw damaged("a number does not end");
    }

    private ByteBuffer need(int bytes) {
        if (in.remaining() < bytes) {
            throw damaged("they end too soon");
        }
        return in;
    }

    private EntityDataException damaged(String how) {
        return new EntityDataException(
                "The bytes of entities are damaged at offset " + in.position() + ": " + how);
    }
}
