package org.ragnavoxel.physics;

import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.CharacterBody;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.CharacterSettings;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that makes its entity walk, jump, crouch, climb and swim, as an upright capsule
 * that rides, pushes and is pushed by bodies. The position of its {@link Transform} is that of the
 * feet, and setting it teleports them; the rotation is left to the game.
 *
 * <p>It belongs to a thread, is saved and closes as a {@link RigidBody} does.
 */
public final class CharacterController {
    /** The saved form. */
    record Data(
            double heightMetres,
            double crouchHeightMetres,
            double radiusMetres,
            double stepMetres,
            double maxSlopeRadians,
            double pushNewtons,
            double massKg,
            CharacterState state,
            CharacterInput input) {}

    private static final double MOST_LAG_METRES = 3;

    final CharacterBody character;
    final EntityLink link = new EntityLink();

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
     * Sets the velocity that it strives for from now on, at most 100 m/s, over whatever it stands
     * on. Y counts only on a ladder and while it swims, where at 0 it floats up until its head is
     * out.
     */
    public CharacterController move(Vector3dc metresPerSecond) {
        usable().intent.move.set(speed(metresPerSecond));
        return this;
    }

    /**
     * Jumps, if it stands on something, holds a ladder or swims at the surface, and returns whether
     * it does.
     *
     * @param metres how high its feet will get, from 0 to 100
     */
    public boolean jump(double metres) {
        requireUsable();
        Checks.within("A jump's height", metres, 0, 100);
        boolean can = character.motion().canJump() && character.intent.jumpMetres == 0;
        character.intent.jumpMetres = can ? metres : character.intent.jumpMetres;
        return can;
    }

    /** Sets whether it crouches from now on. It stands up again only where it has room. */
    public CharacterController crouch(boolean wanted) {
        usable().intent.crouch = wanted;
        return this;
    }

    /**
     * Sets whether it flies from now on: it has no weight, follows the Y of its move, and still
     * collides.
     */
    public CharacterController fly(boolean wanted) {
        usable().intent.fly = wanted;
        return this;
    }

    /**
     * Returns the way of its last step over that step's time, in metres a second, as a new vector.
     * Against a wall that is zero, and on a platform it includes the platform's.
     */
    public Vector3d velocity() {
        return new Vector3d(usable().velocity);
    }

    /** Sets its velocity at once, as a blow does; at most 100 m/s. */
    public CharacterController setVelocity(Vector3dc metresPerSecond) {
        usable().launch(speed(metresPerSecond));
        return this;
    }

    /** Adds an impulse in newton seconds, which its mass turns into velocity, up to 100 m/s. */
    public CharacterController applyImpulse(Vector3dc impulse) {
        usable().push(Checks.finite("An impulse", impulse));
        return this;
    }

    /** Returns what it has been told to do in the next step. */
    public CharacterInput input() {
        return CharacterInput.of(usable().intent);
    }

    /** Does what {@link #move}, {@link #jump}, {@link #crouch} and {@link #fly} do, in one call. */
    public CharacterController setInput(CharacterInput input) {
        requireUsable();
        input.writeTo(character.intent);
        return this;
    }

    /** Returns all that its next step starts from. */
    public CharacterState state() {
        return new CharacterState(link.current(usable()).motion());
    }

    /** Puts it into a state at once. Its {@link Transform} follows in the next step. */
    public CharacterController setState(CharacterState state) {
        requireUsable();
        Motion motion = state.toMotion();
        Checks.inWorld("A character's place", motion.feet);
        link.current(character).restore(motion);
        return this;
    }

    /**
     * Does what {@link #setState} does, but its {@link Transform} makes up the difference over
     * about a tenth of a second, unless that is over 3 m. It is for a client whose prediction was
     * wrong.
     */
    public CharacterController correct(CharacterState state) {
        Vector3d shown = link.current(usable()).pose.position.add(character.lag, new Vector3d());
        setState(state);
        if (shown.sub(character.pose.position).length() > MOST_LAG_METRES) {
            shown.zero();
        }
        character.lag.set(shown);
        return this;
    }

    /**
     * Has it take exactly these steps in the physics' next step, and none in later ones until the
     * next call or {@link #stopPacing}. That lets a server repeat a client's steps, whatever their
     * length. They replace any that are left.
     *
     * @param seconds the length of each, from 0.0001 to 0.25
     */
    public CharacterController pace(List<CharacterInput> steps, double seconds) {
        requireUsable();
        character.pacedSeconds = Checks.within("A step's seconds", seconds, 1e-4, 0.25);
        character.paced.clear();
        steps.forEach(step -> character.paced.add(step.writeTo(new Intent())));
        return this;
    }

    /**
     * Returns how many of the steps of {@link #pace} it has yet to take, as when it waits for
     * ground.
     */
    public int stepsLeft() {
        return usable().paced.size();
    }

    /** Has it take one step in each of the physics' again. */
    public CharacterController stopPacing() {
        usable().pacedSeconds = 0;
        character.paced.clear();
        return this;
    }

