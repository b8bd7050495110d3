package org.ragnavoxel.render.internal.terrain;

import org.joml.Vector3ic;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/**
 * Where section meshes go to be drawn. Main thread only, and no call waits. All that is done
 * between two frames appears together in the second, uploads included.
 */
public interface SectionSink {
    /** What {@link #upload} returns when the mesh must be offered again in a later frame. */
    int NO_ROOM = -1;

    /** Sets the materials that the ids in quads refer to. */
    void setPalette(Palette palette);

    /** Sets how far the terrain reaches, so that its edge can fade into the sky. */
    void setViewDistance(float metres);

    /** Stages a mesh with at least one quad. Returns its handle, hidden, or {@link #NO_ROOM}. */
    int upload(SectionKey key, SectionMesh mesh);

    /**
     * Draws a section, with the caps of each face whose bit is set in {@code capMask}. Those that
     * it replaces must be hidden first, or it casts no shadow.
     */
    void show(int handle, int capMask);

    /** Stops drawing a section and keeps its mesh. */
    void hide(int handle);

    /** Stops drawing a section and frees its mesh. The handle may be given out again. */
    void release(int handle);

    /**
     * Returns the share of the wanted detail, above 0 and up to 1, that GPU memory has room for.
     */
    default double affordableDetail() {
        return 1;
    }

    /** Says which liquid the camera is in, or 0, and how far below its surface. */
    default void setImmersion(int id, float metres) {}

    /** Notes that a finer level may show more than a section does. */
    default void markRefinable(int handle) {}

    /** Notes that the next frame is the first to show an edit of a box. */
    default void markEdited(Vector3ic minVoxel, Vector3ic maxVoxel) {}

    /** Notes within what distance sections of a level should be split. */
    default void setSplitDistance(int level, float metres) {}
}
