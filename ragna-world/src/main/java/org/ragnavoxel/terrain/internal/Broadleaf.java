package org.ragnavoxel.terrain.internal;

import static org.ragnavoxel.terrain.internal.TreeBrush.cos;
import static org.ragnavoxel.terrain.internal.TreeBrush.sin;

import org.joml.Vector3d;
import org.ragnavoxel.voxel.Units;

/** Grows a tree whose trunk forks into bent branches, each ending in a lobe of leaves. */
final class Broadleaf {
    private static final int LOBES = 15;

    // As shares of the height.
    private static final double CROWN_MIDDLE = 0.6;
    private static final double CROWN_HALF = 1 - CROWN_MIDDLE;

    private Broadleaf() {}

    static void grow(Tree tree, TreeBrush brush) {
        double height = tree.height();
        double radius = tree.crownRadius();
        double girth = tree.species().girth * height;
        var heart = new Vector3d(0, (CROWN_MIDDLE + 0.07) * height, 0);
        if (brush.level() > TreeBrush.OUTLINE_LEVEL) {
            brush.leaves(new Vector3d(0, 0.52 * height, 0), 0.9 * radius, 0.46 * height);
            return;
        }
        if (brush.level() == TreeBrush.OUTLINE_LEVEL) {
            brush.leaves(new Vector3d(0, 0.6 * height, 0), 0.92 * radius, 0.38 * height);
            brush.limb(new Vector3d(), girth, heart, girth / 2);
            return;
        }
        brush.leaves(heart, 0.5 * radius, 0.19 * height);
        Vector3d[] lobes = new Vector3d[LOBES];
        double heading = brush.between(0, 1);
        for (int i = 0; i < LOBES; i++) {
            double rise = 1 - 1.45 * i / (LOBES - 1);
            lobes[i] = lobe(tree, brush, heading + i * TreeBrush.GOLDEN_TURN, rise, i == 0);
        }

        var knee = new Vector3d(brush.between(-0.1, 0.1), 0.13 * height, brush.between(-0.1, 0.1));
        var fork =
                new Vector3d(
                        brush.between(-0.35, 0.35),
                        brush.between(0.27, 0.34) * height,
                        brush.between(-0.35, 0.35));
        brush.limb(knee, girth, fork, 0.88 * girth);
        brush.limb(fork, 0.8 * girth, heart, 0.4 * girth);
        // The upper lobes grow out of the heart, on shoots that are all leaves.
        for (int i = 0; i < LOBES / 2 && brush.level() < Units.BLOCK_LEVEL; i++) {
            brush.spire(heart, 0.2, lobes[i], 0.2);
        }
        for (int i = LOBES / 2; i < LOBES; i++) {
            Vector3d start = new Vector3d(fork).lerp(heart, 0.4 * (LOBES - 1 - i) / LOBES);
            Vector3d elbow = new Vector3d(start).lerp(lobes[i], 0.5);
            elbow.add(
                    brush.between(-0.3, 0.3), brush.between(-0.25, 0.35), brush.between(-0.3, 0.3));
            if (brush.level() < Units.BLOCK_LEVEL) {
                brush.limb(start, 0.48 * girth, elbow, 0.32 * girth);
                brush.limb(elbow, 0.32 * girth, lobes[i], 0.2 * girth);
            }
        }
        brush.stump(knee, girth);
    }

    /** Stamps a lobe and its tufts just inside the crown's outline, and returns its centre. */
    private static Vector3d lobe(
            Tree tree, TreeBrush brush, double heading, double rise, boolean top) {
        double size = tree.crownRadius() * brush.between(0.27, 0.38) + 0.3;
        double thickness = size * brush.between(0.62, 0.8);
        double out = top ? 1 : brush.between(0.78, 1);
        double turn = heading + brush.between(-0.04, 0.04);
        double across = out * Math.sqrt(1 - rise * rise) * (tree.crownRadius() - size);
        double up = out * rise * (CROWN_HALF * tree.height() - thickness);
        var centre =
                new Vector3d(
                        across * cos(turn), CROWN_MIDDLE * tree.height() + up, across * sin(turn));
        brush.leaves(centre, size, thickness);
        for (int i = -1; i <= 1; i += 2) {
            double side = turn + i * brush.between(0.06, 0.3);
            double tuft = 0.3 + size * brush.between(0.15, 0.28);
            double reach = size + Tree.FRINGE - 0.2 - tuft;
            var at =
                    new Vector3d(
                            reach * cos(side),
                            thickness * brush.between(-0.55, 0.4),
                            reach * sin(side));
            if (brush.level() < Units.BLOCK_LEVEL) {
                brush.leaves(at.add(centre), tuft, 0.75 * tuft);
            }
        }
        return centre;
    }
}
