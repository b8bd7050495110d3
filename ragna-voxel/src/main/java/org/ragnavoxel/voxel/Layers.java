package org.ragnavoxel.voxel;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.fill.ColumnFill.Strata;

/**
 * What the ground is made of from the surface down: {@code Layers.of(rock).toppedWith(soil,
 * 1.5).toppedWith(turf, 0.05)}. The top layer is at least a cell thick at every level. Immutable.
 */
public final class Layers {
    private static final double MAX_METRES = 10_000;

    /** From the top down. */
    private final int[] ids;

    /** How far below the surface each layer begins. */
    private final double[] depthsMetres;

    private Layers(int[] ids, double[] depthsMetres) {
        this.ids = ids;
        this.depthsMetres = depthsMetres;
    }

    /** Returns ground of one id all the way down. */
    public static Layers of(int id) {
        return new Layers(new int[] {id}, new double[] {0});
    }

    /** Returns these layers with one more on top. All together may be 10 km thick. */
    public Layers toppedWith(int id, double thicknessMetres) {
        int count = ids.length;
        if (!(thicknessMetres > 0 && thicknessMetres + depthsMetres[count - 1] <= MAX_METRES)) {
            throw new IllegalArgumentException(
                    "A layer must be thicker than 0, and all together at most 10 km, but this one"
                            + " is "
                            + thicknessMetres
                            + " m");
        }
        int[] moreIds = new int[count + 1];
        double[] moreDepths = new double[count + 1];
        moreIds[0] = id;
        for (int layer = 0; layer < count; layer++) {
            moreIds[layer + 1] = ids[layer];
            moreDepths[layer + 1] = depthsMetres[layer] + thicknessMetres;
        }
        return new Layers(moreIds, moreDepths);
    }

    Strata inCells(Palette palette, double cellMetres) {
        int[] depths = new int[ids.length];
        for (int layer = 0; layer < ids.length; layer++) {
            palette.requireId(ids[layer]);
            if (layer > 0) {
                depths[layer] = Math.max(1, (int) Math.round(depthsMetres[layer] / cellMetres));
            }
        }
        return new Strata(ids, depths);
    }

    @Override
    public String toString() {
        return "Layers" + Arrays.toString(ids) + " from depths " + Arrays.toString(depthsMetres);
    }
}
