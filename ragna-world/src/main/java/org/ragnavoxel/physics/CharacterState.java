package org.ragnavoxel.physics;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * All that a character takes from one step into the next, from which {@link
 * CharacterController#predict} goes on. Immutable. The component registry has a codec for it, so a
 * component or a message can hold one.
 */
public final class CharacterState {
    /** The saved form. Its vectors are never handed out. */
    record Data(
            Vector3d feet,
            Vector3d velocity,
            Vector3d momentum,
            Vector3d carried,
            Entity platform,
            Vector3d anchor,
            Vector3d stance,
            double footing,
            double stalledSeconds,
            boolean onGround,
            boolean swimming,
            boolean submerged,
            boolean climbing,
            boolean crouching,
            boolean leaping) {}

    /** A character can be this fast, in metres a second, only as the fastest body flings it. */
    private static final double MOST_SPEED = 10_000;

    private final Data data;

    CharacterState(Motion motion) {
        Motion own = new Motion().set(motion);
        data =
                new Data(
                        own.feet,
                        own.velocity,
                        own.momentum,
                        own.carried,
                        own.platform,
                        own.anchor,
                        own.stance,
                        own.footing,
                        own.stalledSeconds,
                        own.onGround,
                        own.swimming,
                        own.submerged,
                        own.climbing,
                        own.crouching,
                        own.leaping);
    }

    private CharacterState(Data data) {
        this.data = data;
    }

    /**
     * Returns the state of a character that is only watched, such as a {@link Remote} one.
     *
     * @param flags what {@link #flags} has given
     */
    public static CharacterState watched(Vector3dc feet, Vector3dc velocity, int flags) {
        var motion = new Motion();
        motion.feet.set(feet);
        motion.momentum.set(motion.velocity.set(velocity));
        motion.onGround = (flags & 1) != 0;
        motion.swimming = (flags & 2) != 0;
        motion.climbing = (flags & 4) != 0;
        motion.crouching = (flags & 8) != 0;
        return fromData(new CharacterState(motion).data);
    }

    /**
     * Returns a bit each, from the lowest, for whether it is on the ground, swims, climbs and
     * crouches.
     */
    public int flags() {
        return (data.onGround ? 1 : 0)
                | (data.swimming ? 2 : 0)
                | (data.climbing ? 4 : 0)
                | (data.crouching ? 8 : 0);
    }

    /**
     * Returns the velocity of what it stands on, or in the air of what it has left, as a new
     * vector.
     */
    public Vector3d platformVelocity() {
        return new Vector3d(data.carried);
    }

    /**
     * Returns the point of its platform that it is on, in the platform's space, as a new vector.
     */
    public Vector3d platformPoint() {
        return new Vector3d(data.anchor);
    }

    /** Returns the place of its feet, as a new vector. */
    public Vector3d position() {
        return new Vector3d(data.feet);
    }

    /** Returns the way of its last step over that step's time, as a new vector. */
    public Vector3d velocity() {
        return new Vector3d(data.velocity);
    }

    /** Returns the body that it stands on, or the ladder that it holds. */
    public Optional<Entity> platform() {
        return data.platform.equals(Entity.NONE) ? Optional.empty() : Optional.of(data.platform);
    }

    /** Returns whether it stands on the ground or on a body. */
    public boolean isOnGround() {
        return data.onGround;
    }

    /** Returns whether a liquid reaches its chest. */
    public boolean isSwimming() {
        return data.swimming;
    }

    /** Returns whether it holds a ladder. */
    public boolean isClimbing() {
        return data.climbing;
    }

    /** Returns whether it crouches. */
    public boolean isCrouching() {
        return data.crouching;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CharacterState that && data.equals(that.data);
    }

    @Override
    public int hashCode() {
        return data.hashCode();
    }

    @Override
    public String toString() {
        return data.toString().replace("Data", "CharacterState");
    }

    Data toData() {
        return data;
    }

    static CharacterState fromData(Data data) {
        Checks.finite("A character's place", data.feet);
        Checks.finite("A character's place on its platform", data.anchor);
        Checks.finite("A character's stance", data.stance);
        Checks.finite("A character's velocity", data.velocity);
        for (Vector3dc velocity : new Vector3dc[] {data.momentum, data.carried}) {
            Checks.within("A character's speed", velocity.length(), 0, MOST_SPEED);
        }
        Checks.within("A character's footing", data.footing, -100, 100);
        Checks.within("A character's stalledSeconds", data.stalledSeconds, 0, Double.MAX_VALUE);
        return new CharacterState(data);
    }

    Motion toMotion() {
        var motion = new Motion();
        motion.feet.set(data.feet);
        motion.velocity.set(data.velocity);
        motion.momentum.set(data.momentum);
        motion.carried.set(data.carried);
        motion.platform = data.platform;
        motion.anchor.set(data.anchor);
        motion.stance.set(data.stance);
        motion.footing = data.footing;
        motion.stalledSeconds = data.stalledSeconds;
        motion.onGround = data.onGround;
        motion.swimming = data.swimming;
        motion.submerged = data.submerged;
        motion.climbing = data.climbing;
        motion.crouching = data.crouching;
        motion.leaping = data.leaping;
        return motion;
    }
}
