package org.ragnavoxel.ecs.internal.storage;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;

/** Where one component lies in the chunks of one archetype. */
public final class Slot {
    public final ComponentType component;
    public final ChangeWatch changes;

    /** The place among the archetype's components. */
    public final int index;

    /** The first of its columns if it is split, and otherwise the number of its object array. */
    public final int first;

    /** The rows that each of its columns holds. */
    public final int capacity;

    final Class<?> type;
    private final @Nullable Codec codec;
    private final boolean tag;
    final int offset;

    /** Known once the archetype has had a chunk, if the component has one. */
    public @Nullable Directory directory;

    /** The way to the archetype without this component, once it has been taken. */
    @Nullable Transition removal;

    Slot(
            ComponentType component,
            ChangeWatch changes,
            int index,
            int first,
            int offset,
            int capacity) {
        this.component = component;
        this.changes = changes;
        this.index = index;
        this.first = first;
        this.offset = offset;
        this.capacity = capacity;
        type = component.type;
        codec = component.codec;
        tag = component.members.isEmpty();
    }

    public Object read(ArchetypeChunk chunk, int row) {
        return codec == null
                ? Objects.requireNonNull(chunk.objects(first)[row])
                : codec.read(chunk.memory, offset, capacity, row);
    }

    /** Reads a split component from a copy of a chunk's memory. */
    public Object readCopy(MemorySegment copy, int row) {
        return component.heapCodec().read(copy, offset, capacity, row);
    }

    public void write(ArchetypeChunk chunk, int row, Object value) {
        if (codec == null) {
            chunk.objects(first)[row] = value;
        } else if (!tag) {
            codec.write(chunk.memory, chunk.base + offset, capacity, row, value);
        }
    }
}
