package org.ragnavoxel.storage;

/** What the file HEAD says, in either format. */
sealed interface Head permits Head.Pointer, Format1 {
    /**
     * The HEAD of format 2.
     *
     * @param journal the timestamp of the current one, or 0 before the first commit
     * @param entries how many of its entries are known to be durable. Whole ones after them count
     *     too.
     */
    record Pointer(long journal, int entries) implements Head {
        static final Pointer EMPTY = new Pointer(0, 0);
    }
}
