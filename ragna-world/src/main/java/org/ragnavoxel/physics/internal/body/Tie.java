package org.ragnavoxel.physics.internal.body;

/** Keeps two bodies in one scene, and makes each wait while the other does. */
public final class Tie implements AutoCloseable {
    private final Body first;
    private final Body second;

    Tie(Body first, Body second) {
        this.first = first;
        this.second = second;
    }

    Body other(Body one) {
        return one.equals(first) ? second : first;
    }

    /** Lets them go, as freeing either does. Closing twice is harmless. */
    @Override
    public void close() {
        first.ties.remove(this);
        second.ties.remove(this);
    }
}
