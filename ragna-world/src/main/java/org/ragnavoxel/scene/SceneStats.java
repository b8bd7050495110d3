package org.ragnavoxel.scene;

/**
 * Figures that a scene keeps up to date, for the thread that edits it. Games do not implement this
 * interface.
 */
public interface SceneStats {
    /** Returns how many chunks hold anything. */
    int chunks();

    /** Returns about how much heap their voxels take. */
    long memoryBytes();

    /** Returns how many sections have been meshed so far. */
    long sectionsMeshed();

    /** Returns how many meshes have been uploaded so far. */
    long sectionsUploaded();

    /** Returns how many sections the renderer is given to cull and draw. */
    int sectionsDrawn();

    /** Returns how many quads the renderer drew in its newest finished frame. */
    long quadsDrawn();
}
