package org.ragnavoxel.terrain;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** One tree, whose foot is at a place in metres. Its seed decides every detail of its form. */
record Tree(
        double x,
        double y,
        double z,
        double height,
        double crownRadius,
        Species species,
        long seed) {
    // The ground may lie a little off the foot, and the tree must stand 8 to 15 m over it.
    static final double MIN_HEIGHT = 8.6;
    static final double MAX_HEIGHT = 14.4;

    /** No part of any tree is further than this from its axis. */
    static final double MAX_REACH = 6.5;

    /** How far the trunk goes on below the foot. */
    static final double ROOT_METRES = 1.2;

    /** No root goes deeper under the ground above it. */
    static final double MAX_DEPTH = 3.5;

    /** How far leaves may stand out from the crown's nominal size. */
    static final double FRINGE = 0.45;

    /** Up to this share of its height a tree is only a trunk, with its roots. */
    private static final double BARE_SHARE = 0.08;

    private static final double ROOT_REACH = 1.8;

    double reach() {
        return crownRadius() + FRINGE;
    }

    double top() {
        return y + height + FRINGE;
    }

    double bottom() {
        return y - ROOT_METRES - 2 * species.girth * height;
    }

    /** Returns whether any of it may lie over, under or in a region. */
    boolean isOver(Region region) {
        return distanceTo(region) <= reach();
    }

    /** Returns whether any of it may lie in a region. */
    boolean touches(Region region) {
        double high = region.maxY() * region.cellMetres();
        return high >= bottom()
                && region.minY() * region.cellMetres() <= top()
                && distanceTo(region) <= (high < y + BARE_SHARE * height ? ROOT_REACH : reach());
    }

    void stamp(VolumeBuilder out) {
        var brush = new TreeBrush(this, out);
        if (species.conifer) {
            Conifer.grow(this, brush);
        } else {
            Broadleaf.grow(this, brush);
        }
    }

    private double distanceTo(Region region) {
        double cell = region.cellMetres();
        double dx = x - Math.clamp(x, region.minX() * cell, region.maxX() * cell);
        double dz = z - Math.clamp(z, region.minZ() * cell, region.maxZ() * cell);
        return Math.sqrt(dx * dx + dz * dz);
    }
}
