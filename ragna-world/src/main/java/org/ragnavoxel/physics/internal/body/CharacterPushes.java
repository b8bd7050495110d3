package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.character.CharacterMotor;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.physics.internal.character.Neighbour;
import org.ragnavoxel.physics.internal.character.Touch;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.physx.Filter;

/**
 * The impulses between a character and the bodies near it. A body gets only velocities and forces
 * from a character, so PhysX keeps it out of walls as it does anything else.
 */
final class CharacterPushes {
    private static final double TOUCHING_METRES = 0.02;

    /** Slower meetings, in metres a second, do not bounce. */
    private static final double LEAST_BOUNCE_SPEED = 1;

    /**
     * It pushes a body only so much faster than it has been going itself, in metres a second, or
     * else a crate would rattle against a wall.
     */
    private static final double MOST_GAIN = 0.8;

    private static final double MOST_ACCELERATION = 15;

    /** One that is this much faster than it wants to be, in metres a second, has been thrown. */
    private static final double THROWN_SPEED = 3;

    /** A blow that lifts it by less, in metres a second, leaves it standing. */
    private static final double LEAST_LIFT = 0.5;

    /** A contact that has yet to be told. */
    record Meeting(Body body, Impact impact) {}

    private record Near(Body body, Neighbour neighbour) {}

    private record Bystander(CharacterBody character, Neighbour neighbour) {}

    private final CharacterMotor motor;
    private final Simulation simulation;
    private final List<Near> near = new ArrayList<>();
    private final List<Bystander> bystanders = new ArrayList<>();
    private final Touch touch = new Touch();
    private final Touch wall = new Touch();

    /** The velocity of the character's platform in the step before. */
    private final Vector3d carriedBefore = new Vector3d();

    CharacterPushes(CharacterMotor motor, Simulation simulation) {
        this.motor = motor;
        this.simulation = simulation;
    }

    void clear() {
        near.clear();
        bystanders.clear();
    }

    void add(Body body, Neighbour neighbour) {
        near.add(new Near(body, neighbour));
    }

    void add(CharacterBody character, Neighbour neighbour) {
        bystanders.add(new Bystander(character, neighbour));
    }

    /** Exchanges momentum with the bodies that are about to strike the character, or it them. */
    void before(CharacterBody character, Motion motion, StepParameters step) {
        carriedBefore.set(motion.carried);
        Map<Body, Double> known = character.closingSpeeds;
        character.closingSpeeds = Map.of();
        for (Near each : near) {
            if (each.neighbour.kind != Neighbour.Kind.DRIVEN
                    && !each.body.kinematic
                    && !each.neighbour.entity.equals(motion.platform)
                    && meets(each, motion, step)) {
                collide(character, motion, each.body, known.getOrDefault(each.body, 0.0), step);
            }
        }
        if (motion.momentum.distance(motion.carried)
                > character.intent.move.length() + THROWN_SPEED) {
            for (Bystander each : bystanders) {
                bowlOver(character, motion, each, step);
            }
        }
    }

    /** Pushes what it has walked into, and weighs on what it stands on. */
    void after(CharacterBody character, Motion motion, StepParameters step) {
        Body stoodOn = character.platform;
        character.platform = null;
        for (Near each : near) {
            if (motion.onGround && each.neighbour.entity.equals(motion.platform)) {
                character.platform = each.body;
                resistSqueeze(motion, each);
                weigh(character, motion, each.body, each.body.equals(stoodOn), step);
                continue;
            }
            for (Touch bump : motor.bumps()) {
                if (each.neighbour.equals(bump.owner)) {
                    shove(character, motion, each.body, bump, step);
                    break;
                }
            }
        }
        if (stoodOn != null
                && !stoodOn.equals(character.platform)
                && !stoodOn.closed
                && !stoodOn.kinematic) {
            stoodOn.keepAwake();
        }
    }

    /** Stops a platform that has carried it against the terrain, and would go on through it. */
    private void resistSqueeze(Motion motion, Near platform) {
        Body body = platform.body;
        platform.neighbour.forgetSlack();
        if (body.isMoving() && motor.isNear(platform.neighbour, -TOUCHING_METRES, touch)) {
            double closing =
                    body.nextVelocityAt(touch.point).sub(motion.velocity).dot(touch.normal);
            double inverseMass = body.inverseMassAt(touch.point, touch.normal);
            if (closing > 0 && inverseMass > 0) {
                body.push(touch.normal.mul(-closing / inverseMass, new Vector3d()), touch.point);
            }
        }
    }

