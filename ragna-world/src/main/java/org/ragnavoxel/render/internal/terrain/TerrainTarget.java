package org.ragnavoxel.render.internal.terrain;

/** The side of a renderer that a scene or a streamer draws to. Main thread only. */
public interface TerrainTarget {
    /** Returns where terrain meshes go. */
    SectionSink sections();

    /** Returns false once the renderer is closed or has failed; its meshes are then gone. */
    boolean isUsable();

    /** Reserves {@link #sections} for one world, and throws if another has them. */
    void claim();

    /** Frees the sections for another world. */
    void unclaim();

    /** Submits staged uploads without drawing, which makes room for more. */
    void submitUploads();
}
