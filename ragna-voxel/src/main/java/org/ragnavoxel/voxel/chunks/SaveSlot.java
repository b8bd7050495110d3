package org.ragnavoxel.voxel.chunks;

import java.time.Instant;
import java.util.Objects;

/** What a menu shows of a save slot. Immutable. */
public final class SaveSlot {
    /** The most bytes in a thumbnail. */
    public static final int MAX_THUMBNAIL_BYTES = 16 << 20;

    private final String name;
    private final Instant savedAt;
    private final byte[] thumbnail;

    /**
     * Describes a slot.
     *
     * @param name any text of 1 to 255 characters
     * @param thumbnail a picture in a format of the game's choice, or no bytes
     */
    public SaveSlot(String name, Instant savedAt, byte[] thumbnail) {
        SaveBatch.requireName("The name of a slot", name);
        if (thumbnail.length > MAX_THUMBNAIL_BYTES) {
            throw new IllegalArgumentException(
                    "A thumbnail has at most 16 MiB, not %d bytes".formatted(thumbnail.length));
        }
        this.name = name;
        this.savedAt = Objects.requireNonNull(savedAt, "savedAt");
        this.thumbnail = thumbnail.clone();
    }

    /** Returns the name exactly as it was given. */
    public String name() {
        return name;
    }

    /** Returns when the game was saved. A copy of a slot keeps the time. */
    public Instant savedAt() {
        return savedAt;
    }

    /** Returns a copy of the thumbnail, which is empty if there is none. */
    public byte[] thumbnail() {
        return thumbnail.clone();
    }

    @Override
    public String toString() {
        return "SaveSlot[%s, %s]".formatted(name, savedAt);
    }
}
