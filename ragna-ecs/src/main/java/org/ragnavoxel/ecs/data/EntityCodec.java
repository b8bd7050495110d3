package org.ragnavoxel.ecs.data;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;

/** The codec of a reference to an entity, which is a handle or the bits of one. */
final class EntityCodec extends ValueCodec {
    private final boolean asBits;

    EntityCodec(boolean asBits) {
        this.asBits = asBits;
        immutable = true;
    }

    @Override
    Object writeValue(Object value, Conversion conversion) {
        Entity entity = handle(value);
        return entity.equals(Entity.NONE) ? EntityId.NONE : conversion.ids.apply(entity);
    }

    @Override
    Object readValue(Object data, Conversion conversion) {
        EntityId id = expect(EntityId.class, data);
        return field(id.equals(EntityId.NONE) ? Entity.NONE : conversion.handles.apply(id));
    }

    @Override
    Object copyValue(Object value, Conversion conversion) {
        return field(Objects.requireNonNull(conversion.remap).apply(handle(value)));
    }

    @Override
    Object missing(Conversion conversion) {
        return field(Entity.NONE);
    }

    @Override
    @Nullable Object readNull(Conversion conversion) {
        return asBits ? missing(conversion) : null;
    }

    @Override
    void packValue(Object value, CompactWriter out) {
        out.entity(handle(value));
    }

    @Override
    Object unpackValue(CompactReader in) {
        return field(in.entity());
    }

    @Override
    void describe(Schema schema) {
        schema.add("entity");
    }

    @Override
    @Nullable Object unpack(CompactReader in) {
        return in.flag() ? unpackValue(in) : asBits ? field(Entity.NONE) : null;
    }

    private Entity handle(Object value) {
        return asBits ? Entity.ofBits((Long) value) : (Entity) value;
    }

    private Object field(Entity entity) {
        return asBits ? entity.bits() : entity;
    }
}
