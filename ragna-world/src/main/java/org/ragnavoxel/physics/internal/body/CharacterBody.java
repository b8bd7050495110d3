package org.ragnavoxel.physics.internal.body;

import java.util.Objects;
import java.util.function.LongFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.physx.CapsuleController;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.PlacedShape;

/** The state of a character, and the rules by which it moves. */
public final class CharacterBody extends SimulationMember {
    public static final double MAX_SPEED = 100;

    /** Its measures, in metres, radians and newtons. */
    public record Settings(
            double height, double radius, double step, double maxSlope, double push) {}

    // How quickly it takes up the wished velocity, in metres a second squared.
    private static final double GRIP_ON_GROUND = 50;
    private static final double GRIP_IN_AIR = 8;
    private static final double GRIP_IN_WATER = 20;

    // As shares of its height.
    private static final double CHEST = 0.6;
    private static final double NECK = 0.75;

    private static final double FLOAT_SPEED = 0.8;
    private static final double SLIP_SPEED = 2.5;

    /** After slipping nowhere for this many steps it is wedged, stands, and can jump out. */
    private static final int STEPS_WEDGED = 15;

    public final Settings settings;
    public final Vector3d wish = new Vector3d();
    @Nullable CapsuleController controller;
    public boolean onGround;
    public boolean swimming;

    private final Vector3d feet = pose.position;
    private final CharacterMove move;
    private final Vector3d change = new Vector3d();

    private final Vector3d away = new Vector3d();
    private boolean headIsOut;
    private boolean slipping;
    private boolean leaping;
    private double jumpMetres = -1;

    private int stuckSteps;
    private Runnable forget = () -> {};

    public CharacterBody(Settings settings) {
        this.settings = settings;
        move = new CharacterMove(settings, feet);
    }

    @Override
    String kind() {
        return "CharacterController";
    }

    public boolean jump(double metres) {
        boolean can = onGround || (swimming && headIsOut);
        if (can) {
            jumpMetres = metres;
            onGround = false;
        }
        return can;
    }

    public void launch(Vector3dc value) {
        velocity.set(value);
        onGround &= value.y() <= 0;
    }

    @Override
    int defaultLayer() {
        return Filter.CHARACTER_LAYER;
    }

    @Override
    public PlacedShape placedShape() {
        return PlacedShape.at(
                new CollisionShape.Capsule(settings.radius, settings.height / 2 - settings.radius),
                feet.add(0, settings.height / 2, 0, new Vector3d()));
    }

    @Override
    void leaveScene() {
        if (controller != null) {
            forget.run();
            controller.close();
            controller = null;
        }
    }

    public void measure() {
        feet.sub(settings.radius, settings.step, settings.radius, min);
        feet.add(settings.radius, settings.height + settings.step, settings.radius, max);
    }

    void step(Simulation simulation, StepParameters step) {
        if (controller == null) {
            controller =
                    new CapsuleController(
                            Objects.requireNonNull(scene), settings.radius, settings.height);
            long id = controller.id();
            simulation.register(id, this);
            forget = () -> simulation.unregister(id);
            teleported = true;
        }
        step(controller, simulation.terrain, step.gravity(), step.seconds(), simulation::memberOf);
    }

    private void step(
            CapsuleController capsule,
            @Nullable AttachedTerrain terrain,
            double gravity,
            double seconds,
            LongFunction<@Nullable SimulationMember> members) {
        waiting = terrain != null && !standsOn(terrain.ground, seconds);
        if (teleported) {
            teleported = false;
            capsule.teleportTo(feet);
        }
        if (waiting) {
            return;
        }
        swimming =
                terrain != null
                        && terrain.isLiquid(feet.x, feet.y + CHEST * settings.height, feet.z);
        headIsOut =
                terrain == null
                        || !swimming
                        || !terrain.isLiquid(feet.x, feet.y + settings.height, feet.z);
        boolean deep =
                terrain != null
                        && swimming
                        && terrain.isLiquid(feet.x, feet.y + NECK * settings.height, feet.z);
        accelerate(gravity, deep, seconds);
        boolean walking = onGround && !swimming && velocity.y <= 0;
        move.begin(capsule, velocity.mul(seconds, change), walking || swimming);
        if (capsule.hitAbove()) {
            velocity.y = Math.min(velocity.y, 0);
        }
        push(capsule, seconds, members);
        land(move.end(capsule, walking) && velocity.y <= 0, terrain);
        measure();
    }

