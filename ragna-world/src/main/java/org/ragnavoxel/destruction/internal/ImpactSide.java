package org.ragnavoxel.destruction.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;

/** One of the two things in a collision, as it was just before, and what it is made of there. */
final class ImpactSide {
    /** A collider lies within this distance of its voxels. */
    private static final double SKIN_METRES = 0.12;

    /** A post or a rail resists as a strip of wall this many times as wide as it is thick. */
    private static final double LEAST_WIDTHS = 4;

    private static final int SAMPLES = 48;
    private static final double GOLDEN_ANGLE = 2.399963;

    /** A wall whose normal has less than this along Y is no floor or roof. */
    private static final double UPRIGHT_NORMAL_Y = 0.6;

    /** Null for the terrain. */
    final @Nullable Body body;

    final BodyPose pose = new BodyPose();
    final Vector3d velocity = new Vector3d();
    final Vector3d spin = new Vector3d();
    final Vector3d centreOfMass = new Vector3d();

    /** From the contact into it. */
    final Vector3dc inwards;

    /** Its first hard voxel from the contact on. */
    final Vector3d surface = new Vector3d();

    /** Null for the terrain, and for a body that does not break. */
    @Nullable Piece piece;

    /** That of the voxel at the surface; null if it does not break. */
    @Nullable Strength strength;

    double density;

    // Of what lies under the surface, for each square metre. The first is infinite if it is too
    // thick.
    double wallJoules;
    double wallKg;
    double wallMetres;
    double wallToughness;

    private @Nullable AttachedTerrain terrain;
    private @Nullable CellFrame placement;

    ImpactSide(@Nullable Body body, Vector3dc inwards) {
        this.body = body;
        this.inwards = inwards;
        if (body != null) {
            pose.set(body.pose);
            velocity.set(body.velocity);
            spin.set(body.spin);
            centreOfMass.set(body.centreOfMass());
        }
    }

    boolean isFree() {
        return body != null && !body.kinematic;
    }

    /** Returns the radius of a hole that it fits through. */
    double radius() {
        if (body == null) {
            return Double.POSITIVE_INFINITY;
        }
        Vector3dc half = body.shape.half();
        return body.shape instanceof CollisionShape.Capsule ? body.scale * half.y() : body.radius();
    }

    /**
     * Looks at its voxels under a contact.
     *
     * @param travel how far it may have moved in the step
     * @param plug the radius of the hole that the collision has to pay for
     */
    void probe(
            @Nullable AttachedTerrain ground,
            Vector3dc contact,
            double travel,
            double plug,
            double joules) {
        terrain = body == null ? ground : null;
        placement = piece == null ? null : piece.placedAt(pose);
        PhysicsMaterials materials = materials();
        if (materials == null) {
            return;
        }
        double step =
                placement == null ? Units.cellMetres(0) : Math.max(placement.cellMetres(), 0.004);
        int id = Palette.AIR;
        for (double depth = -SKIN_METRES - travel;
                depth < SKIN_METRES + travel && !materials.is(id, PhysicsMaterials.HARD);
                depth += step) {
            id = idAt(contact.fma(depth, inwards, surface));
        }
        if (!materials.is(id, PhysicsMaterials.HARD)) {
            // A hull bridges hollows, and a ray can pass an edge by.
            surface.set(contact);
            id = nearestId(materials, step);
        }
        strength = materials.strength(id);
        density = materials.density(id);
        measureWall(materials, id, step, plug, joules / (Math.PI * plug * plug));
    }

