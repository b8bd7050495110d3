package org.ragnavoxel.ecs;

/**
 * An observer's registration. Whoever subscribed may close it, on a thread that may use what it
 * observes; otherwise it lasts as long as that does. Games do not implement this.
 */
public interface Subscription extends AutoCloseable {
    /** Stops the observer. Closing twice is harmless. */
    @Override
    void close();
}
