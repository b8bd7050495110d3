package org.ragnavoxel.ecs.internal.storage;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Each entity's generation and location, in one long: the generation above, and below it either the
 * location or, with the sign bit set, the next free index. A location is the chunk's id above
 * twelve bits of row. No chunk has the id 0, so an entry that was never used leads nowhere, nor
 * does that of a reserved handle. A handle is the generation above the index.
 */
public final class EntityTable {
    private static final int ROW_BITS = 12;
    private static final int FREE = Integer.MIN_VALUE;
    private static final int NONE = Integer.MAX_VALUE;
    private static final int MAX_ENTITIES = 1 << 30;
    private static final long GENERATION = 1L << 32;
    private static final int LARGE = 1 << 15;
    static final int MAX_CHUNKS = 1 << (31 - ROW_BITS);

    private final Runnable whenLarge;
    private long[] entries = new long[256];
    private int used;
    private int firstFree = NONE;
    private int alive;

    /** The indices that are neither alive nor free: reserved ones, and those out of generations. */
    private int withheld;

    EntityTable(Runnable whenLarge) {
        this.whenLarge = whenLarge;
    }

    public static int chunkOf(int location) {
        return location >>> ROW_BITS;
    }

    public static int rowOf(int location) {
        return location & ((1 << ROW_BITS) - 1);
    }

    static int location(ArchetypeChunk chunk, int row) {
        return chunk.id << ROW_BITS | row;
    }

    public static long handle(int index, int generation) {
        return (long) generation << 32 | Integer.toUnsignedLong(index);
    }

    public static String name(int index, int generation) {
        return "Entity " + index + "v" + Integer.toUnsignedString(generation);
    }

    public int alive() {
        return alive;
    }

    /** For generated loops, which read generations from it. */
    public long[] entries() {
        return entries;
    }

    /** The location. If the entity is not alive it is 0 or negative, and in no chunk's range. */
    public int find(int index, int generation) {
        long[] table = entries;
        if (index < 0 || index >= table.length) {
            return 0;
        }
        long entry = table[index];
        return (int) (entry >>> 32) == generation ? (int) entry : 0;
    }

    /**
     * Puts the locations of some handles into a batch, in a loop so short that its loads overlap.
     * Generations are not looked at, so a dead handle may give any location.
     */
    public void locateAll(long[] handles, int from, int to, Prefetch batch) {
        batch.reserve(to - from);
        long[] table = entries;
        long[] found = batch.addresses;
        batch.count = table.length == 0 ? 0 : to - from;
        // The table's length is a power of two.
        for (int i = 0, count = batch.count; i < count; i++) {
            found[i] = table[(int) handles[from + i] & (table.length - 1)];
        }
    }

    public long handleOf(int index) {
        return (entries[index] & -GENERATION) | index;
    }

    /** The location of an entity that is alive. */
    public int locationOf(int index) {
        return (int) entries[index];
    }

    /** Returns a handle that no entity has, until {@link #occupy} or {@link #release}. */
    public long reserve() {
        makeRoom(1);
        long handle = create(0);
        suspend((int) handle);
        return handle;
    }

    public boolean isReserved(int index, int generation) {
        return index >= 0 && index < used && entries[index] == (long) generation << 32;
    }

    /** Gives up a reserved handle for good. */
    public void release(int index) {
        occupy(index, 0);
        destroy(index);
    }

    /** Turns a living entity's handle into a reserved one. */
    void suspend(int index) {
        move(index, 0);
        alive--;
        withheld++;
    }

    void occupy(int index, int location) {
        move(index, location);
        alive++;
        withheld--;
    }

    /** Makes room, so that the next {@code count} calls of {@link #create} cannot fail. */
    void makeRoom(int count) {
        if (count > entries.length - alive - withheld) {
            grow(count);
        }
    }

    /** The index that {@link #create} will give. */
    int nextIndex() {
        return firstFree == NONE ? used : firstFree;
    }

    /** Returns the new entity's handle. */
    long create(int location) {
        alive++;
        int index = firstFree;
        if (index == NONE) {
            entries[used] = location;
            return handle(used++, 0);
        }
        firstFree = (int) entries[index] & ~FREE;
        move(index, location);
        return handleOf(index);
    }

    /** Makes room for a batch, which will take every free index before any fresh one. */
    Batch startBatch(Recipe recipe, int count) {
        makeRoom(count);
        return new Batch(recipe, count, Math.min(count, used - alive - withheld), used);
    }

    /** Gives consecutive rows indices that were never used, and returns the first. */
    int createFresh(int firstLocation, int count) {
        int first = used;
        long[] table = entries;
        for (int i = 0; i < count; i++) {
            table[first + i] = (long) firstLocation + i;
        }
        used += count;
        alive += count;
        return first;
    }

    void move(int index, int location) {
        entries[index] = (entries[index] & -GENERATION) | location;
    }

    void destroy(int index) {
        long next = (entries[index] & -GENERATION) + GENERATION;
        entries[index] = next | Integer.toUnsignedLong(FREE | firstFree);
        // An index whose generations have run out is never used again, so no handle revives.
        if (next != 0) {
            firstFree = index;
        } else {
            withheld++;
        }
        alive--;
    }

    void clear() {
        used = 0;
        entries = new long[0];
    }

    private void grow(int count) {
        if (count > MAX_ENTITIES - alive - withheld) {
            throw new IllegalStateException("A world holds at most " + MAX_ENTITIES + " entities");
        }
        int length = Integer.highestOneBit(alive + withheld + count - 1) * 2;
        long[] grown = Arrays.copyOf(entries, length);
        // Parallel callbacks may be reading while one of them creates.
        VarHandle.releaseFence();
        entries = grown;
        if (length >= LARGE) {
            whenLarge.run();
        }
    }
}
