package org.ragnavoxel.ecs.internal.entity;

import java.lang.invoke.MethodHandles;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.Codec;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.HotCall;
import org.ragnavoxel.ecs.internal.component.HotTypes;
import org.ragnavoxel.ecs.internal.component.HotTypes.Hot;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.run.OutOfLine;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;
import org.ragnavoxel.ecs.internal.storage.ChunkTable;
import org.ragnavoxel.ecs.internal.storage.Directory;
import org.ragnavoxel.ecs.internal.storage.EntityTable;
import org.ragnavoxel.ecs.internal.storage.Prefetch;
import org.ragnavoxel.ecs.internal.storage.Slot;
import org.ragnavoxel.ecs.internal.storage.Storage;

/**
 * Reads and writes the components of single entities. {@code get} and {@code set} have a short way
 * through a {@link Directory}, and keep all else out of line so that the JIT inlines them.
 */
public final class ComponentAccess {
    private static final OutOfLine<ComponentAccess, Class<?>, Object> GET_FROM_CHUNK =
            outOfLine("getFromChunk", Object.class, Class.class);
    private static final OutOfLine<ComponentAccess, Object, Object> SET_IN_CHUNK =
            outOfLine("setInChunk", void.class, Object.class);
    private static final OutOfLine<ComponentAccess, Class<?>, Object> BEFORE_READ =
            outOfLine("beforeRead", void.class, Class.class);
    private static final OutOfLine<ComponentAccess, Class<?>, Object> BEFORE_WRITE =
            outOfLine("beforeWrite", void.class, Class.class);
    private static final OutOfLine<ComponentAccess, Class<?>, Object> AFTER_WRITE =
            outOfLine("afterWrite", void.class, Class.class);
    private static final OutOfLine<ComponentAccess, Object, Object> AFTER_WRITE_OF =
            outOfLine("afterWriteOf", void.class, Object.class);
    private static final OutOfLine<ComponentAccess, Class<?>, Directory> HOT_DIRECTORY =
            new OutOfLine<>(MethodHandles.lookup(), "hotDirectory", Directory.class, Class.class);

    private static final HotCall GET_HOT =
            HotCall.of(MethodHandles.lookup(), "getHot", Object.class);
    private static final HotCall SET_HOT = HotCall.of(MethodHandles.lookup(), "setHot", void.class);

    private final Contexts contexts;
    private final Storage storage;
    private final EntityTable table;
    private final ChunkTable chunks;

    public ComponentAccess(Contexts contexts) {
        this.contexts = contexts;
        storage = contexts.storage;
        table = storage.entities;
        chunks = storage.chunks;
    }

    /** Returns where an entity's components lie, for a thread that only reads. */
    public Slot[] slots(int index, int generation) {
        contexts.checkReader();
        return storage.chunk(locate(index, generation)).archetype.slots;
    }

    public boolean has(int index, int generation, Class<?> type) {
        contexts.checkReader();
        ArchetypeChunk chunk = storage.chunk(locate(index, generation));
        return chunk.slot(Objects.requireNonNull(type, "type")) != null;
    }

    public Object get(int index, int generation, Class<?> type) {
        Hot hot = HotTypes.find(type);
        if (hot == null) {
            return GET_FROM_CHUNK.call(this, type, EntityTable.handle(index, generation));
        }
        return GET_HOT.call(this, hot, type, index, generation);
    }

    Object getHot(Hot hot, Object type, long index, int generation) {
        Directory directory = directory(hot, (Class<?>) type);
        int location = table.find((int) index, generation);
        return directory.read(
                hot, placeToRead(directory, location, (int) index, generation), location);
    }

    /** The short way, for a caller that has the codec as a constant. */
    public Object get(int index, int generation, Directory directory, Codec codec) {
        int location = table.find(index, generation);
        return directory.read(codec, placeToRead(directory, location, index, generation), location);
    }

    /** The short way to a component, if it has one. */
    public @Nullable Directory directory(Class<?> type) {
        return chunks.directoryOf(ComponentType.of(type));
    }

    /**
     * Brings what {@code get} will read of some entities into the cache. Any handle is harmless.
     */
    public void prefetch(
            @Nullable Directory directory, long[] handles, int from, int to, Prefetch batch) {
        contexts.checkReader();
        for (int i = from; i < to; i++) {
            batch.add(table.find((int) handles[i], (int) (handles[i] >>> 32)));
        }
        if (directory == null) {
            batch.clear();
        } else {
            directory.touch(batch);
        }
    }

    public void set(int index, int generation, Object component) {
        Hot hot = HotTypes.find(ComponentType.keyOf(component));
        Claim claim = contexts.claim();
        try {
            if (hot == null) {
                SET_IN_CHUNK.call(this, component, EntityTable.handle(index, generation));
            } else {
                SET_HOT.call(this, hot, component, index, generation);
            }
        } finally {
            claim.exit();
        }
    }

    void setHot(Hot hot, Object component, long index, int generation) {
        Directory directory = directory(hot, component.getClass());
        int location = table.find((int) index, generation);
        long place = placeOf(directory, location, (int) index, generation);
        boolean idle = contexts.idle();
        if (!idle) {
            BEFORE_WRITE.call(this, directory.type, location);
        }
        directory.write(hot, place, location, component);
        // A record goes to no call, so that the JIT need not allocate it.
        if (!idle && hot.mutable()) {
            AFTER_WRITE_OF.call(this, component, location);
        } else if (!idle || directory.changes.watched()) {
            AFTER_WRITE.call(this, directory.type, location);
        }
    }

