package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** The columns of one kind in a region, as the soil of that kind's grass. */
record Turf(
        Region region,
        CoverLayer.Columns columns,
        int kind,
        int dry,
        List<DensityLayer.Probe> caves)
        implements Grass.Soil {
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
        for (int kind = 0; kind < present.length; kind++) {
            Grass grass = kinds.get(kind).grass();
            if (grass != null && present[kind]) {
                grass.grow(out, seed, new Turf(region, columns, kind, dry, caves));
            }
        }
    }

    @Override
    public int top(int x, int z) {
        return columns.tops()[indexOf(x, z)];
    }

    @Override
    public boolean isFertile(int x, int z) {
        return columns.kinds()[indexOf(x, z)] == kind && isFirm(x, z);
    }

    @Override
    public boolean isFirm(int x, int z) {
        int top = top(x, z);
        for (DensityLayer.Probe cave : caves) {
            if (!cave.isSolid(x, top - 1, z)) {
                return false;
            }
        }
        return top >= dry;
    }

    private int indexOf(int x, int z) {
        return (z - region.minZ()) * region.sizeX() + x - region.minX();
    }
}
