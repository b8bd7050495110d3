package org.ragnavoxel.sections.internal;

import static org.ragnavoxel.voxel.internal.mesh.SectionKey.CELLS;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.work.internal.Phases;

/**
 * Meshes sections from cells of their own level. Each job reads a rim around its sections too, so
 * it waits for no neighbour and no mesh has to be made twice. Workers call it, many at once.
 */
public final class SectionBuilder {
    /**
     * A meshed section.
     *
     * @param refinable whether a finer level may show anything that this one does not
     */
    public record Built(SectionKey key, SectionMesh mesh, boolean refinable) {}

    private static final int RIM_CELLS = 8;

    private final Phases phases;
    private final Queue<SectionMesher> idleMeshers = new ConcurrentLinkedQueue<>();

    public SectionBuilder(Phases phases) {
        this.phases = phases;
    }

    /** Builds the sections worth drawing in one column of sections. */
    List<Built> column(Cells cells, int level, int x, int z) {
        Cells.Layers layers = cells.layers(regionOf(new SectionKey(level, x, 0, z)));
        List<Built> sections = new ArrayList<>();
        for (int y : layers.all()) {
            sections.addAll(siblings(cells, List.of(new SectionKey(level, x, y, z))));
        }
        return sections;
    }

    /** Builds the eight children of a section, in the order of their octants. */
    public List<Built> children(Cells cells, SectionKey parent) {
        List<SectionKey> keys = new ArrayList<>();
        for (int octant = 0; octant < 8; octant++) {
            keys.add(parent.child(octant));
        }
        return siblings(cells, keys);
    }

    /**
     * Builds siblings anew after an edit. That also reaches the sections beside it, which have no
     * faces to change if they are air, and whose rims can be costly to read.
     */
    List<Built> edited(Cells cells, List<SectionKey> keys) {
        List<SectionKey> filled =
                keys.stream().filter(key -> cells.classify(regionOf(key)) != Palette.AIR).toList();
        List<Built> built = filled.isEmpty() ? List.of() : siblings(cells, filled);
        return keys.stream()
                .map(
                        key ->
                                filled.contains(key)
                                        ? built.get(filled.indexOf(key))
                                        : new Built(key, SectionMesh.EMPTY, false))
                .toList();
    }

    /** Builds sections that have one parent. */
    List<Built> siblings(Cells cells, List<SectionKey> keys) {
        Region withRim = around(keys);
        if (cells.classify(withRim) != VoxelVolume.MIXED) {
            return keys.stream().map(key -> new Built(key, SectionMesh.EMPTY, false)).toList();
        }
        VoxelVolume volume = cells.readForDrawing(withRim);
        SectionMesher idle = idleMeshers.poll();
        SectionMesher mesher = idle == null ? new SectionMesher(cells.palette()) : idle;
        List<Built> sections = new ArrayList<>();
        for (SectionKey key : keys) {
            sections.add(build(cells, volume, key, mesher));
        }
        idleMeshers.add(mesher);
        phases.sectionsMeshed.add(keys.size());
        return sections;
    }

    private Built build(Cells cells, VoxelVolume volume, SectionKey key, SectionMesher mesher) {
        VoxelVolume own = volume.slice(regionOf(key));
        boolean refinable = cells.isFinerThan(own);
        if (!refinable && isBuried(cells, volume, own, key)) {
            return new Built(key, SectionMesh.EMPTY, false);
        }
        long start = System.nanoTime();
        SectionMesh mesh = mesher.mesh(volume, key);
        phases.meshing.addSince(start);
        return new Built(key, mesh, refinable);
    }

    /** Returns whether a section and its rim are one solid at every level, and so need no caps. */
    private static boolean isBuried(
            Cells cells, VoxelVolume volume, VoxelVolume own, SectionKey key) {
        if (own.uniformId() == VoxelVolume.MIXED || own.uniformId() == Palette.AIR) {
            return false;
        }
        Region withRim = around(List.of(key));
        return volume.slice(withRim).uniformId() != VoxelVolume.MIXED
                && (key.level() <= cells.finestLevel()
                        || cells.classify(withRim) != VoxelVolume.MIXED);
    }

    static Region regionOf(SectionKey key) {
        return Region.cube(key.level(), key.x() * CELLS, key.y() * CELLS, key.z() * CELLS, CELLS);
    }

    private static Region around(List<SectionKey> keys) {
        int[] min = {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE};
        int[] max = {Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE};
        for (SectionKey key : keys) {
            int[] place = {key.x(), key.y(), key.z()};
            for (int axis = 0; axis < 3; axis++) {
                min[axis] = Math.min(min[axis], place[axis] * CELLS - RIM_CELLS);
                max[axis] = Math.max(max[axis], (place[axis] + 1) * CELLS + RIM_CELLS);
            }
        }
        return new Region(keys.getFirst().level(), min[0], min[1], min[2], max[0], max[1], max[2]);
    }
}