    /**
     * Returns the share of a disc around the contact that its wall fills, which a post does not.
     */
    double filledShare(double radius) {
        PhysicsMaterials materials = materials();
        if (materials == null || strength == null || strength.breakage() == Breakage.CRUMBLES) {
            return 1;
        }
        Vector3d across =
                new Vector3d().setComponent(inwards.minComponent(), 1).cross(inwards).normalize();
        Vector3d along = inwards.cross(across, new Vector3d());
        var at = new Vector3d();
        int filled = 0;
        for (int i = 0; i < SAMPLES; i++) {
            double out = radius * Math.sqrt((i + 0.5) / SAMPLES);
            double x = out * StrictMath.cos(i * GOLDEN_ANGLE);
            double y = out * StrictMath.sin(i * GOLDEN_ANGLE);
            // The normal of a contact is not quite that of the wall.
            boolean found = false;
            for (int tilt = 0; tilt < 3 && !found; tilt++) {
                double depth = 0.4 * wallMetres + 0.05 * out * (tilt == 2 ? -1 : tilt);
                Strength there =
                        materials.strength(
                                idAt(surface.fma(x, across, at).fma(y, along).fma(depth, inwards)));
                found = there != null && there.breakage() != Breakage.CRUMBLES;
            }
            // What is buried is not in the way.
            surface.fma(x, across, at).fma(y, along).fma(-SKIN_METRES - 0.1 * out, inwards);
            filled += found && !materials.is(idAt(at), PhysicsMaterials.HARD) ? 1 : 0;
        }
        return Math.min(1, Math.max((double) filled / SAMPLES, wallMetres / (Math.PI * radius)));
    }

    /** Returns the size of a box that fits into thick ground or a floor, but not into its wall. */
    Vector3d thickMetres() {
        // Where two walls cross there is room for a little more than one is thick.
        double edge = 1.5 * wallMetres;
        return new Vector3d(edge, Math.abs(inwards.y()) < UPRIGHT_NORMAL_Y ? 0 : edge, edge);
    }

    private @Nullable PhysicsMaterials materials() {
        return piece != null ? piece.shape.materials() : terrain == null ? null : terrain.materials;
    }

    private int nearestId(PhysicsMaterials materials, double step) {
        var at = new Vector3d();
        for (double reach = step; reach < 2 * SKIN_METRES; reach *= 2) {
            for (int way = 0; way < 27; way++) {
                int id =
                        idAt(
                                at.set(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1)
                                        .mul(reach)
                                        .add(surface));
                if (materials.is(id, PhysicsMaterials.HARD)) {
                    surface.set(at);
                    return id;
                }
            }
        }
        return piece == null ? Palette.AIR : piece.shape.mainId();
    }

    private void measureWall(
            PhysicsMaterials materials, int first, double step, double plug, double most) {
        var at = new Vector3d(surface);
        for (int id = first;
                materials.is(id, PhysicsMaterials.HARD);
                id = idAt(at.fma(step, inwards))) {
            wallMetres += step;
            wallJoules += step * materials.toughness(id);
            wallKg += step * materials.density(id);
            wallToughness = Math.max(wallToughness, materials.toughness(id));
            double leastShare = Math.min(1, 2 * LEAST_WIDTHS * wallMetres / (Math.PI * plug));
            if (materials.strength(id) == null
                    || leastShare * wallJoules > most
                    || wallMetres > ImpactRules.THICKEST_METRES) {
                wallJoules = Double.POSITIVE_INFINITY;
                return;
            }
        }
        if (wallJoules > most && filledShare(plug) * wallJoules > most) {
            wallJoules = Double.POSITIVE_INFINITY;
        }
    }

    private int idAt(Vector3dc point) {
        if (piece != null && placement != null) {
            Vector3d cell = placement.toCells(point).floor();
            VoxelVolume cells = piece.shape.cells();
            return cells.region().contains((int) cell.x, (int) cell.y, (int) cell.z)
                    ? cells.get((int) cell.x, (int) cell.y, (int) cell.z)
                    : Palette.AIR;
        }
        return terrain == null
                ? Palette.AIR
                : terrain.voxels.voxelAt(
                        Units.voxelAt(point.x()),
                        Units.voxelAt(point.y()),
                        Units.voxelAt(point.z()));
    }
}
