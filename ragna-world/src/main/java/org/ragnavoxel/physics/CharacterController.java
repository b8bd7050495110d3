package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.physics.internal.body.CharacterBody;

/**
 * The component that makes its entity walk, jump, climb steps and swim, as an upright capsule that
 * shoves light bodies aside. The position of its {@link Transform} is that of the feet, and setting
 * it teleports them; the rotation is left to the game.
 *
 * <p>It belongs to a thread, is saved and closes as a {@link RigidBody} does.
 */
public final class CharacterController {
    /** The saved form. */
    record Data(
            double heightMetres,
            double radiusMetres,
            double stepMetres,
            double maxSlopeRadians,
            double pushNewtons,
            double velocityX,
            double velocityY,
            double velocityZ,
            double moveX,
            double moveY,
            double moveZ) {}

    final CharacterBody character;

    private CharacterController(CharacterBody character) {
        this.character = character;
    }

    /** Returns a character with the builder's defaults, which are a person's. */
    public static CharacterController person() {
        return builder().build();
    }

    /** Starts a character with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Sets the velocity that it strives for from now on, at most 100 m/s. Y counts only while it
     * swims; at 0 it floats up until its head is out.
     */
    public CharacterController move(Vector3dc metresPerSecond) {
        usable().wish.set(speed(metresPerSecond));
        return this;
    }

    /**
     * Jumps, if it stands on something or swims at the surface, and returns whether it does.
     *
     * @param metres how high its feet will get, from 0 to 100
     */
    public boolean jump(double metres) {
        return usable().jump(Checks.within("A jump's height", metres, 0, 100));
    }

    /** Returns its velocity in metres a second, as a new vector. */
    public Vector3d velocity() {
        return new Vector3d(usable().velocity);
    }

    /** Sets its velocity at once, as a blow does; at most 100 m/s. */
    public CharacterController setVelocity(Vector3dc metresPerSecond) {
        usable().launch(speed(metresPerSecond));
        return this;
    }

    /** Returns its height, from the feet to the top of the head. */
    public double heightMetres() {
        return usable().settings.height();
    }

    /** Returns the radius of its capsule. */
    public double radiusMetres() {
        return usable().settings.radius();
    }

    /** Returns whether it stands on the ground or on a body. */
    public boolean isOnGround() {
        return usable().onGround;
    }

    /** Returns whether a liquid reaches its chest. */
    public boolean isSwimming() {
        return usable().swimming;
    }

    /** Returns whether it stands still until the ground near it is ready. */
    public boolean isWaiting() {
        return usable().waiting;
    }

    /** Returns whether it has left its entity, or the physics has closed. */
    public boolean isClosed() {
        character.requireThread();
        return character.closed;
    }

    Data toData() {
        CharacterBody.Settings settings = character.settings;
        Vector3dc velocity = character.velocity;
        Vector3dc wish = character.wish;
        return new Data(
                settings.height(),
                settings.radius(),
                settings.step(),
                settings.maxSlope(),
                settings.push(),
                velocity.x(),
                velocity.y(),
                velocity.z(),
                wish.x(),
                wish.y(),
                wish.z());
    }

    static CharacterController fromData(Data data) {
        CharacterController controller =
                builder()
                        .heightMetres(data.heightMetres)
                        .radiusMetres(data.radiusMetres)
                        .stepMetres(data.stepMetres)
                        .maxSlopeRadians(data.maxSlopeRadians)
                        .pushNewtons(data.pushNewtons)
                        .build();
        // Running and falling at once, it may be faster than a game can make it.
        var velocity = new Vector3d(data.velocityX, data.velocityY, data.velocityZ);
        Checks.within("A character's speed", velocity.length(), 0, 2 * CharacterBody.MAX_SPEED);
        controller.character.launch(velocity);
        return controller.move(new Vector3d(data.moveX, data.moveY, data.moveZ));
    }

    private CharacterBody usable() {
        character.requireUsable();
        return character;
    }

    private static Vector3dc speed(Vector3dc velocity) {
        Checks.within("A character's speed", velocity.length(), 0, CharacterBody.MAX_SPEED);
        return velocity;
    }

    /** The settings of a character. One builder can make many, on one thread at a time. */
    public static final class Builder {
        private double heightMetres = 1.8;
        private double radiusMetres = 0.3;
        private double stepMetres = 0.5;
        private double maxSlopeRadians = Math.toRadians(55);
        private double pushNewtons = 600;

        private Builder() {}

        /** Sets the height, from 0.1 to 20 and at least twice the radius; 1.8 by default. */
        public Builder heightMetres(double value) {
            heightMetres = Checks.within("heightMetres", value, 0.1, 20);
            return this;
        }

        /** Sets the radius, from 0.05 to 10; 0.3 by default. */
        public Builder radiusMetres(double value) {
            radiusMetres = Checks.within("radiusMetres", value, 0.05, 10);
            return this;
        }

        /** Sets the highest step that it walks up, held to 0.9 of its height; 0.5 by default. */
        public Builder stepMetres(double value) {
            stepMetres = Checks.within("stepMetres", value, 0, 20);
            return this;
        }

        /** Sets the steepest slope that it walks up, from 0 to 1.5; 55° by default. */
        public Builder maxSlopeRadians(double value) {
            maxSlopeRadians = Checks.within("maxSlopeRadians", value, 0, 1.5);
            return this;
        }

        /** Sets how hard it pushes a body that it walks into, up to 1e9; 600 by default. */
        public Builder pushNewtons(double value) {
            pushNewtons = Checks.within("pushNewtons", value, 0, 1e9);
            return this;
        }

        /** Returns a new character. */
        public CharacterController build() {
            Checks.within("heightMetres, for this radius,", heightMetres, 2 * radiusMetres, 20);
            double step = Math.min(stepMetres, 0.9 * heightMetres);
            return new CharacterController(
                    new CharacterBody(
                            new CharacterBody.Settings(
                                    heightMetres,
                                    radiusMetres,
                                    step,
                                    maxSlopeRadians,
                                    pushNewtons)));
        }
    }
}
