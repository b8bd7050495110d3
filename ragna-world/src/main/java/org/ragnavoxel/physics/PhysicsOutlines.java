package org.ragnavoxel.physics;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The debug view of a physics: what it collides with, as lines. They are the shapes that PhysX has,
 * which for voxels are hulls and smoothed ground. It belongs to the thread of the physics.
 *
 * {@snippet :
 * PhysicsOutlines.of(physics()).draw(camera().position(), 10, overlay()::worldLine);
 * }
 */
public final class PhysicsOutlines {
    /** What can be outlined. */
    public enum Subject {
        /** The triangles of the ground, in faint white. They exist only near what needs them. */
        GROUND,

        /**
         * Bodies and wheels: green if moving, blue at rest, red while waiting, grey if kinematic.
         */
        BODIES,

        /** Characters, in cyan. */
        CHARACTERS,

        /** Triggers, in magenta. */
        TRIGGERS,

        /**
         * Joints with their axes, limits and lengths, in yellow, and red near their breaking load.
         */
        JOINTS
    }

    /** Takes a line in world metres, whose colour is {@code 0xAARRGGBB}. */
    @FunctionalInterface
    public interface LineSink {
        /** Takes one. The vectors may be reused after the call. */
        void line(Vector3dc from, Vector3dc to, int argb);
    }

    private final Physics physics;
    private final Set<Subject> subjects;

    private PhysicsOutlines(Physics physics, Set<Subject> subjects) {
        this.physics = Objects.requireNonNull(physics, "physics");
        this.subjects = subjects;
    }

    /** Returns a view of all there is in a physics. */
    public static PhysicsOutlines of(Physics physics) {
        return new PhysicsOutlines(physics, EnumSet.allOf(Subject.class));
    }

    /** Returns a view that leaves some things out. */
    public PhysicsOutlines without(Subject... hidden) {
        Set<Subject> left = EnumSet.copyOf(subjects);
        List.of(hidden).forEach(left::remove);
        return new PhysicsOutlines(physics, left);
    }

    /**
     * Gives out the lines of what lies near a point, as of the last step.
     *
     * @param metres how near, at most 1,000
     */
    public void draw(Vector3dc around, double metres, LineSink lines) {
        physics.feature(Outliner.class)
                .draw(
                        subjects,
                        Checks.inWorld("A point", around),
                        Checks.within("metres", metres, 0, 1000),
                        Objects.requireNonNull(lines, "lines"));
    }
}