    /**
     * Returns the state that one step leads to from another, and changes nothing. It meets the
     * ground, bodies and other characters as they are now. So while those keep still, and none
     * strikes it, the result is the very state that the physics' own step gives.
     *
     * <p>Where the ground is not ready, as before its first step or far from where it is, it waits
     * as in a step: the result is the given state.
     *
     * @param seconds from 0.0001 to 0.25
     */
    public CharacterState predict(CharacterState from, CharacterInput input, double seconds) {
        requireUsable();
        Checks.within("A step's seconds", seconds, 1e-4, 0.25);
        link.catchUpAll();
        Motion next = character.predict(from.toMotion(), input.writeTo(new Intent()), seconds);
        return next == null ? from : new CharacterState(next);
    }

    /** Returns its height now, from the feet to the top of the head. */
    public double heightMetres() {
        return usable().height();
    }

    /** Returns the radius of its capsule. */
    public double radiusMetres() {
        return usable().settings.radius();
    }

    /** Returns the highest step that it walks up. */
    public double stepMetres() {
        return usable().settings.step();
    }

    /** Returns the steepest slope that it walks up. */
    public double maxSlopeRadians() {
        return usable().settings.maxSlope();
    }

    /** Returns its mass. */
    public double massKg() {
        return usable().settings.mass();
    }

    /** Returns whether it stands on the ground or on a body, and is not about to jump. */
    public boolean isOnGround() {
        return usable().motion().onGround && character.intent.jumpMetres == 0;
    }

    /** Returns the body that it stands on, or the ladder that it holds. */
    public Optional<Entity> platform() {
        return new CharacterState(usable().motion()).platform();
    }

    /** Returns whether a liquid reaches its chest. */
    public boolean isSwimming() {
        return usable().motion().swimming;
    }

    /** Returns whether it holds a {@link Ladder}. */
    public boolean isClimbing() {
        return usable().motion().climbing;
    }

    /** Returns whether it crouches, because it is told to or has no room to stand up. */
    public boolean isCrouching() {
        return usable().motion().crouching;
    }

    /**
     * Returns whether it stands still, on its platform if it has one, until the ground near it is
     * ready.
     */
    public boolean isWaiting() {
        return usable().waiting;
    }

    /** Returns whether it has left its entity, or the physics has closed. */
    public boolean isClosed() {
        character.requireThread();
        return character.closed;
    }

    Data toData() {
        CharacterSettings settings = character.settings;
        return new Data(
                settings.height(),
                settings.crouchHeight(),
                settings.radius(),
                settings.step(),
                settings.maxSlope(),
                settings.push(),
                settings.mass(),
                new CharacterState(character.motion()),
                CharacterInput.of(character.intent));
    }

    static CharacterController fromData(Data data) {
        CharacterController controller =
                builder()
                        .heightMetres(data.heightMetres)
                        .crouchHeightMetres(data.crouchHeightMetres)
                        .radiusMetres(data.radiusMetres)
                        .stepMetres(data.stepMetres)
                        .maxSlopeRadians(data.maxSlopeRadians)
                        .pushNewtons(data.pushNewtons)
                        .massKg(data.massKg)
                        .build();
        controller.character.setMotion(data.state.toMotion());
        return controller.setInput(data.input);
    }

    private CharacterBody usable() {
        requireUsable();
        return character;
    }

    private void requireUsable() {
        character.requireUsable();
    }

    private static Vector3dc speed(Vector3dc velocity) {
        Checks.within("A character's speed", velocity.length(), 0, CharacterMotor.MAX_SPEED);
        return velocity;
    }

    /** The settings of a character. One builder can make many, on one thread at a time. */
    public static final class Builder {
        private double heightMetres = 1.8;
        private double crouchHeightMetres = Double.NaN;
        private double radiusMetres = 0.3;
        private double stepMetres = 0.5;
        private double maxSlopeRadians = Math.toRadians(55);
        private double pushNewtons = 600;
        private double massKg = 80;

        private Builder() {}

        /** Sets the height, from 0.1 to 20 and at least twice the radius; 1.8 by default. */
        public Builder heightMetres(double value) {
            heightMetres = Checks.within("heightMetres", value, 0.1, 20);
            return this;
        }

        /**
         * Sets the height when crouching, at least twice the radius; 0.6 of the height by default.
         */
        public Builder crouchHeightMetres(double value) {
            crouchHeightMetres = Checks.within("crouchHeightMetres", value, 0.1, 20);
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

        /** Sets the mass, from 0.001 to 1e6; 80 by default. */
        public Builder massKg(double value) {
            massKg = Checks.within("massKg", value, 1e-3, 1e6);
            return this;
        }

        /** Returns a new character. */
        public CharacterController build() {
            Checks.within("heightMetres, for this radius,", heightMetres, 2 * radiusMetres, 20);
            double crouched =
                    Double.isNaN(crouchHeightMetres)
                            ? Math.max(0.6 * heightMetres, 2 * radiusMetres)
                            : Checks.within(
                                    "crouchHeightMetres, for this size,",
                                    crouchHeightMetres,
                                    2 * radiusMetres,
                                    heightMetres);
            double step = Math.min(stepMetres, 0.9 * heightMetres);
            return new CharacterController(
                    new CharacterBody(
                            new CharacterSettings(
                                    heightMetres,
                                    crouched,
                                    radiusMetres,
                                    step,
                                    maxSlopeRadians,
                                    pushNewtons,
                                    massKg)));
        }
    }
}
