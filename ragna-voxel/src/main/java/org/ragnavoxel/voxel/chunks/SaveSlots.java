package org.ragnavoxel.voxel.chunks;

import java.util.List;
import java.util.Optional;

/**
 * Named snapshots of all that a store holds: its world, chunks, records and data. Each change is
 * made whole or not at all. Any thread may call it, and a store on a disk blocks.
 *
 * <p>A name is any text of 1 to 255 characters, and case counts. Where a slot must exist and does
 * not, a {@link java.util.NoSuchElementException} is thrown.
 */
public interface SaveSlots {
    /** Returns the slots, the one saved last first. */
    List<SaveSlot> list();

    /** Returns the slot of a name, if there is one. */
    default Optional<SaveSlot> find(String name) {
        return list().stream().filter(slot -> slot.name().equals(name)).findFirst();
    }

    /**
     * Keeps the store's last commit under a name, in place of any slot of that name. Other threads
     * may go on writing to the store.
     *
     * @param thumbnail a picture in a format of the game's choice, or no bytes
     */
    SaveSlot save(String name, byte[] thumbnail);

    /** The same with no thumbnail. */
    default SaveSlot save(String name) {
        return save(name, new byte[0]);
    }

    /**
     * Makes the store hold what a slot does and nothing else. The slot stays. The store forgets the
     * world that it was bound to, and {@link ChunkStore#readMeta} gives the slot's.
     *
     * @throws IllegalStateException if the store is {@linkplain ChunkStore#claim claimed}
     */
    void load(String name);

    /** Copies a slot, in place of any slot of the new name. */
    SaveSlot copy(String name, String newName);

    /** Deletes a slot, and returns whether there was one. */
    boolean delete(String name);
}
