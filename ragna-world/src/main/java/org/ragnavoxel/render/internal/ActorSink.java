package org.ragnavoxel.render.internal;

import org.joml.Vector3d;
import org.joml.Vector3f;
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

        /** Whether it is drawn in front of all that is not held, and stops no ray. */
        public boolean held;
    }

    /** A point light or a spot light. Lengths are in metres. */
    final class Light {
        /** Both angles of a point light. */
        public static final float ALL_SIDES = (float) Math.PI;

        public final Vector3d position = new Vector3d();

        /** The linear light at a metre, where 1 is about the noon sun's. */
        public final Vector3f colour = new Vector3f();

        /** The way that it shines, as a unit vector. */
        public final Vector3f axis = new Vector3f(0, 0, -1);

        /** The distance at which it has faded to nothing. */
        public float range;

        public float radius;

        /** The angles from the axis between which it fades. */
        public float innerRadians = ALL_SIDES, outerRadians = ALL_SIDES;

        /** Copies another light. */
        public void set(Light other) {
            position.set(other.position);
            colour.set(other.colour);
            axis.set(other.axis);
            range = other.range;
            radius = other.radius;
            innerRadians = other.innerRadians;
            outerRadians = other.outerRadians;
        }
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

    /** Adds a copy of a light. Shadows are least noisy if the order stays the same each frame. */
    void light(Light light);
}
