package org.ragnavoxel.ecs.internal.storage;

/** When a query last looked for changes of one component in one world. */
public final class ChangeWatch {
    private static final long NEVER = -1;

    long lastRead = NEVER;

    /** Whether any query has looked, so that changes must be found exactly from now on. */
    public boolean watched() {
        return lastRead != NEVER;
    }

    /** Whether some query has already looked past a tick, and would miss a change stamped so. */
    public boolean readAfter(long tick) {
        return lastRead > tick;
    }
}
