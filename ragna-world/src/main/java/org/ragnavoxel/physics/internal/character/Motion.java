package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;

/** All that one step of a character hands to the next. */
public final class Motion {
    public final Vector3d feet = new Vector3d();

    /** The way of the last step over its time. */
    public final Vector3d velocity = new Vector3d();

    /** The velocity that it carries on with, which leaves out steps up and down and shoves. */
    public final Vector3d momentum = new Vector3d();

    /** The velocity of what it stands on, or in the air of what it has left. */
    public final Vector3d carried = new Vector3d();

    /** The body or the ladder that it is on. */
    public Entity platform = Entity.NONE;

    /** The point that it stands on, in the platform's space. */
    public final Vector3d anchor = new Vector3d();

    /** The way from that point to its feet. It does not turn, so a rolling ball flings nobody. */
    public final Vector3d stance = new Vector3d();

    /** How far above its feet it last stood firmly. Steps count from there. */
    public double footing;

    /** How long a light body has barred its way. */
    public double stalledSeconds;

    public boolean onGround;
    public boolean swimming;
    public boolean submerged;
    public boolean climbing;
    public boolean crouching;

    /** Whether it is still rising from a jump. */
    public boolean leaping;

    public Motion set(Motion other) {
        feet.set(other.feet);
        velocity.set(other.velocity);
        momentum.set(other.momentum);
        carried.set(other.carried);
        platform = other.platform;
        anchor.set(other.anchor);
        stance.set(other.stance);
        footing = other.footing;
        stalledSeconds = other.stalledSeconds;
        onGround = other.onGround;
        swimming = other.swimming;
        submerged = other.submerged;
        climbing = other.climbing;
        crouching = other.crouching;
        leaping = other.leaping;
        return this;
    }

    /** Returns whether a step from it is the same as one from another. */
    public boolean isSameAs(Motion other) {
        return feet.equals(other.feet)
                && velocity.equals(other.velocity)
                && momentum.equals(other.momentum)
                && carried.equals(other.carried)
                && platform.equals(other.platform)
                && anchor.equals(other.anchor)
                && stance.equals(other.stance)
                && footing == other.footing
                && stalledSeconds == other.stalledSeconds
                && onGround == other.onGround
                && swimming == other.swimming
                && submerged == other.submerged
                && climbing == other.climbing
                && crouching == other.crouching
                && leaping == other.leaping;
    }

    public boolean canJump() {
        return onGround || climbing || (swimming && !submerged);
    }

    /** Takes it off whatever it stands on or holds. */
    public void letGo() {
        onGround = false;
        climbing = false;
        platform = Entity.NONE;
        anchor.zero();
        stance.zero();
        footing = 0;
    }

    /** Sets its velocity at once. */
    public void launch(Vector3dc value) {
        velocity.set(momentum.set(value));
        if (climbing || momentum.y > carried.y + 1e-6) {
            letGo();
        }
    }
}
