package org.ragnavoxel.ecs.data;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;

/** One writing, reading or copying of a component: how entities are mapped, and how far it is. */
final class Conversion {
    /** Leaves room for the struct around a component that has no fields of its own. */
    private static final int MAX_DEPTH = EntityFormat.MAX_DEPTH - 1;

    /** Equal byte arrays are stored once, so a few bytes of data could ask for any number. */
    private static final long MAX_ARRAY_BYTES = 256 << 20;

    final Function<Entity, EntityId> ids;
    final Function<EntityId, Entity> handles;

    /** Null if a copy refers to the same entities. */
    final @Nullable UnaryOperator<Entity> remap;

    private int depth;
    private long arrayBytes;

    private Conversion(
            Function<Entity, EntityId> ids,
            Function<EntityId, Entity> handles,
            @Nullable UnaryOperator<Entity> remap) {
        this.ids = ids;
        this.handles = handles;
        this.remap = remap;
    }

    static Conversion writing(Function<Entity, EntityId> ids) {
        return new Conversion(ids, _ -> Entity.NONE, null);
    }

    static Conversion reading(Function<EntityId, Entity> handles) {
        return new Conversion(_ -> EntityId.NONE, handles, null);
    }

    static Conversion copying(@Nullable UnaryOperator<Entity> remap) {
        return new Conversion(_ -> EntityId.NONE, _ -> Entity.NONE, remap);
    }

    static EntityDataException tooDeep() {
        return new EntityDataException(
                "Values lie more than " + MAX_DEPTH + " deep, or an object contains itself");
    }

    /** Goes into a list or a struct. */
    void enter() {
        if (++depth > MAX_DEPTH) {
            throw tooDeep();
        }
    }

    void exit() {
        depth--;
    }

    void countArray(int bytes) {
        arrayBytes += bytes;
        if (arrayBytes > MAX_ARRAY_BYTES) {
            throw new EntityDataException("A component holds at most 256 MiB of byte arrays");
        }
    }
}
