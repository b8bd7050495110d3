package org.ragnavoxel.examples.soak;

/** A record of the world, which has to go back with it at a quick-load. */
interface Rewindable {
    /** Returns what puts the record back as it is now, any number of times. */
    Runnable mark();
}
