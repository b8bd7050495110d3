package org.ragnavoxel.destruction.internal;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.CharacterBody;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationMember;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/** How a blast pushes bodies, and how a tall piece starts to topple. */
public final class BlastImpulse {
    /** A body of up to this many kilograms gets a blast's whole speed. */
    private static final double LIGHT_KG = 150;

    private static final double TOPPLE_RADIANS_A_SECOND = 0.2;

    private BlastImpulse() {}

    public static void pushAll(Simulation simulation, Explosion blast) {
        simulation.bodies.forEach(body -> push(body, blast, new Vector3d()));
        for (CharacterBody character : simulation.characters) {
            double mass = character.settings.mass();
            double speed = speedFor(character, mass, blast);
            if (speed > 0) {
                Vector3d way =
                        character.min.lerp(character.max, 0.5, new Vector3d()).sub(blast.centre());
                character.push(impulse(way, new Vector3d(), speed * mass));
            }
        }
    }

    /**
     * Pushes a body away from a blast and a little upwards, and to one side if that is not zero.
     */
    static void push(Body body, Explosion blast, Vector3dc side) {
        double speed = speedFor(body, body.mass(), blast);
        if (!(speed > 0) || body.kinematic) {
            return;
        }
        Vector3d way = body.centreOfMass().sub(blast.centre());
        int luck = Double.hashCode(way.x + 3 * way.y + 7 * way.z);
        speed *= 0.85 + 0.3 * signed(luck, 0);
        body.push(impulse(way, side, speed * body.mass()), null);
        var spin = new Vector3d(signed(luck, 1), signed(luck, 2), signed(luck, 3));
        body.setSpin(spin.mul(0.4 * speed / body.radius()).add(body.nextSpin()));
    }

    /** Returns the side on which a blast's shards have room: away from where most of them lie. */
    static Vector3d openSide(Explosion blast, List<Piece> pieces) {
        var side = new Vector3d();
        int count = 0;
        for (Piece piece : pieces) {
            Vector3d offset = blast.centre().sub(piece.pose.position, new Vector3d());
            if (offset.length() < blast.reach() && offset.length() > 0) {
                side.add(offset.normalize());
                count++;
            }
        }
        side.mul(4.0 / Math.max(count, 1));
        return side.length() > 1.6 ? side.normalize(1.6) : side;
    }

    /** Leans a tall piece over its foot, since it might else drop onto its stump and stay there. */
    static void topple(Body body, VoxelShape shape) {
        var foot = new Vector3d();
        for (float[] hull : shape.hulls()) {
            for (int i = 0; i < hull.length; i += 3) {
                if (hull[i + 1] < foot.y) {
                    foot.set(hull[i], hull[i + 1], hull[i + 2]);
                }
            }
        }
        if (foot.y < -1 && foot.y < -0.8 * Math.min(shape.half().x(), shape.half().z())) {
            Vector3d spin =
                    new Vector3d(-foot.z, 0, foot.x + 1e-3).normalize(TOPPLE_RADIANS_A_SECOND);
            body.setSpin(spin);
            body.setVelocity(foot.cross(spin));
        }
    }

    /** Returns the speed that a blast gives something, which is not positive out of its reach. */
    private static double speedFor(SimulationMember member, double mass, Explosion blast) {
        Vector3dc centre = blast.centre();
        double gap = new Vector3d(centre).max(member.min).min(member.max).distance(centre);
        double share = Math.min(1, 1.5 - gap / (2 * (blast.radius() + blast.rim())));
        return blast.speed() * share * Math.min(1, Math.sqrt(LIGHT_KG / mass));
    }

    /** Turns the way from a blast's centre into an impulse. */
    private static Vector3d impulse(Vector3d way, Vector3dc side, double size) {
        way.div(Math.max(way.length(), 1e-3)).add(side).add(0, 0.4, 0);
        return way.mul(size / Math.max(way.length(), 0.5));
    }

    private static double signed(int luck, int which) {
        return 2 * Hash.unit(Hash.of(luck, which)) - 1;
    }
}
