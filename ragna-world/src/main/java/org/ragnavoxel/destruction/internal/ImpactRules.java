package org.ragnavoxel.destruction.internal;

import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.ContactTracker;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;

/** How hard a collision must be to break something, and how much it then breaks. */
final class ImpactRules {
    /** Nothing breaks at less, in metres a second. */
    static final double LEAST_SPEED = ContactTracker.HardHits.LEAST_SPEED;

    static final double LEAST_JOULES = 1;

    /** A wall that is thicker than this is ground, which nothing goes through. */
    static final double THICKEST_METRES = 1.5;

    /** A wide body has to pay for a hole of this radius alone. */
    static final double WIDEST_PLUG_METRES = 1;

    static final double WIDEST_HOLE_METRES = 2.5;

    private static final double LEAST_BURST_SPEED = 3;

    /** Larger things have larger flaws, and crack at lower speeds. */
    private static final double LARGE_CUBIC_METRES = 2;

    /** From this size on wood is a log or a frame, which springs where boards would split. */
    private static final double TIMBER_CUBIC_METRES = 0.5;

    /** Thick soil is packed down before it gives way, which takes this many times the energy. */
    private static final double PACKING = 4;

    private static final double LEAST_DENT_METRES = 0.3;
    private static final double WIDEST_DENT_METRES = 1.5;
    private static final double WIDEST_BURST_METRES = 4;

    /** Smaller debris is left as it is, which ends a chain of impacts. */
    private static final double LEAST_DEBRIS_CUBIC_METRES = 0.25;

    private static final double LEAST_GLASS_CUBIC_METRES = 0.02;

    /** A chip of a smaller share of a piece is not worth making the piece anew. */
    private static final double LEAST_SHARE = 0.004;

    private ImpactRules() {}

    /** Returns whether something is mostly foliage, which breaks its fall. */
    static boolean isTree(VoxelShape shape) {
        PhysicsMaterials materials = shape.materials();
        return shape.mass() < shape.cubicMetres() * materials.density(shape.mainId()) / 2
                && shape.ids().stream().anyMatch(id -> materials.is(id, PhysicsMaterials.SOFT));
    }

    /** Returns whether an impact may break a piece at all. */
    static boolean mayBreak(Piece piece) {
        if (piece.host != null) {
            return true;
        }
        return piece.closedCracks == null
                && !isTooSmall(piece.shape, piece.scale)
                && !isTree(piece.shape);
    }

    /** Returns whether a body is debris that is too small to break. */
    static boolean isSpent(Body body) {
        return body.debris
                && body.shape instanceof VoxelShape shape
                && isTooSmall(shape, body.scale);
    }

    private static boolean isTooSmall(VoxelShape shape, double scale) {
        Strength main = shape.materials().strength(shape.mainId());
        boolean glass = main != null && main.breakage() == Breakage.SHATTERS;
        return shape.cubicMetres() * scale * scale * scale
                < (glass ? LEAST_GLASS_CUBIC_METRES : LEAST_DEBRIS_CUBIC_METRES);
    }

    /**
     * Returns how far from the contact a piece cracks, or 0.
     *
     * @param cubicMetres its volume, or 0 if that is not known
     * @param length its greatest extent
     */
    static double burstMetres(
            Strength strength,
            double density,
            double speed,
            double joules,
            double cubicMetres,
            double length) {
        double share = cubicMetres > LARGE_CUBIC_METRES ? 0.2 : 0.35;
        if (strength.breakage() == Breakage.SPLINTERS && cubicMetres > TIMBER_CUBIC_METRES) {
            share = 0.75;
        }
        if (speed < Math.max(LEAST_BURST_SPEED, share * crushingSpeed(strength, density))) {
            return 0;
        }
        // Cracking takes a share of the energy that destroying does. Fibres and metal stop cracks.
        double cost =
                switch (strength.breakage()) {
                    case SPLINTERS -> 0.3;
                    case TEARS -> 1;
                    default -> 0.1;
                };
        double cracked = joules / (cost * strength.toughness());
        if (cracked < LEAST_SHARE * cubicMetres) {
            return 0;
        }
        // In what is hollow or slender, as much volume reaches further than in a solid.
        double far = cost > 0.1 || cubicMetres == 0 ? 0 : length * cracked / cubicMetres;
        double metres = Math.min(Math.max(halfBallRadius(cracked), far), WIDEST_BURST_METRES);
        return metres < 0.08 ? 0 : metres;
    }

    /** Returns the radius of the dent in thick ground, or 0. */
    static double dentMetres(Strength strength, double density, double speed, double joules) {
        double cost = strength.breakage() == Breakage.CRUMBLES ? PACKING : 1;
        double metres = halfBallRadius(joules / (cost * strength.toughness()));
        return speed < Math.sqrt(cost) * crushingSpeed(strength, density)
                        || metres < LEAST_DENT_METRES
                ? 0
                : Math.min(metres, WIDEST_DENT_METRES);
    }

    /** Returns the speed at which a material's own motion has the energy to destroy it. */
    private static double crushingSpeed(Strength strength, double density) {
        return Math.sqrt(2 * strength.toughness() / density);
    }

    private static double halfBallRadius(double cubicMetres) {
        return StrictMath.cbrt(cubicMetres * 3 / (2 * Math.PI));
    }
}
