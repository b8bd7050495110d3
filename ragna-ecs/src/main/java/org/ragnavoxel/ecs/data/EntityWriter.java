package org.ragnavoxel.ecs.data;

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
    private final ByteOutput out = new ByteOutput();

    EntityWriter(@Nullable Consumer<ByteString> largeBlobs) {
        this.largeBlobs = largeBlobs;
    }

    byte[] write(List<EntityData> entities) {
        out.fixed(EntityFormat.MAGIC, Integer.BYTES);
        out.number(EntityFormat.VERSION);
        out.number(entities.size());
        for (EntityData entity : entities) {
            id(entity.id());
            value(entity.parent(), 0);
            out.number(entity.components().size());
            for (ComponentData component : entity.components()) {
                string(component.name());
                out.number(component.version());
                struct(component.fields(), 0);
            }
        }
        return out.toArray();
    }

    private void value(@Nullable Object value, int depth) {
        if (depth > EntityFormat.MAX_DEPTH) {
            throw Conversion.tooDeep();
        }
        switch (value) {
            case null -> out.number(EntityFormat.NULL);
            case Float real -> {
                out.number(EntityFormat.FLOAT);
                out.fixed(Float.floatToRawIntBits(real), Float.BYTES);
            }
            case Double real -> {
                out.number(EntityFormat.DOUBLE);
                out.fixed(Double.doubleToRawLongBits(real), Double.BYTES);
            }
            case Boolean truth -> out.number(truth ? EntityFormat.TRUE : EntityFormat.FALSE);
            case Long whole -> {
                out.number(EntityFormat.INTEGER);
                out.signed(whole);
            }
            case String text -> {
                out.number(EntityFormat.STRING);
                string(text);
            }
            case ByteString blob -> blob(blob);
            case EntityId id -> {
                out.number(EntityFormat.ENTITY);
                id(id);
            }
            case Struct struct -> {
                out.number(EntityFormat.STRUCT);
                struct(struct, depth);
            }
            case List<?> list -> {
                out.number(EntityFormat.LIST);
                out.number(list.size());
                list.forEach(item -> value(item, depth + 1));
            }
            default -> throw new AssertionError(value.getClass());
        }
    }

    private void struct(Struct struct, int depth) {
        List<String> names = struct.names();
        if (isNew(layouts, names)) {
            out.number(names.size());
            names.forEach(this::string);
        }
        for (int i = 0; i < names.size(); i++) {
            value(struct.valueAt(i), depth + 1);
        }
    }

    private void blob(ByteString blob) {
        Consumer<ByteString> apart =
                blob.size() >= EntityFormat.LARGE_BLOB_BYTES ? largeBlobs : null;
        out.number(apart == null ? EntityFormat.BLOB : EntityFormat.BLOB_APART);
        if (!isNew(blobs, blob)) {
            return;
        }
        if (apart == null) {
            out.blob(blob.toArray());
        } else {
            string(blob.digest());
            apart.accept(blob);
        }
    }

    private void id(EntityId id) {
        if (isNew(origins, id.origin())) {
            out.fixed(id.origin(), Long.BYTES);
        }
        out.halves(id.serial());
    }

    private void string(String text) {
        if (isNew(strings, text)) {
            out.text(text);
        }
    }

    /** Writes the number of something that came before, from 1, or else 0. */
    private <T> boolean isNew(Map<T, Integer> table, T item) {
        Integer known = table.get(item);
        out.number(known == null ? 0 : known);
        if (known == null) {
            table.put(item, table.size() + 1);
        }
        return known == null;
    }
}
