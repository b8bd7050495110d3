package org.ragnavoxel.ecs.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one run of {@link EntityFormat}. What can repeat is written once, and then by number. */
final class EntityWriter {
    private final @Nullable Consumer<ByteString> largeBlobs;
    private final Map<String, Integer> strings = new HashMap<>();
    private final Map<List<String>, Integer> layouts = new HashMap<>();
    private final Map<Long, Integer> origins = new HashMap<>();
    private final Map<ByteString, Integer> blobs = new HashMap<>();
    private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    EntityWriter(@Nullable Consumer<ByteString> largeBlobs) {
        this.largeBlobs = largeBlobs;
    }

    byte[] write(List<EntityData> entities) {
        out.putInt(EntityFormat.MAGIC);
        number(EntityFormat.VERSION);
        number(entities.size());
        for (EntityData entity : entities) {
            id(entity.id());
            value(entity.parent(), 0);
            number(entity.components().size());
            for (ComponentData component : entity.components()) {
                string(component.name());
                number(component.version());
                struct(component.fields(), 0);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private void value(@Nullable Object value, int depth) {
        if (depth > EntityFormat.MAX_DEPTH) {
            throw Conversion.tooDeep();
        }
        switch (value) {
            case null -> number(EntityFormat.NULL);
            case Float real -> tag(EntityFormat.FLOAT).putFloat(real);
            case Double real -> tag(EntityFormat.DOUBLE).putDouble(real);
            case Boolean truth -> number(truth ? EntityFormat.TRUE : EntityFormat.FALSE);
            case Long whole -> {
                number(EntityFormat.INTEGER);
                number(whole << 1 ^ whole >> 63); // Zigzag: the sign goes to the lowest bit.
            }
            case String text -> {
                number(EntityFormat.STRING);
                string(text);
            }
            case ByteString blob -> blob(blob);
            case EntityId id -> {
                number(EntityFormat.ENTITY);
                id(id);
            }
            case Struct struct -> {
                number(EntityFormat.STRUCT);
                struct(struct, depth);
            }
            case List<?> list -> {
                number(EntityFormat.LIST);
                number(list.size());
                list.forEach(item -> value(item, depth + 1));
            }
            default -> throw new AssertionError(value.getClass());
        }
    }

    private void struct(Struct struct, int depth) {
        List<String> names = struct.names();
        if (isNew(layouts, names)) {
            number(names.size());
            names.forEach(this::string);
        }
        for (int i = 0; i < names.size(); i++) {
            value(struct.valueAt(i), depth + 1);
        }
    }

    private void blob(ByteString blob) {
        Consumer<ByteString> apart =
                blob.size() >= EntityFormat.LARGE_BLOB_BYTES ? largeBlobs : null;
        number(apart == null ? EntityFormat.BLOB : EntityFormat.BLOB_APART);
        if (!isNew(blobs, blob)) {
            return;
        }
        if (apart == null) {
            number(blob.size());
            room(blob.size()).put(blob.toArray());
        } else {
            string(blob.digest());
            apart.accept(blob);
        }
    }

    private void id(EntityId id) {
        if (isNew(origins, id.origin())) {
            room(Long.BYTES).putLong(id.origin());
        }
        number(Integer.toUnsignedLong((int) id.serial()));
        number(id.serial() >>> 32);
    }

    /** Writes UTF-16 units, since UTF-8 would lose half of a surrogate pair. */
    private void string(String text) {
        if (isNew(strings, text)) {
            number(text.length());
            for (int i = 0; i < text.length(); i++) {
                number(text.charAt(i));
            }
        }
    }

    /** Writes the number of something that came before, from 1, or else 0. */
    private <T> boolean isNew(Map<T, Integer> table, T item) {
        Integer known = table.get(item);
        number(known == null ? 0 : known);
        if (known == null) {
            table.put(item, table.size() + 1);
        }
        return known == null;
    }

    private ByteBuffer tag(int tag) {
        number(tag);
        return room(Long.BYTES);
    }

    /** Writes seven bits a byte, lowest first, with the top bit set while more follow. */
    private void number(long unsigned) {
        ByteBuffer buffer = room(10);
        long rest = unsigned;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            buffer.put((byte) (rest | 0x80));
        }
        buffer.put((byte) rest);
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            long size = 2L * out.position() + bytes;
            if (size >= Integer.MAX_VALUE) {
                throw new EntityDataException("The entities take more than 1 GiB");
            }
            out = ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN).put(out.flip());
        }
        return out;
    }
}
