package org.ragnavoxel.objects.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.internal.ActorSink.Pose;

/** What drawing remembers of an entity: its last fixed step, and how the last frame showed it. */
final class Track {
    static final long NEVER = Long.MIN_VALUE;

    /** The entity's transform before and after the fixed step numbered {@link #step}. */
    final Pose from = new Pose();

    final Pose to = new Pose();

    /** Where its meshes were in the frame numbered {@link #frameDrawn}. */
    final Pose drawn = new Pose();

    int generation;
    long step = NEVER;
    long frameDrawn = NEVER;
    boolean teleported;

    /** Whether a swap keeps it out of the picture. */
    boolean hidden;

    /** Whether it is a view model, or follows one. */
    boolean held;

    /** What it shows, which lags behind its component while a new model is being meshed. */
    @Nullable ResidentModel model;

    int modelFrame;

    /**
     * How far it reaches from {@link #drawn} if it matters to bounced light, and else 0. It
     * outlasts the entity, until {@link Appearances} has reported that gone.
     */
    float lightMetres;

    void reset(int newGeneration) {
        generation = newGeneration;
        step = NEVER;
        frameDrawn = NEVER;
        teleported = false;
        hidden = false;
        held = false;
        model = null;
    }

    static void copy(Pose source, Pose target) {
        target.x = source.x;
        target.y = source.y;
        target.z = source.z;
        target.qx = source.qx;
        target.qy = source.qy;
        target.qz = source.qz;
        target.qw = source.qw;
        target.scale = source.scale;
    }

    /**
     * Takes a transform back to a share of the way through the step. Whichever of its position,
     * rotation and scale has changed since the step is left alone.
     */
    void interpolate(Pose pose, float share) {
        if (pose.x == to.x && pose.y == to.y && pose.z == to.z) {
            pose.x = from.x + (to.x - from.x) * share;
            pose.y = from.y + (to.y - from.y) * share;
            pose.z = from.z + (to.z - from.z) * share;
        }
        if (pose.qx == to.qx && pose.qy == to.qy && pose.qz == to.qz && pose.qw == to.qw) {
            float dot = from.qx * to.qx + from.qy * to.qy + from.qz * to.qz + from.qw * to.qw;
            // A quaternion and its negative are one rotation; the nearer turns the short way.
            float rest = Math.copySign(1 - share, dot);
            pose.qx = from.qx * rest + to.qx * share;
            pose.qy = from.qy * rest + to.qy * share;
            pose.qz = from.qz * rest + to.qz * share;
            pose.qw = from.qw * rest + to.qw * share;
        }
        if (pose.scale == to.scale) {
            pose.scale = from.scale + (to.scale - from.scale) * share;
        }
    }
}
