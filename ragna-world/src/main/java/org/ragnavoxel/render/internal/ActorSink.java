package org.ragnavoxel.render.internal;

import org.ragnavoxel.render.internal.terrain.SectionSink;
import org.ragnavoxel.voxel.Palette;

/**
 * Takes what moves freely: the sections of voxel objects, and lights. Both are listed anew for each
 * frame, after {@link #clear}. Main thread only, and no call waits.
 */
public interface ActorSink {
    /** The most sections that one frame draws as objects. */
    int MAX_INSTANCES = 131_000;

    /** The most lights that one frame holds. */
    int MAX_LIGHTS = 1024;

    /** Where a model's voxel (0, 0, 0) has its lowest corner, and how it is turned and scaled. */
    final class Pose {
        /** In world metres. */
        public double x, y, z;

        /** A unit quaternion. */
        public float qx, qy, qz, qw = 1;

        public float scale = 1;

        /** The voxel of the world whose textures and colour variation that voxel has. */
        public int patternX, patternY, patternZ;
    }

    /** Returns the number that {@link #draw} knows a palette by. Each call needs its release. */
    int acquirePalette(Palette palette);

    void releasePalette(int number);

    /** Forgets the objects and lights of the last frame. */
    void clear();

    /**
     * Draws a section that {@link SectionSink#upload} took and that stays hidden. Its key places it
     * within the model. The poses are copied.
     *
     * @param before where it was drawn in the last frame
     */
    void draw(int section, int palette, Pose now, Pose before);

    /**
     * Adds a light, in world metres. List them from the most important on: the first cast shadows.
     *
     * @param red with green and blue, the linear light at a metre, where 1 is about the noon sun's
     * @param range the distance at which it has faded to nothing
     */
    void light(double x, double y, double z, float red, float green, float blue, float range);
}