    public Object ref(int index, int generation, Class<?> type) {
        Claim claim = contexts.claim();
        try {
            int location = locate(index, generation);
            ArchetypeChunk chunk = storage.chunk(location);
            Slot slot = slot(chunk, type, index, generation);
            if (slot.component.split()) {
                throw new IllegalArgumentException(
                        type.getName()
                                + " is split into columns, so there is no object to refer to: use get"
                                + " and set, or mark it @Unsplit");
            }
            contexts.current().checkSet(chunk, type);
            mark(chunk, slot, EntityTable.rowOf(location));
            return slot.read(chunk, EntityTable.rowOf(location));
        } finally {
            claim.exit();
        }
    }

    Directory hotDirectory(Class<?> type) {
        Directory directory = Objects.requireNonNull(directory(type));
        chunks.setHot(directory);
        return directory;
    }

    Object getFromChunk(Class<?> type, long handle) {
        int index = (int) handle;
        int generation = (int) (handle >>> 32);
        int location = locate(index, generation);
        ArchetypeChunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, type, index, generation);
        if (!contexts.idleForReader()) {
            beforeRead(type, location);
        }
        chunks.noteUse(slot.directory);
        return slot.read(chunk, EntityTable.rowOf(location));
    }

    void beforeRead(Class<?> type, long location) {
        contexts.reader().beforeRead(type, (int) location);
    }

    void setInChunk(Object component, long handle) {
        int index = (int) handle;
        int generation = (int) (handle >>> 32);
        int location = locate(index, generation);
        ArchetypeChunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, ComponentType.keyOf(component), index, generation);
        chunks.noteUse(slot.directory);
        write(chunk, slot, EntityTable.rowOf(location), component);
    }

    void beforeWrite(Class<?> type, long location) {
        contexts.current().checkSet(storage.chunk((int) location), type);
    }

    void afterWrite(Class<?> type, long location) {
        afterWrite(type, (int) location, null);
    }

    void afterWriteOf(Object component, long location) {
        afterWrite(component.getClass(), (int) location, component);
    }

    void write(ArchetypeChunk chunk, Slot slot, int row, Object component) {
        if (!contexts.idle()) {
            contexts.current().checkSet(chunk, slot.component.type);
        }
        slot.write(chunk, row, component);
        afterWrite(chunk, slot, row, component);
    }

    private void afterWrite(Class<?> type, int location, @Nullable Object given) {
        ArchetypeChunk chunk = storage.chunk(location);
        afterWrite(
                chunk,
                Objects.requireNonNull(chunk.slot(type)),
                EntityTable.rowOf(location),
                given);
    }

    private void afterWrite(ArchetypeChunk chunk, Slot slot, int row, @Nullable Object given) {
        if (!contexts.idle()) {
            contexts.current().afterWrite(chunk, slot, row, given);
        }
        mark(chunk, slot, row);
    }

    private Directory directory(Hot hot, Class<?> type) {
        Directory known = chunks.hotDirectory(hot);
        return known != null ? known : HOT_DIRECTORY.call(this, type);
    }

    private long placeToRead(Directory directory, int location, int index, int generation) {
        long place = placeOf(directory, location, index, generation);
        if (!contexts.idleForReader()) {
            BEFORE_READ.call(this, directory.type, location);
        }
        return place;
    }

    private long placeOf(Directory directory, int location, int index, int generation) {
        long place = directory.placeOf(location);
        if (place == 0) {
            locate(index, generation);
            throw missing(index, generation, directory.type);
        }
        return place;
    }

    /** Returns the location of a living entity, or throws. */
    int locate(int index, int generation) {
        int location = table.find(index, generation);
        if (location <= 0) {
            throw stale(index, generation);
        }
        return location;
    }

    private void mark(ArchetypeChunk chunk, Slot slot, int row) {
        if (slot.changes.watched()) {
            chunk.mark(slot, row, storage.tick());
        }
    }

    private static <A> OutOfLine<ComponentAccess, A, Object> outOfLine(
            String name, Class<?> result, Class<?> first) {
        return new OutOfLine<>(MethodHandles.lookup(), name, result, first, long.class);
    }

    private static Slot slot(ArchetypeChunk chunk, Class<?> type, int index, int generation) {
        Slot slot = chunk.slot(type);
        if (slot == null) {
            throw missing(index, generation, type);
        }
        return slot;
    }

    private RuntimeException stale(int index, int generation) {
        contexts.checkOpen();
        if (table.isReserved(index, generation)) {
            return new IllegalStateException(
                    EntityTable.name(index, generation) + " is not alive: it is not loaded");
        }
        return new IllegalStateException(
                EntityTable.name(index, generation)
                        + " is not alive: it was destroyed, or is from another world");
    }

    private static RuntimeException missing(int index, int generation, Class<?> type) {
        return new NoSuchElementException(
                EntityTable.name(index, generation) + " has no " + type.getName());
    }
}
