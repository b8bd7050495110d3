package org.ragnavoxel.terrain.internal;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** One tree, whose foot is at a place in metres. Its seed decides every detail of its form. */
public record Tree(
        double x,
        double y,
        double z,
        double height,
        double crownRadius,
        Species species,
        int bark,
        int leaves,
        long seed) {
    // The ground may lie a little off the foot, and the tree must stand 8 to 15 m over it.
    public static final double MIN_HEIGHT = 8.6;
    public static final double MAX_HEIGHT = 14.4;

    /** No part of any tree is further than this from its axis. */
    public static final double MAX_REACH = 6.5;

    /** How far the trunk goes on below the foot. */
    public static final double ROOT_METRES = 1.2;

    /** No root goes deeper under the ground above it. */
    public static final double MAX_DEPTH = 3.5;

    /** How far leaves may stand out from the crown's nominal size. */
    public static final double FRINGE = 0.45;

    /** Up to this share of its height a tree is only a trunk, with its roots. */
    private static final double BARE_SHARE = 0.08;

    private static final double ROOT_REACH = 1.8;

    public double reach() {
        return crownRadius() + FRINGE;
    }

    public double top() {
        return y + height + FRINGE;
    }

    public double bottom() {
        return y - ROOT_METRES - 2 * species.girth * height;
    }

    /** Returns whether any of it may lie over, under or in a region. */
    public boolean isOver(Region region) {
        return distanceTo(region) <= reach();
    }

    /** Returns whether any of it may lie in a region. */
    public boolean touches(Region region) {
        double high = region.maxY() * region.cellMetres();
        return high >= bottom()
                && region.minY() * region.cellMetres() <= top()
                && distanceTo(region) <= (high < y + BARE_SHARE * height ? ROOT_REACH : reach());
    }

    public void stamp(VolumeBuilder out) {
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
