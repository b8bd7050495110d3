package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;

/** The columns of one kind in a region, as the soil of that kind's grass. */
record Turf(
        Region region,
        CoverLayer.Columns columns,
        int kind,
        int dry,
        List<DensityLayer.Probe> caves,
        List<DensityLayer.Probe> solids)
        implements Grass.Soil {
    /** Nothing grows where a solid is at the ground, or so many voxels over it. */
    private static final int HEADROOM = 16;

    /** Grows the grass of each kind of ground that a region has. */
    static void grow(
            VolumeBuilder out,
            long seed,
            List<CoverLayer.Kind> kinds,
            CoverLayer.Columns columns,
            Land land) {
        Region region = out.region();
        int lowest = Integer.MAX_VALUE;
        int highest = Integer.MIN_VALUE;
        for (int top : columns.tops()) {
            lowest = Math.min(lowest, top);
            highest = Math.max(highest, top);
        }
        int dry = (int) Math.ceil(land.sea() / region.cellMetres()) + 1;
        int minTop =
                Math.max(
                        Math.max(lowest, dry),
                        region.minY() - (int) (Grass.HEIGHT_METRES / region.cellMetres()));
        int maxTop = Math.min(highest, region.maxY());
        if (minTop > maxTop) {
            return;
        }
        boolean[] present = new boolean[kinds.size()];
        for (byte kind : columns.kinds()) {
            if (kind < present.length) {
                present[kind] = true;
            }
        }
        List<DensityLayer.Probe> caves = new ArrayList<>();
        for (Land.CaveLayer cave : land.caves()) {
            caves.add(cave.shape().probe(region, lowest - 1, highest));
        }
        List<DensityLayer.Probe> solids = new ArrayList<>();
        for (DensityLayer solid : land.solids()) {
            solids.add(solid.probe(region, lowest, highest + (HEADROOM >> region.level())));
        }
        for (int kind = 0; kind < present.length; kind++) {
            Grass grass = kinds.get(kind).grass();
            if (grass != null && present[kind]) {
                grass.grow(out, seed, new Turf(region, columns, kind, dry, caves, solids));
            }
        }
    }

    @Override
    public int top(int x, int z) {
        return columns.tops()[indexOf(x, z)];
    }

    /** A flower's head is drawn even without its stalk, so all places for one must be firm. */
    @Override
    public boolean isFertile(int x, int z) {
        if (columns.kinds()[indexOf(x, z)] != kind) {
            return false;
        }
        int level = region.level();
        int plot = -1 << (Units.BRICK_LEVEL - level);
        for (int along = 2 >> level; along <= 5 >> level; along++) {
            for (int across = 2 >> level; across <= 5 >> level; across++) {
                if (!isFirm((x & plot) + across, (z & plot) + along)) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public boolean isFirm(int x, int z) {
        int top = top(x, z);
        for (DensityLayer.Probe cave : caves) {
            if (!cave.holds(x + 0.5, top - 0.5, z + 0.5)) {
                return false;
            }
        }
        for (DensityLayer.Probe solid : solids) {
            if (solid.holds(x + 0.5, top + 0.5, z + 0.5)
                    || solid.holds(x + 0.5, top + (HEADROOM >> region.level()), z + 0.5)) {
                return false;
            }
        }
        return top >= dry;
    }

    private int indexOf(int x, int z) {
        return (z - region.minZ()) * region.sizeX() + x - region.minX();
    }
}
