package org.ragnavoxel.destruction.internal;

import java.util.List;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.internal.fracture.Strike;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.CharacterBody;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationMember;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Units;

/** How damage pushes bodies, and how a tall piece starts to topple. */
public final class DamageImpulse {
    /** A body of up to this many kilograms gets the whole speed of damage. */
    private static final double LIGHT_KG = 150;

    private static final double TOPPLE_RADIANS_A_SECOND = 0.2;

    private static final Vector3dc STILL = new Vector3d();

    private DamageImpulse() {}

    /** Returns how far from its shape some damage pushes. */
    static double rangeOf(Damage damage) {
        return 3 * widthOf(damage) - radiusOf(damage);
    }

    /** Returns whether some damage would push what lies in a box of metres, if it has no cover. */
    public static boolean reaches(Damage damage, Vector3dc min, Vector3dc max) {
        return shareFor(min, max, damage, STILL) > 0;
    }

    /**
     * Pushes every body and character that is in range, and not behind terrain or pieces that are
     * cover.
     */
    static void pushAll(Simulation simulation, Strike strike, List<Piece> near) {
        Damage damage = strike.damage();
        List<Piece> shields = near.stream().filter(piece -> mayShield(piece, damage)).toList();
        for (Body body : simulation.bodies) {
            if (speedFor(body, body.mass(), damage, STILL) > 0
                    && !isShielded(simulation, body, strike, shields)) {
                push(body, strike, STILL, STILL);
            }
        }
        for (CharacterBody character : simulation.characters) {
            double mass = character.settings.mass();
            double speed = speedFor(character, mass, damage, STILL);
            if (speed > 0 && !isShielded(simulation, character, strike, shields)) {
                Vector3d way =
                        character.min.lerp(character.max, 0.5, new Vector3d()).sub(damage.source());
                character.push(impulse(way, STILL, speed * mass));
            }
        }
    }

    /**
     * Pushes a body away from a source and a little upwards, and to one side if that is not zero.
     *
     * @param shift by which the damage has moved
     */
    static void push(Body body, Strike strike, Vector3dc shift, Vector3dc side) {
        Damage damage = strike.damage();
        double speed = speedFor(body, body.mass(), damage, shift);
        if (!(speed > 0) || body.kinematic) {
            return;
        }
        Vector3d way = body.centreOfMass().sub(damage.source()).sub(shift);
        int luck = Double.hashCode(way.x + 3 * way.y + 7 * way.z);
        speed *= 0.85 + 0.3 * signed(luck, 0);
        Strike.Collision impact = strike.impact();
        if (impact != null) {
            // What stood in the way goes along, and what only hung from that does not.
            double gap =
                    damage.shape().distanceTo(body.centreOfMass().sub(shift)) - damage.rimMetres();
            double share = Math.clamp(1 - gap / damage.shardMetres(), 0, 1);
            body.push(impact.drift().mul(share * body.mass(), new Vector3d()), null);
        }
        body.push(impulse(way, side, speed * body.mass()), null);
        var spin = new Vector3d(signed(luck, 1), signed(luck, 2), signed(luck, 3));
        body.setSpin(spin.mul(0.4 * speed / body.radius()).add(body.nextSpin()));
    }

