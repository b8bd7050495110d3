package org.ragnavoxel.terrain.internal;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/**
 * Stamps the parts of one tree, given in metres from its foot. Parts fill only air, so leaves that
 * are stamped first hide the wood in them at every level.
 */
final class TreeBrush {
    /** The turn from one branch to the next that spreads any number of them evenly. */
    static final double GOLDEN_TURN = 0.381966;

    /** From this level on, a tree is a plain crown, which beyond it hides the trunk. */
    static final int OUTLINE_LEVEL = 7;

    private static final Grain CLUMP = Grain.BRICK;

    /** A mass of leaves is solid but for a ragged fringe of this depth. */
    private static final double FRINGE_METRES = 0.25;

    /** The solid part is so much smaller than the mass. */
    private static final double INSET_METRES = 0.15;

    private static final int TURNS = 256;

    /** A table, since {@link Math#sin} may differ between machines and the strict one is slow. */
    private static final double[] SINES = new double[TURNS];

    static {
        for (int i = 0; i < TURNS; i++) {
            SINES[i] = StrictMath.sin(2 * Math.PI * i / TURNS);
        }
    }

    private final Tree tree;
    private final VolumeBuilder out;
    private final Region region;
    private final Pcg32 random;

    TreeBrush(Tree tree, VolumeBuilder out) {
        this.tree = tree;
        this.out = out;
        region = out.region();
        random = new Pcg32(tree.seed());
    }

    static double sin(double turns) {
        return SINES[(int) (turns * TURNS + 64 * TURNS + 0.5) & (TURNS - 1)];
    }

    static double cos(double turns) {
        return sin(turns + 0.25);
    }

    int level() {
        return region.level();
    }

    /** Returns the tree's next random number. Every detailed level must draw the same ones. */
    double between(double min, double max) {
        return min + (max - min) * random.nextFloat();
    }

    /** Stamps a round mass of leaves. */
    void leaves(Vector3d centre, double radius, double halfHeight) {
        if (isNear(centre, centre, radius, halfHeight)) {
            leaves(centre, new Vector3d(radius, halfHeight, radius), new Quaterniond());
        }
    }

    /** Stamps a long mass of leaves that points along a heading and dips, both given in turns. */
    void bough(Vector3d centre, Vector3d radii, double heading, double dip) {
        if (isNear(centre, centre, radii.x, radii.y + radii.x * sin(dip))) {
            var rotation = new Quaterniond(0, -sin(heading / 2), 0, cos(heading / 2));
            leaves(centre, radii, rotation.mul(0, 0, -sin(dip / 2), cos(dip / 2)));
        }
    }

    /** Stamps a cone of leaves with round ends. */
    void spire(Vector3d from, double fromRadius, Vector3d to, double toRadius) {
        if (isNear(from, to, fromRadius, fromRadius)) {
            stamp(rod(from, fromRadius, to, toRadius, tree.leaves()).withGrain(CLUMP));
        }
    }

    /** Stamps wood that thins from its first end. */
    void limb(Vector3d from, double fromRadius, Vector3d to, double toRadius) {
        if (isNear(from, to, fromRadius, fromRadius)) {
            stamp(rod(from, fromRadius, to, toRadius, tree.bark()));
        }
    }

    /** Stamps the trunk up to a knee, and its roots, in place of the ground. */
    void stump(Vector3d knee, double radius) {
        wood(new Vector3d(0, -Tree.ROOT_METRES, 0), 1.35 * radius, knee, radius);
        double heading = between(0, 1);
        for (int root = 0; root < 5 && level() <= CLUMP.level(); root++) {
            double turn = heading + 0.2 * root + between(-0.05, 0.05);
            double reach = radius * between(2.6, 3.8);
            var collar = new Vector3d(knee).mul(between(0.45, 0.75) / knee.y);
            wood(
                    collar,
                    0.8 * radius,
                    new Vector3d(reach * cos(turn), -0.8, reach * sin(turn)),
                    0.4 * radius);
        }
    }

    private void wood(Vector3d from, double fromRadius, Vector3d to, double toRadius) {
        if (isNear(from, to, fromRadius, fromRadius)) {
            rod(from, fromRadius, to, toRadius, tree.bark()).rasterise(out);
        }
    }

    private void leaves(Vector3d centre, Vector3d radii, Quaterniond rotation) {
        var core = new Vector3d(radii).sub(INSET_METRES, INSET_METRES, INSET_METRES);
        stamp(
                Primitive.ellipsoid(inWorld(centre), core, rotation, tree.leaves())
                        .withGrain(CLUMP)
                        .fringed(0));
    }

    private Primitive rod(Vector3d from, double fromRadius, Vector3d to, double toRadius, int id) {
        return Primitive.capsule(inWorld(from), fromRadius, inWorld(to), toRadius, id);
    }

    private void stamp(Primitive part) {
        part.withPriority(Priority.INTO_AIR).rasterise(out);
    }

    private Vector3d inWorld(Vector3d offset) {
        return new Vector3d(offset).add(tree.x(), tree.y(), tree.z());
    }

    /** Spares making the many parts that lie outside a small region. */
    private boolean isNear(Vector3d a, Vector3d b, double across, double up) {
        return overlaps(tree.x() + a.x, tree.x() + b.x, across, region.minX(), region.maxX())
                && overlaps(tree.y() + a.y, tree.y() + b.y, up, region.minY(), region.maxY())
                && overlaps(tree.z() + a.z, tree.z() + b.z, across, region.minZ(), region.maxZ());
    }

    private boolean overlaps(double a, double b, double reach, int minCell, int maxCell) {
        double cell = region.cellMetres();
        double margin = reach + FRINGE_METRES;
        return Math.max(a, b) + margin >= minCell * cell
                && Math.min(a, b) - margin <= maxCell * cell;
    }
}
