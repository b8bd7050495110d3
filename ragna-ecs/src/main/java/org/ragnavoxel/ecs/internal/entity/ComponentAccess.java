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
    private static final OutOfLine<ComponentAccess, Directory, Object> CHECK_READ =
            outOfLine("checkRead", Directory.class);
    private static final OutOfLine<ComponentAccess, Hot, Object> PREPARE_READ =
            outOfLine("prepareRead", Hot.class);
    private static final OutOfLine<ComponentAccess, Hot, Object> PREPARE_WRITE =
            outOfLine("prepareWrite", Hot.class);
    private static final OutOfLine<ComponentAccess, Object, Object> AFTER_WRITE =
            outOfLine("afterWrite", Object.class);

    private static final HotCall GET =
            HotCall.of(MethodHandles.lookup(), Object.class, "getFromChunk", "checkGet", "getHot");
    private static final HotCall SET =
            HotCall.of(
                    MethodHandles.lookup(),
                    void.class,
                    "setInChunk",
                    "checkSet",
                    "setHot",
                    "noteSet");
    private static final HotCall CLAIM_AND_SET =
            HotCall.of(MethodHandles.lookup(), void.class, "claimAndSet", "claimAndSet");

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
        return GET.call(this, HotTypes.find(type), type, index, generation);
    }

    void checkGet(Hot hot, Object type, long index, int generation) {
        if (chunks.hotDirectory(hot) == null || !contexts.idleForReader()) {
            PREPARE_READ.call(this, hot, table.find((int) index, generation));
        }
    }

    Object getHot(Hot hot, Object type, long index, int generation) {
        Directory directory = Objects.requireNonNull(chunks.hotDirectory(hot));
        int location = table.find((int) index, generation);
        return directory.read(hot, placeOf(directory, location, (int) index, generation), location);
    }

    /** The short way, for a caller that has the codec as a constant. */
    public Object get(int index, int generation, Directory directory, Codec codec) {
        int location = table.find(index, generation);
        long place = directory.placeOf(location);
        if (place == 0 || !contexts.idleForReader()) {
            CHECK_READ.call(
                    this, directory, (long) generation << 32 | Integer.toUnsignedLong(index));
        }
        return directory.read(codec, place, location);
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
        table.locateAll(handles, from, to, batch);
        if (directory == null) {
            batch.clear();
        } else {
            directory.touch(batch);
        }
    }

    public void set(int index, int generation, Object component) {
        Hot hot =
                HotTypes.find(
                        Objects.requireNonNull(component, "A component cannot be null").getClass());
        CLAIM_AND_SET.call(this, hot, component, index, generation);
    }

    void claimAndSet(Hot hot, Object component, long index, int generation) {
        Claim claim = contexts.claim();
        try {
            SET.call(this, hot, component, index, generation);
        } finally {
            claim.exit();
        }
    }

    void checkSet(Hot hot, Object component, long index, int generation) {
        if (chunks.hotDirectory(hot) == null || !contexts.idle()) {
            PREPARE_WRITE.call(this, hot, table.find((int) index, generation));
        }
    }

    void setHot(Hot hot, Object component, long index, int generation) {
        Directory directory = Objects.requireNonNull(chunks.hotDirectory(hot));
        int location = table.find((int) index, generation);
        long place = placeOf(directory, location, (int) index, generation);
        directory.write(hot, place, location, component);
    }

    void noteSet(Hot hot, Object component, long index, int generation) {
        if (!contexts.idle()
                || Objects.requireNonNull(chunks.hotDirectory(hot)).changes.watched()) {
            // A record goes to no call, so that the JIT need not allocate it.
            Object given = hot.mutable() && !contexts.idle() ? component : hot;
            AFTER_WRITE.call(this, given, table.find((int) index, generation));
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

    void checkRead(Directory directory, long handle) {
        int index = (int) handle;
        int generation = (int) (handle >>> 32);
        int location = table.find(index, generation);
        var _ = placeOf(directory, location, index, generation);
        beforeRead(directory.type, location);
    }

    /** An entity that lacks the component is left for the caller to refuse. */
    void prepareRead(Hot hot, long location) {
        if (hotDirectory(hot).placeOf((int) location) != 0 && !contexts.idleForReader()) {
            beforeRead(hot.type(), location);
        }
    }

    void prepareWrite(Hot hot, long location) {
        if (hotDirectory(hot).placeOf((int) location) != 0 && !contexts.idle()) {
            contexts.current().checkSet(storage.chunk((int) location), hot.type());
        }
    }

    Object getFromChunk(Hot unlisted, Object key, long number, int generation) {
        Class<?> type = (Class<?>) key;
        int index = (int) number;
        int location = locate(index, generation);
        ArchetypeChunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, type, index, generation);
        if (!contexts.idleForReader()) {
            beforeRead(type, location);
        }
        noteUse(slot);
        return slot.read(chunk, EntityTable.rowOf(location));
    }

    private void beforeRead(Class<?> type, long location) {
        contexts.reader().beforeRead(type, (int) location);
    }

    void setInChunk(Hot unlisted, Object component, long number, int generation) {
        int index = (int) number;
        int location = locate(index, generation);
        ArchetypeChunk chunk = storage.chunk(location);
        Slot slot = slot(chunk, ComponentType.keyOf(component), index, generation);
        noteUse(slot);
        write(chunk, slot, EntityTable.rowOf(location), component);
    }

    /** Takes the component that was set, or its {@link Hot} if the object does not matter. */
    void afterWrite(Object given, long location) {
        if (given instanceof Hot hot) {
            afterWrite(hot.type(), (int) location, null);
        } else {
            afterWrite(given.getClass(), (int) location, given);
        }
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

    private Directory hotDirectory(Hot hot) {
        Directory directory = chunks.hotDirectory(hot);
        if (directory == null) {
            directory = Objects.requireNonNull(directory(hot.type()));
            chunks.setHot(hot, directory);
        }
        return directory;
    }

    private static void noteUse(Slot slot) {
        if (slot.directory != null) {
            slot.component.noteUse();
        }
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
            String name, Class<?> first) {
        return OutOfLine.of(MethodHandles.lookup(), name, void.class, first, long.class);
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