    /** Returns the side on which shards have room: away from where most of them lie. */
    static Vector3d openSide(Strike strike, List<Piece> pieces) {
        Damage damage = strike.damage();
        double reach =
                damage.rimMetres() > 0
                        ? damage.rimMetres() + Math.max(damage.shardMetres(), 0.5)
                        : 0;
        var side = new Vector3d();
        int count = 0;
        for (Piece piece : strike.impact() == null ? pieces : List.<Piece>of()) {
            Vector3d offset = damage.shape().centre().sub(piece.pose.position, new Vector3d());
            if (damage.shape().distanceTo(piece.pose.position) < reach && offset.length() > 0) {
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

    /** Returns the speed that damage gives something, which is not positive out of its reach. */
    private static double speedFor(
            SimulationMember member, double mass, Damage damage, Vector3dc shift) {
        double share = shareFor(member.min, member.max, damage, shift);
        return damage.speed() * share * Math.min(1, Math.sqrt(LIGHT_KG / mass));
    }

    private static double shareFor(Vector3dc min, Vector3dc max, Damage damage, Vector3dc shift) {
        Vector3d nearest = damage.shape().centre().add(shift, new Vector3d());
        nearest.max(min).min(max).sub(shift);
        double gap = Math.max(0, damage.shape().distanceTo(nearest) + radiusOf(damage));
        return Math.min(1, 1.5 - gap / (2 * widthOf(damage)));
    }

    private static double radiusOf(Damage damage) {
        Vector3dc half = damage.shape().halfSize();
        return damage.shape().radiusMetres() + half.get(half.minComponent());
    }

    private static double widthOf(Damage damage) {
        return radiusOf(damage) + damage.rimMetres();
    }

    /** Returns whether both its middle and its top are behind cover. */
    private static boolean isShielded(
            Simulation simulation, SimulationMember member, Strike strike, List<Piece> shields) {
        Vector3d middle = member.min.lerp(member.max, 0.5, new Vector3d());
        return isHidden(simulation, member, strike, shields, middle)
                && isHidden(
                        simulation, member, strike, shields, middle.setComponent(1, member.max.y));
    }

    /** Cover is what withstands it, and past the rim any terrain that has a strength. */
    private static boolean isHidden(
            Simulation simulation,
            SimulationMember member,
            Strike strike,
            List<Piece> shields,
            Vector3dc point) {
        Damage damage = strike.damage();
        Vector3d way = point.sub(damage.source(), new Vector3d());
        var span = new Vector2d();
        boolean meets =
                Intersectiond.intersectRayAab(damage.source(), way, member.min, member.max, span);
        if (!meets || !(span.x > 0)) {
            return false;
        }
        Vector3d end = damage.source().fma(span.x, way, new Vector3d());
        // The strike's own cover reaches only as far as it breaks things.
        double toOther = Double.POSITIVE_INFINITY;
        double toOwn = end.distance(damage.source());
        for (Piece piece : shields) {
            double metres = metresToCover(piece, damage, end);
            if (member.equals(piece.body)) {
                // Its voxels may stand out of its collider, and are no cover for itself.
                toOwn = Math.min(toOwn, metres);
            } else if (metres > 0) {
                toOther = Math.min(toOther, metres);
            }
        }
        damage.source().fma(Math.max(0, toOwn - Units.cellMetres(0)) / way.length(), way, end);
        if (toOther < toOwn || (strike.cover() != null && strike.cover().hides(end))) {
            return true;
        }
        AttachedTerrain terrain = simulation.terrain;
        double open = damage.shape().distanceTo(end) - damage.rimMetres();
        // Seen from the source alone, every bump of open ground would be cover.
        Vector3d toTop = damage.source().add(0, radiusOf(damage), 0, new Vector3d()).sub(end);
        return terrain != null
                && terrain.materials.greatestToughness() > 0
                && open > 0
                && isBlocked(terrain, end, way.negate(), open)
                && isBlocked(terrain, end, toTop, open);
    }

    private static boolean mayShield(Piece piece, Damage damage) {
        VoxelShape shape = piece.shape;
        PhysicsMaterials materials = shape.materials();
        return materials.greatestToughness() > damage.strength()
                && damage.shape().distanceTo(piece.pose.position)
                        < rangeOf(damage) + piece.scale * shape.reachMetres()
                && (shape.count() == 0
                        || shape.ids().stream()
                                .anyMatch(id -> materials.toughness(id) > damage.strength()));
    }

    /**
     * Returns how far from its source some damage first meets a piece on the way to a point, if
     * that withstands it there, and else infinity.
     */
    private static double metresToCover(Piece piece, Damage damage, Vector3dc point) {
        Vector3d from = piece.pose.toLocal(damage.source(), new Vector3d()).div(piece.scale);
        Vector3d way = piece.pose.toLocal(point, new Vector3d()).div(piece.scale).sub(from);
        double length = way.length();
        CollisionShape.Entry entry =
                length > 0 ? piece.shape.enter(from, way.normalize(), length) : null;
        return entry != null && piece.shape.materials().toughness(entry.id()) > damage.strength()
                ? piece.scale * entry.distance()
                : Double.POSITIVE_INFINITY;
    }

    private static boolean isBlocked(
            AttachedTerrain terrain, Vector3dc from, Vector3dc way, double metres) {
        return way.lengthSquared() > 0
                && terrain.voxels
                        .raycast(from, way, metres)
                        .filter(hit -> terrain.materials.strength(hit.id()) != null)
                        .isPresent();
    }

    /** Turns the way from a source into an impulse. */
    private static Vector3d impulse(Vector3d way, Vector3dc side, double size) {
        way.div(Math.max(way.length(), 1e-3)).add(side).add(0, 0.4, 0);
        return way.mul(size / Math.max(way.length(), 0.5));
    }

    private static double signed(int luck, int which) {
        return 2 * Hash.unit(Hash.of(luck, which)) - 1;
    }
}
