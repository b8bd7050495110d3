package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.internal.mesh.SectionKey.CELLS;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.ragnavoxel.sections.internal.SectionSource;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.Mesher;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/**
 * Meshes sections from terrain generated at their own level. Each job generates a rim around its
 * sections too, so it waits for no neighbour and no mesh has to be made twice.
 */
final class TerrainSections implements SectionSource {
    private static final int RIM_CELLS = 8;

    private final CheckedTerrain terrain;
    private final Queue<Mesher> idleMeshers = new ConcurrentLinkedQueue<>();

    TerrainSections(CheckedTerrain terrain) {
        this.terrain = terrain;
    }

    @Override
    public List<Built> column(int level, int x, int z) {
        HeightBand band = terrain.columnBand(regionOf(new SectionKey(level, x, 0, z), CELLS, 0));
        int last = CheckedTerrain.lastLayer(band, 1 << level);
        List<Built> sections = new ArrayList<>();
        for (int y = CheckedTerrain.firstLayer(band, 1 << level); y <= last; y++) {
            var key = new SectionKey(level, x, y, z);
            sections.addAll(build(List.of(key), regionOf(key, CELLS, RIM_CELLS)));
        }
        return sections;
    }

    @Override
    public List<Built> children(SectionKey parent) {
        List<SectionKey> keys = new ArrayList<>();
        for (int octant = 0; octant < 8; octant++) {
            keys.add(parent.child(octant));
        }
        return build(keys, regionOf(keys.getFirst(), 2 * CELLS, RIM_CELLS));
    }

    private List<Built> build(List<SectionKey> keys, Region withRim) {
        if (terrain.classify(withRim) != VoxelVolume.MIXED) {
            return keys.stream().map(key -> new Built(key, SectionMesh.EMPTY, false)).toList();
        }
        VoxelVolume cells = terrain.generate(withRim);
        Mesher idle = idleMeshers.poll();
        Mesher mesher = idle == null ? new Mesher(terrain.palette()) : idle;
        List<Built> sections = new ArrayList<>();
        for (SectionKey key : keys) {
            sections.add(new Built(key, mesher.mesh(cells, key), isRefinable(cells, key)));
        }
        idleMeshers.add(mesher);
        return sections;
    }

    /** Uniform cells may still hide something too small for their level. */
    private boolean isRefinable(VoxelVolume cells, SectionKey key) {
        if (key.level() <= terrain.finestLevel()) {
            return false;
        }
        Region region = regionOf(key, CELLS, 0);
        return cells.slice(region).uniformId() == VoxelVolume.MIXED
                || (terrain.classify(region) == VoxelVolume.MIXED
                        && terrain.columnBand(region).touches(region));
    }

    private static Region regionOf(SectionKey first, int cells, int rim) {
        return Region.cube(
                first.level(),
                first.x() * CELLS - rim,
                first.y() * CELLS - rim,
                first.z() * CELLS - rim,
                cells + 2 * rim);
    }
}
