package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.CharacterSettings;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.physics.internal.character.PlacedLadder;
import org.ragnavoxel.physics.internal.character.Standstill;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.PlacedShape;

/**
 * A character as a member of the simulation. A {@link CharacterStepper} moves it; PhysX has nothing
 * of it.
 */
public final class CharacterBody extends SimulationMember {
    public final CharacterSettings settings;
    public final Intent intent = new Intent();
    public final Standstill standstill = new Standstill();

    /** Where its entity's transform was last known to be. Any other place is a teleport. */
    public final Vector3d written = new Vector3d();

    /** How far its transform is from its feet, since a correction. */
    public final Vector3d lag = new Vector3d();

    /** The steps that it takes in place of the next one, if their length is above 0. */
    public final List<Intent> paced = new ArrayList<>(0);

    public double pacedSeconds;

    /** Whether only its transform moves it. */
    public boolean remote;

    private final Motion motion = new Motion();
    private final CollisionShape standing;
    private final CollisionShape crouched;

    // Kept by CharacterStepper.
    @Nullable CharacterStepper stepper;
    @Nullable Body platform;
    final List<SimulationMember> near = new ArrayList<>(0);
    final List<PlacedLadder> ladders = new ArrayList<>(0);
    final List<CharacterPushes.Meeting> meetings = new ArrayList<>(0);

    /** Whether the tiles for its next step are built. */
    boolean hasGround;

    /** Whether its step has found no room for it. */
    boolean buried;

    /** How much more ground it holds, since its last step has lacked some. */
    double extraMetres;

    /** Whether it has been moved far out of the ground, and has not found room since. */
    boolean dugOut;

    // Kept by CharacterPushes.
    double loadNewtons;

    /** The share of the bodies' step that its own lasts. */
    double stepShare = 1;

    Map<Body, Double> closingSpeeds = Map.of();

    public CharacterBody(CharacterSettings settings) {
        this.settings = settings;
        standing = capsule(settings.height());
        crouched = capsule(settings.crouchHeight());
        reachMetres = Math.max(settings.radius(), settings.step() - 0.2);
        measure();
    }

    /** Returns its motion, which only {@link #setMotion} and the like may change. */
    public Motion motion() {
        return motion;
    }

    public void setMotion(Motion next) {
        pose.position.set(motion.set(next).feet);
        velocity.set(motion.velocity);
        measure();
    }

    /** Takes a motion that the game has kept, which may be far from here. */
    public void restore(Motion kept) {
        teleport(kept.feet.x, kept.feet.y, kept.feet.z, stepper == null ? null : stepper.terrain());
        setMotion(kept);
    }

    /** Puts it where the game wants it, off whatever it stood on. */
    public void place(Vector3dc feet) {
        motion.feet.set(feet);
        motion.carried.zero();
        lag.zero();
        motion.letGo();
        dugOut = false;
        setMotion(motion);
    }

    public void launch(Vector3dc value) {
        motion.launch(value);
        velocity.set(value);
    }

    /** Applies an impulse, up to the greatest speed. */
    public void push(Vector3dc impulse) {
        Vector3d next = motion.momentum.fma(1 / settings.mass(), impulse, new Vector3d());
        launch(next.mul(Math.min(1, CharacterMotor.MAX_SPEED / next.length())));
    }

    /** Returns the motion a step after another, or null if it is not simulated yet. */
    public @Nullable Motion predict(Motion from, Intent by, double seconds) {
        return stepper == null ? null : stepper.predict(this, from, by, seconds);
    }

    public double height() {
        return settings.height(motion.crouching);
    }

    @Override
    String kind() {
        return "CharacterController";
    }

    @Override
    int defaultLayer() {
        return Filter.CHARACTER_LAYER;
    }

    @Override
    public PlacedShape placedShape() {
        return shapeAt(pose.position);
    }

    boolean meets(SimulationMember member) {
        return !member.equals(this) && filter.meets(member.filter);
    }

    PlacedShape shapeAt(Vector3dc feet) {
        return PlacedShape.at(
                motion.crouching ? crouched : standing,
                feet.add(0, height() / 2, 0, new Vector3d()));
    }

    @Override
    double inverseMassAt(Vector3dc point, Vector3dc normal) {
        return 1 / settings.mass();
    }

    private void measure() {
        pose.position.sub(settings.radius(), 0, settings.radius(), min);
        pose.position.add(settings.radius(), height(), settings.radius(), max);
        boundsChanged();
    }

    private CollisionShape capsule(double height) {
        return new CollisionShape.Capsule(settings.radius(), height / 2 - settings.radius());
    }
}
