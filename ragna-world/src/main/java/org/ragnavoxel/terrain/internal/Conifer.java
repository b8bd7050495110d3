package org.ragnavoxel.terrain.internal;

import static org.ragnavoxel.terrain.internal.TreeBrush.cos;
import static org.ragnavoxel.terrain.internal.TreeBrush.sin;

import org.joml.Vector3d;
import org.ragnavoxel.voxel.Units;

/** Grows a tree with a straight trunk and whorls of drooping boughs that shorten to a point. */
final class Conifer {
    private static final int WHORLS = 8;

    // As shares of the height.
    private static final double LOWEST_WHORL = 0.3;
    private static final double HIGHEST_WHORL = 0.9;

    private Conifer() {}

    static void grow(Tree tree, TreeBrush brush) {
        double height = tree.height();
        double radius = tree.crownRadius();
        double girth = tree.species().girth * height;
        var tip = new Vector3d(0, height - 0.1, 0);
        var skirt = new Vector3d(0, (LOWEST_WHORL + 0.06) * height, 0);
        if (brush.level() >= TreeBrush.OUTLINE_LEVEL) {
            brush.spire(new Vector3d(0, 0.26 * height, 0), 0.8 * radius, tip, 0.1);
            if (brush.level() == TreeBrush.OUTLINE_LEVEL) {
                brush.limb(new Vector3d(), girth, skirt, girth);
            }
            return;
        }
        brush.spire(skirt, 0.22 * radius, tip, 0.11);
        double heading = brush.between(0, 1);
        for (int whorl = 0; whorl < WHORLS; whorl++) {
            double share = (double) whorl / (WHORLS - 1);
            double up =
                    LOWEST_WHORL + (HIGHEST_WHORL - LOWEST_WHORL) * share * (1.15 - 0.15 * share);
            whorl(
                    brush,
                    up * height,
                    radius * (1 - 0.78 * share),
                    heading + whorl * TreeBrush.GOLDEN_TURN,
                    6 - whorl / 3);
        }
        var knee = new Vector3d(0, 0.1 * height, 0);
        brush.limb(knee, girth, skirt, 0.75 * girth);
        brush.stump(knee, girth);
    }

    private static void whorl(TreeBrush brush, double y, double reach, double heading, int boughs) {
        if (brush.level() >= Units.BLOCK_LEVEL) {
            brush.leaves(new Vector3d(0, y - 0.18 * reach, 0), 0.82 * reach, 0.25 + 0.12 * reach);
            return;
        }
        for (int i = 0; i < boughs; i++) {
            double turn = heading + (i + brush.between(-0.2, 0.2)) / boughs;
            double half = 0.5 * reach * brush.between(0.86, 1.06) + 0.1;
            double dip = brush.between(0.045, 0.075);
            double out = half * cos(dip);
            var centre =
                    new Vector3d(
                            out * cos(turn),
                            y - half * sin(dip) + brush.between(-0.15, 0.15),
                            out * sin(turn));
            brush.bough(
                    centre, new Vector3d(half, 0.27 + 0.07 * half, 0.2 + 0.36 * half), turn, dip);
        }
    }
}
