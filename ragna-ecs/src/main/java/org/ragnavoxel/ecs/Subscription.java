package org.ragnavoxel.ecs;

/** An observer's registration. It lasts as long as its world unless it is closed. */
public interface Subscription extends AutoCloseable {
    /** Stops the observer. Closing twice is harmless. */
    @Override
    void close();
}
