package org.ragnavoxel.destruction.internal.merge;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Finds a piece's materials in the terrain's palette by their names. One that was saved keeps the
 * palette of its time, and the game may have reordered or dropped materials since.
 */
public final class MaterialMapping {
    private final PhysicsMaterials terrain;
    private final int level;
    private final Map<Palette, int[]> byPalette = new WeakHashMap<>();

    public MaterialMapping(PhysicsMaterials terrain, int level) {
        this.terrain = terrain;
        this.level = level;
    }

    /** Returns whether the terrain can hold every cell of a piece. */
    public boolean fits(VoxelShape piece) {
        VoxelVolume cells = piece.cells();
        if (cells.region().level() != level) {
            return false;
        }
        return cells.palette().equals(terrain.palette())
                || piece.ids().stream().allMatch(id -> idsOf(cells.palette())[id] != Palette.AIR);
    }

    /** Returns cells in the terrain's palette, without those of materials that it lacks. */
    public VoxelVolume convert(VoxelVolume cells) {
        if (cells.palette().equals(terrain.palette())) {
            return cells;
        }
        int[] ids = idsOf(cells.palette());
        Region all = cells.region();
        return new VolumeBuilder(terrain.palette(), all)
                .map(
                        all.minX(),
                        all.minY(),
                        all.minZ(),
                        all.maxX(),
                        all.maxY(),
                        all.maxZ(),
                        (x, y, z, _) -> ids[cells.get(x, y, z)])
                .build();
    }

    /** Returns the terrain's id for each of a palette's, or air if it has no solid of that name. */
    int[] idsOf(Palette palette) {
        return byPalette.computeIfAbsent(palette, this::map);
    }

    private int[] map(Palette palette) {
        Map<String, Integer> solids = new HashMap<>();
        for (int id = 1; id < terrain.palette().size(); id++) {
            if (terrain.is(id, PhysicsMaterials.SOLID)) {
                solids.put(terrain.palette().material(id).name(), id);
            }
        }
        int[] ids = new int[palette.size()];
        for (int id = 1; id < ids.length; id++) {
            ids[id] = solids.getOrDefault(palette.material(id).name(), Palette.AIR);
        }
        return ids;
    }
}
