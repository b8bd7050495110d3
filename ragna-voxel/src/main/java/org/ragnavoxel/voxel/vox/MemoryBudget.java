package org.ragnavoxel.voxel.vox;

import java.util.Locale;

/** Adds up the heap that reading a file keeps alive, and refuses the file before it runs out. */
final class MemoryBudget {
    /** A generous size for a small object with its entry in a list or a map. */
    static final int OBJECT = 64;

    private final long limit;
    private long spent;

    MemoryBudget(long limit) {
        this.limit = limit;
    }

    void spend(long bytes) throws VoxFormatException {
        spent += bytes;
        if (spent > limit) {
            throw new VoxFormatException(
                    String.format(Locale.ROOT, "past the limit of %,d bytes of memory", limit));
        }
    }

    /** Counts a string, and returns it. */
    String keep(String text) throws VoxFormatException {
        spend(text.isEmpty() ? 0 : OBJECT + 2L * text.length());
        return text;
    }
}