    /** Returns whether they touch within the step, with where and the gap until then. */
    private boolean meets(Near each, Motion motion, StepParameters step) {
        Body body = each.body;
        double speed =
                body.nextVelocity().distance(motion.momentum)
                        + body.nextSpin().length() * body.radius();
        if (!motor.isNear(each.neighbour, TOUCHING_METRES + speed * step.seconds(), touch)) {
            return false;
        }
        if (touch.gap <= TOUCHING_METRES) {
            return true;
        }
        Vector3d from = new Vector3d(touch.point);
        Vector3d way =
                motion.momentum.sub(body.nextVelocityAt(from), new Vector3d()).mul(step.seconds());
        double share = motor.shareUntil(each.neighbour, way, touch);
        touch.gap = -share * way.dot(touch.normal);
        return share < 1 && !isScreened(touch.point, way.mul(-share));
    }

    private boolean isScreened(Vector3dc from, Vector3dc way) {
        AttachedTerrain terrain = simulation.terrain;
        int probes = terrain == null ? 0 : (int) (128 * way.length());
        for (int i = 4; terrain != null && i < probes; i++) {
            Vector3d at = from.fma((double) i / probes, way, new Vector3d());
            if (terrain.ground.tiles.isHard(at.x, at.y, at.z)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Takes away the speed with which they would overlap. So a fast body is slowed to arrive at the
     * character, and is stopped in the step after, for which its first speed is noted.
     */
    private void collide(
            CharacterBody character,
            Motion motion,
            Body body,
            double firstSpeed,
            StepParameters step) {
        Vector3dc normal = touch.normal;
        // A small body would spin about one corner, and pass through before the next is met.
        Vector3dc point =
                body.radius() < character.height() / 2 ? body.centreOfMass() : touch.point;
        double own = motion.momentum.dot(normal);
        // Its legs push only as hard as they can, which is done after its step.
        own = motion.onGround ? Math.max(own, motion.carried.dot(normal)) : own;
        double closing = body.nextVelocityAt(point).dot(normal) - own;
        double speed = Math.max(closing, firstSpeed);
        double excess = closing - Math.max(touch.gap, 0) / step.seconds();
        excess += Math.clamp(10 * (-touch.gap - TOUCHING_METRES), 0, 1);
        if (motion.onGround && body.isMoving()) {
            excess += Math.max(0, -normal.y()) * step.gravity() * step.seconds();
        }
        if (excess < 0.01) {
            return;
        }
        if (touch.gap > TOUCHING_METRES) {
            character.closingSpeeds = new HashMap<>(character.closingSpeeds);
            character.closingSpeeds.put(body, speed);
        } else if (speed > LEAST_BOUNCE_SPEED && normal.y() < 0.7) {
            excess += body.settings.bounce() * speed;
        }
        Vector3d give = wayToGive(motion, excess * step.seconds()).div(character.settings.mass());
        double inverseMass = give.dot(normal) + body.inverseMassAt(point, normal);
        if (inverseMass <= 0) {
            return;
        }
        double impulse = excess / inverseMass;
        body.push(normal.mul(-impulse, new Vector3d()), point);
        give.mul(impulse);
        give.y = motion.onGround && give.y < LEAST_LIFT ? 0 : give.y;
        motion.launch(give.add(motion.momentum));
        report(character, body, touch, speed, speed / inverseMass);
    }

    /** Shares its level momentum with another character that it has been thrown at. */
    private void bowlOver(
            CharacterBody character, Motion motion, Bystander other, StepParameters step) {
        if (motor.shareUntil(
                        other.neighbour, motion.momentum.mul(step.seconds(), new Vector3d()), touch)
                < 1) {
            var normal = new Vector3d(touch.normal.x, 0, touch.normal.z);
            double closing =
                    other.character.motion().momentum.dot(normal) - motion.momentum.dot(normal);
            double mass = character.settings.mass();
            double impulse =
                    Math.max(0, closing) / (1 / mass + 1 / other.character.settings.mass());
            motion.momentum.fma(impulse / mass, normal);
            other.character.push(normal.mul(-impulse));
        }
    }

    /** Returns the part of the touch's normal along which the terrain lets the character go. */
    private Vector3d wayToGive(Motion motion, double metres) {
        var way = new Vector3d(touch.normal);
        for (int round = 0; round < 3; round++) {
            way.y = motion.onGround ? Math.max(0, way.y) : way.y;
            if (motor.shareUntil(null, way.mul(metres, new Vector3d()), wall) == 1) {
                return way;
            }
            way.fma(-way.dot(wall.normal), wall.normal);
        }
        return way.zero();
    }

    private void shove(
            CharacterBody character, Motion motion, Body body, Touch bump, StepParameters step) {
        Vector3d wanted = character.intent.move.add(motion.carried, new Vector3d());
        double gain = Math.max(MOST_GAIN, MOST_ACCELERATION * step.seconds());
        double speed =
                Math.min(
                        -wanted.dot(bump.normal),
                        gain - character.motion().velocity.dot(bump.normal));
        double closing = speed + body.nextVelocity().dot(bump.normal);
        double impulse =
                Math.clamp(closing * body.mass(), 0, character.settings.push() * step.seconds());
        if (impulse > 0 && (body.isMoving() || body.asleep)) {
            body.push(bump.normal.mul(-impulse, new Vector3d()), null);
        }
        report(
                character,
                body,
                bump,
                Math.max(
                        0,
                        body.velocityAt(bump.point)
                                .sub(character.motion().momentum)
                                .dot(bump.normal)),
                impulse);
    }

    /** Its load follows what the body does under it, and is nothing while that falls freely. */
    private void weigh(
            CharacterBody character,
            Motion motion,
            Body body,
            boolean asBefore,
            StepParameters step) {
        touch.point.set(motion.feet);
        touch.normal.set(0, 1, 0);
        double mass = character.settings.mass();
        double landing =
                asBefore ? 0 : Math.max(0, motion.carried.y - character.motion().momentum.y);
        report(character, body, touch, landing, landing * mass);
        if (body.kinematic) {
            return;
        }
        double lift = asBefore ? (motion.carried.y - carriedBefore.y) / step.seconds() : 0;
        double inverseMass = body.inverseMassAt(motion.feet, touch.normal);
        double share = 1 / (1 + mass * inverseMass);
        double load = asBefore ? character.loadNewtons : 0;
        load += share * (mass * (step.gravity() + lift) - load);
        double most =
                Math.min(2 * mass * step.gravity(), mostLoad(body, motion.feet, inverseMass, step));
        character.loadNewtons = Math.clamp(load, 0, most);
        body.addForce(
                new Vector3d(0, -character.loadNewtons * character.stepShare, 0), motion.feet);
        // A force wakes nothing, and under a house one person makes no difference.
        if (share < 0.99
                && (!asBefore || motion.anchor.distance(character.motion().anchor) > 1e-3)) {
            body.keepAwake();
        }
    }

    /** Returns the force past which a body's far end would bounce off the ground in every step. */
    private static double mostLoad(
            Body body, Vector3dc point, double inverseMass, StepParameters step) {
        Vector3d arm = point.sub(body.centreOfMass(), new Vector3d()).mul(1, 0, 1);
        double turning =
                Math.max(0, inverseMass - 1 / body.mass()) * body.radius() / (arm.length() + 1e-9);
        double acceleration = 0.9 * LEAST_BOUNCE_SPEED / step.seconds() - step.gravity();
        return Math.max(acceleration, 2 * step.gravity()) / (1 / body.mass() + turning);
    }

    private void report(
            CharacterBody character, Body body, Touch at, double speed, double impulse) {
        if (character.filter.reports() != Filter.Reports.NONE
                && body.entity != null
                && character.entity != null) {
            character.meetings.add(
                    new Meeting(
                            body,
                            new Impact(
                                    body.entity,
                                    character.entity,
                                    new Vector3d(at.point),
                                    at.normal.negate(new Vector3d()),
                                    speed,
                                    impulse)));
        }
    }
}
