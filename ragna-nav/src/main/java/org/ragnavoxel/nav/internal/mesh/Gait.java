package org.ragnavoxel.nav.internal.mesh;

import org.ragnavoxel.nav.internal.columns.Patch;

/**
 * What a walker can do, with heights in voxels and widths in columns.
 *
 * @param gradient the voxels that its steepest slope rises over one column
 */
public record Gait(
        double radius,
        int height,
        int step,
        double gradient,
        int jump,
        int leap,
        int drop,
        boolean swims) {
    /** The voxels along the edge of a column. */
    static final int CELL = 1 << Patch.FINE_LEVEL;

    /** A jump must rise this many voxels over what it is to clear. */
    static final int JUMP_MARGIN = 16;

    /** Returns how many columns the mesh keeps from a wall or a ledge. */
    int erosion() {
        return Math.max(1, (int) Math.ceil(radius - 0.5));
    }

    /** Returns how many columns it passes over. A crack may be nearly two wider than they show. */
    int widestCrack() {
        return Math.clamp((int) (1.6 * radius - 1.8), 0, 4);
    }

    /** Returns the greatest difference between two columns that may be a step or a slope. */
    int climb() {
        return Math.max(step, (int) gradient + 1);
    }

    /** Returns the depth from which a character swims, which is that of its chest. */
    int swimmingDepth() {
        return (int) (0.6 * height);
    }

    /** Returns how deep its feet are while it floats, which is up to its neck. */
    int draught() {
        return (int) (0.75 * height);
    }

    /** Returns how far from a tile a change can alter the tile, in columns. */
    int reach() {
        return Patch.EDGE / 2;
    }
}
