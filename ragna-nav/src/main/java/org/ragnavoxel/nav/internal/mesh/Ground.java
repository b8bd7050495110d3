package org.ragnavoxel.nav.internal.mesh;

import static org.ragnavoxel.nav.internal.mesh.Gait.CELL;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.nav.internal.columns.Columns;
import org.ragnavoxel.nav.internal.columns.Patch;

/**
 * The columns in and around a tile, as one gait meets them. For a swimmer deep water has a floor
 * where its feet float. Coordinates count columns from the tile's corner.
 */
final class Ground {
    static final int RIM = Patch.EDGE / 2;
    static final int NONE = Columns.NONE;

    /** A dip of so many voxels is no crack. */
    private static final int LEAST_CRACK = 3;

    private static final int EDGE = Tile.EDGE + 2 * RIM;

    /** What a floor is under. */
    enum Cover {
        AIR,
        SHALLOWS,
        DEEP_WATER
    }

    /**
     * A column that a capsule reaches into.
     *
     * @param rounding by how many voxels the capsule's round ends fall short there
     * @param rise how much higher than at the capsule's axis a floor may be there
     */
    record Offset(int x, int z, int rounding, int rise) {}

    static final List<Cover> COVERS = List.of(Cover.values());

    final Gait gait;
    final Columns solid;
    final Offset[] disc;
    private final Patch[] patches;

    /** Takes the four patches, X first. */
    Ground(Gait gait, Patch[] patches) {
        this.gait = gait;
        this.patches = patches;
        disc = discOf(gait);
        var out = new Columns.Builder(EDGE * EDGE);
        for (int z = -RIM; z < EDGE - RIM; z++) {
            for (int x = -RIM; x < EDGE - RIM; x++) {
                Patch patch = patchAt(x, z);
                int theirs = inPatch(x, z);
                out.addAll(column(x, z), patch.solid(), theirs);
                Columns liquid = patch.liquid();
                for (int span = liquid.first(theirs);
                        gait.swims() && span < liquid.end(theirs);
                        span++) {
                    out.add(column(x, z), liquid.bottom(span), liquid.top(span) - gait.draught());
                }
            }
        }
        int rim = Math.min(RIM - gait.widestCrack() - 2, gait.erosion() + 8);
        for (int z = -rim; z < Tile.EDGE + rim && gait.widestCrack() > 0; z++) {
            for (int x = -rim; x < Tile.EDGE + rim; x++) {
                Columns own = patchAt(x, z).solid();
                for (int span = own.first(inPatch(x, z)); span < own.end(inPatch(x, z)); span++) {
                    bridge(x, z, own.top(span), 1, 0, out);
                    bridge(x, z, own.top(span), 0, 1, out);
                }
            }
        }
        solid = out.build();
    }

    /** Lays a floor over a crack that a capsule does not sink into, as between rubble or planks. */
    private void bridge(int x, int z, int top, int stepX, int stepZ, Columns.Builder out) {
        int bottom = Columns.BOTTOM;
        for (int far = 1; far <= gait.widestCrack() + 1; far++) {
            Columns theirs = patchAt(x + far * stepX, z + far * stepZ).solid();
            int span =
                    theirs.spanUnder(inPatch(x + far * stepX, z + far * stepZ), top + gait.step());
            int other = span == NONE ? Columns.BOTTOM : theirs.top(span);
            int level = Math.min(top, other);
            if (far > 1
                    && level > bottom + LEAST_CRACK
                    && level >= Math.max(top, other) - gait.step()) {
                for (int between = 1; between < far; between++) {
                    out.add(column(x + between * stepX, z + between * stepZ), level - 1, level);
                }
                return;
            }
            bottom = Math.max(bottom, other);
            if (bottom >= top - LEAST_CRACK) {
                return;
            }
        }
    }

    static int column(int x, int z) {
        return (z + RIM) * EDGE + x + RIM;
    }

    /** Returns whether a disc around a column lies within what is known. */
    boolean holdsDisc(int x, int z) {
        int margin = RIM - gait.erosion() - 1;
        return Math.min(x, z) >= -margin && Math.max(x, z) < Tile.EDGE + margin;
    }

    Cover coverOf(int x, int z, int floor) {
        Columns liquid = patchAt(x, z).liquid();
        int theirs = inPatch(x, z);
        for (int span = liquid.first(theirs); span < liquid.end(theirs); span++) {
            if (liquid.bottom(span) <= floor + gait.swimmingDepth()) {
                int depth = liquid.top(span) - floor;
                if (depth > gait.height() / 6) {
                    return depth >= gait.swimmingDepth() ? Cover.DEEP_WATER : Cover.SHALLOWS;
                }
            }
        }
        return Cover.AIR;
    }

    /** Returns whether the capsule has room to rest on a floor, on whatever is highest under it. */
    boolean fits(int x, int z, int floor) {
        int feet = floor;
        int head = Columns.TOP;
        for (Offset offset : disc) {
            int column = column(x + offset.x, z + offset.z);
            for (int span = solid.first(column); span < solid.end(column); span++) {
                int top = solid.top(span);
                if (top > floor + offset.rise) {
                    head = Math.min(head, solid.bottom(span) + offset.rounding);
                    break;
                }
                feet = Math.max(feet, top - offset.rounding);
            }
        }
        return head >= feet + gait.height();
    }

    private Patch patchAt(int x, int z) {
        return patches[(z + RIM) / Patch.EDGE * 2 + (x + RIM) / Patch.EDGE];
    }

    private static int inPatch(int x, int z) {
        return (z + RIM) % Patch.EDGE * Patch.EDGE + (x + RIM) % Patch.EDGE;
    }

    private static Offset[] discOf(Gait gait) {
        List<Offset> disc = new ArrayList<>();
        int most = (int) Math.ceil(gait.radius());
        for (int z = -most; z <= most; z++) {
            for (int x = -most; x <= most; x++) {
                double gapX = Math.max(0, Math.abs(x) - 0.5);
                double gapZ = Math.max(0, Math.abs(z) - 0.5);
                double left = gait.radius() * gait.radius() - gapX * gapX - gapZ * gapZ;
                if (left > 0) {
                    int rounding = (int) (CELL * (gait.radius() - Math.sqrt(left)));
                    int slope = (int) (gait.gradient() * Math.sqrt(x * x + z * z)) + 1;
                    disc.add(new Offset(x, z, rounding, Math.max(gait.step(), slope)));
                }
            }
        }
        return disc.toArray(Offset[]::new);
    }
}
