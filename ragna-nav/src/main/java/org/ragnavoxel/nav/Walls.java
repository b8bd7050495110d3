package org.ragnavoxel.nav;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Columns;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.PatchCache;
import org.ragnavoxel.nav.internal.columns.Voxels;

/** Finds whether terrain or an obstacle shuts an agent off from a goal that it cannot get to. */
final class Walls {
    /** The agent has come as near as it can, so what has stopped it is no further than this. */
    private static final double REACH_METRES = 4;

    /** Keeps a line to the goal clear of the floor there. */
    private static final double LIFT_METRES = 0.25;

    private static final double EYE_SHARE = 0.9;

    private final PatchCache patches;
    private @Nullable Patch last;

    /** Makes one for the world as it is now. */
    Walls(PatchCache patches) {
        this.patches = patches;
    }

    /**
     * Returns whether the agent sees neither the goal nor the head of somebody who stands there. A
     * goal inside something solid, such as a trunk, is not behind that.
     */
    boolean hide(Vector3dc feet, Vector3dc goal, double heightMetres) {
        double eyeMetres = EYE_SHARE * heightMetres;
        Vector3d eye = feet.add(0, eyeMetres, 0, new Vector3d());
        Vector3d low = goal.add(0, Math.min(LIFT_METRES, eyeMetres), 0, new Vector3d());
        return isBlocked(eye, goal.add(0, eyeMetres, 0, new Vector3d()))
                && isBlocked(eye, low)
                && (eye.distance(low) > REACH_METRES || !isSolid(low));
    }

    private boolean isBlocked(Vector3dc from, Vector3dc to) {
        double length = from.distance(to);
        var point = new Vector3d();
        for (double at = 0; at < Math.min(length, REACH_METRES); at += Patch.CELL_METRES / 2) {
            if (isSolid(from.lerp(to, at / length, point))) {
                return true;
            }
        }
        return false;
    }

    /** The search that has just failed has read the patches here. */
    private boolean isSolid(Vector3dc point) {
        int x = Voxels.voxel(point.x()) >> Patch.FINE_LEVEL;
        int y = Voxels.voxel(point.y());
        int z = Voxels.voxel(point.z()) >> Patch.FINE_LEVEL;
        Patch patch = last;
        if (patch == null
                || Patch.around(x) != Patch.around(patch.minX())
                || Patch.around(z) != Patch.around(patch.minZ())) {
            patch = patches.at(Patch.FINE_LEVEL, Patch.around(x), Patch.around(z)).get();
            last = patch;
        }
        int span = patch.solid().spanUnder(patch.column(x, z), y + 1);
        return span != Columns.NONE && patch.solid().top(span) > y;
    }
}
