package org.ragnavoxel.world.internal.hooks;

/**
 * How far the picture of a world has followed its edits. It lets whatever draws objects show them
 * in the same frame as a change of the terrain.
 */
public interface WorldView {
    /** Returns the newest version of the world that the next frame shows. */
    long shownVersion();

    /**
     * Keeps a version and all after it out of the picture, until it is called with a later one.
     * {@link Long#MAX_VALUE} holds nothing back.
     */
    void holdBackFrom(long version);
}