    private boolean standsOn(GroundColliders ground, double seconds) {
        measure();
        if (!holdGround(ground, velocity, seconds)) {
            return false;
        }
        double cell = ground.cellMetres();
        if (!ground.isHard(feet.x, feet.y + settings.radius / 3, feet.z)
                && !ground.isHard(feet.x, feet.y + settings.height / 2, feet.z)) {
            return true;
        }
        feet.y = Math.floor(feet.y / cell) * cell;
        for (double up = cell / 2; up < settings.height; up += cell) {
            if (ground.isHard(feet.x, feet.y + up, feet.z)) {
                feet.y += up + cell / 2;
                up = -cell / 2;
            }
        }
        velocity.y = 0;
        teleported = true;
        measure();
        // It goes on in the next step, once the tiles up there have been checked too.
        return false;
    }

    private void accelerate(double gravity, boolean deep, double seconds) {
        if (jumpMetres >= 0) {
            velocity.y = Math.sqrt(2 * Math.max(gravity, 0) * jumpMetres) + gravity * seconds / 2;
            jumpMetres = -1;
            leaping = true;
        }
        leaping &= velocity.y > 0;
        boolean afloat = swimming && !leaping;
        double rise = deep ? (wish.y == 0 ? FLOAT_SPEED : wish.y) : Math.min(wish.y, 0);
        change.set(wish.x, afloat ? rise : velocity.y, wish.z).sub(velocity);
        double most = seconds * (afloat ? GRIP_IN_WATER : onGround ? GRIP_ON_GROUND : GRIP_IN_AIR);
        velocity.add(change.length() > most ? change.normalize(most) : change);
        if (!afloat) {
            velocity.y = Math.clamp(velocity.y - gravity * seconds, -MAX_SPEED, MAX_SPEED);
        }
        Vector3d floor = move.floor;
        if (slipping && floor.y > -0.99) {
            away.set(floor.x, 0, floor.z).normalize();
            velocity.fma(Math.max(0, SLIP_SPEED - velocity.dot(away)), away);
        }
    }

    /** Decides whether it stands on what it has come down on, or slips off. */
    private void land(boolean supported, @Nullable AttachedTerrain terrain) {
        boolean steep = supported && !onGround && !swimming && move.isOnCliff(terrain);
        stuckSteps = steep && move.rise() > -1e-3 ? stuckSteps + 1 : 0;
        slipping = steep && stuckSteps < STEPS_WEDGED;
        onGround = supported && !slipping;
        if (supported) {
            velocity.y = onGround ? 0 : Math.max(velocity.y, -3 * SLIP_SPEED);
        }
    }

    private void push(
            CapsuleController capsule,
            double seconds,
            LongFunction<@Nullable SimulationMember> members) {
        Body pushed = null;
        for (CapsuleController.Bump bump : capsule.bumps) {
            Vector3d normal = bump.normal();
            if (normal.y < 0.8
                    && members.apply(bump.actor()) instanceof Body body
                    && body != pushed) {
                pushed = body;
                var along = new Vector3d(-normal.x, 0, -normal.z);
                double closing = along.dot(velocity) - along.dot(body.velocity);
                if (closing > 0) {
                    body.push(
                            along.mul(Math.min(settings.push * seconds, closing * body.mass())),
                            null);
                }
            }
        }
    }
}
