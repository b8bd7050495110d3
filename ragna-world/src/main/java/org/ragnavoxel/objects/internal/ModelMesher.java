package org.ragnavoxel.objects.internal;

import static org.ragnavoxel.voxel.internal.mesh.SectionKey.CELLS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.sections.internal.SectionMesher;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Meshes the models of one palette into an octree of sections for each frame. The cells are first
 * moved to zero, so that a model under a metre is one section at each level. Workers call it, many
 * at once.
 */
final class ModelMesher {
    /** A section's quads, on their way to the renderer. */
    record Upload(MeshNode node, SectionMesh mesh) {}

    /**
     * A meshed model.
     *
     * @param frames for each frame its coarsest sections: one, or none if it is all air
     * @param corner where the sections' zero lies from the pivot, in metres
     * @param metres the longest edge of the box around all frames
     */
    record Meshed(List<MeshNode[]> frames, Vector3dc corner, float metres, List<Upload> uploads) {}

    private record Section(SectionKey key, VoxelVolume cells) {}

    /** Coarsening swells a model, so it stops when one is this few cells long. */
    private static final int FEWEST_CELLS = 4;

    /** Small models come in hundreds, and each keeps to the thread that has it. */
    private static final int MOST_FOR_ONE_THREAD = 8;

    /** Workers take up other jobs only between loops, and a felled tree waits for its ground. */
    private static final int SECTIONS_A_WORKER = 12;

    private final Palette palette;
    private final JobSystem jobs;
    private final Queue<SectionMesher> idleMeshers = new ConcurrentLinkedQueue<>();

    ModelMesher(Palette palette, JobSystem jobs) {
        this.palette = palette;
        this.jobs = jobs;
    }

    Meshed mesh(ObjectModel model) {
        return mesh(model, ModelBounds.of(model));
    }

    /** Takes whole bricks around all that is not air. It is quickest if they start at zero. */
    Meshed mesh(ObjectModel model, Box solid) {
        int level = model.frame(0).region().level();
        int[] size = {
            solid.maxX() - solid.minX(), solid.maxY() - solid.minY(), solid.maxZ() - solid.minZ()
        };
        var extent = new Box(0, 0, 0, size[0], size[1], size[2]);
        int longest = Math.max(size[0], Math.max(size[1], size[2]));
        var frames = new MeshNode[model.frameCount()][];
        List<Upload> uploads = new ArrayList<>();
        for (int frame = 0; frame < frames.length; frame++) {
            VoxelVolume moved =
                    movedToZero(
                            model.frame(frame),
                            solid,
                            wholeSections(level, size[0], size[1], size[2]));
            frames[frame] = meshLevels(moved, extent.scaled(1 << level), longest, uploads);
        }
        double cell = Units.cellMetres(level);
        Vector3d corner = new Vector3d(solid.minX(), solid.minY(), solid.minZ()).mul(cell);
        return new Meshed(
                List.of(frames), corner.sub(model.pivot()), (float) (longest * cell), uploads);
    }

    /** Moves the cells in a box to zero, a row of sections at a time. */
    private VoxelVolume movedToZero(VoxelVolume cells, Box solid, Region whole) {
        if ((solid.minX() | solid.minY() | solid.minZ()) == 0) {
            return joined(whole, new VoxelVolume[] {cells});
        }
        int deep = whole.maxZ() / CELLS;
        var rows = new VoxelVolume[deep * (whole.maxY() / CELLS)];
        jobs.parallelFor(
                rows.length,
                batchOf(rows.length),
                i -> {
                    int y = i / deep * CELLS;
                    int z = i % deep * CELLS;
                    var row =
                            new Region(whole.level(), 0, y, z, whole.maxX(), y + CELLS, z + CELLS);
                    rows[i] =
                            new VolumeBuilder(palette, row)
                                    .pasteAt(cells, -solid.minX(), -solid.minY(), -solid.minZ())
                                    .build();
                });
        return rows.length == 1 ? rows[0] : joined(whole, rows);
    }

    private VoxelVolume joined(Region whole, VoxelVolume[] parts) {
        var builder = new VolumeBuilder(palette, whole);
        for (VoxelVolume part : parts) {
            builder.paste(part);
        }
        return builder.build();
    }

    /** Meshes all levels at once: the coarse ones have few sections, and those take longest. */
    private MeshNode[] meshLevels(VoxelVolume finest, Box voxels, int longest, List<Upload> out) {
        List<Section> sections = new ArrayList<>();
        VoxelVolume cells = finest;
        for (int across = longest; ; across = (across + 1) / 2) {
            List<SectionKey> keys = occupied(cells);
            for (SectionKey key : keys) {
                sections.add(new Section(key, cells));
            }
            if (across <= FEWEST_CELLS || cells.region().level() == Units.MAX_LEVEL) {
                break;
            }
            cells = coarsen(cells, keys);
        }
        int finestLevel = finest.region().level();
        var meshes = new SectionMesh[sections.size()];
        // Each turn takes the coarsest that is left, however the loop shares its indices out.
        var left = new AtomicInteger(meshes.length);
        IntConsumer meshNext =
                _ -> {
                    int i = left.decrementAndGet();
                    SectionKey key = sections.get(i).key;
                    meshes[i] =
                            Caps.fold(
                                    meshSection(sections.get(i).cells, key),
                                    key.level() > finestLevel);
                };
        while (left.get() > 0) {
            int count = Math.min(left.get(), SECTIONS_A_WORKER * jobs.workers());
            jobs.parallelFor(count, batchOf(meshes.length), meshNext);
        }
        Map<SectionKey, MeshNode> nodes = new HashMap<>();
        List<MeshNode> roots = new ArrayList<>();
        for (int i = 0; i < meshes.length; i++) {
            SectionKey key = sections.get(i).key;
            List<MeshNode> children = new ArrayList<>();
            for (int octant = 0; octant < 8 && key.level() > finestLevel; octant++) {
                MeshNode child = nodes.get(key.child(octant));
                if (child != null) {
                    children.add(child);
                }
            }
            var node = new MeshNode(key, voxels, children);
            nodes.put(key, node);
            if (key.level() == cells.region().level()) {
                roots.add(node);
            }
            if (meshes[i].quadCount() > 0) {
                out.add(new Upload(node, meshes[i]));
            }
        }
        return roots.toArray(MeshNode[]::new);
    }

    private static int batchOf(int count) {
        return count <= MOST_FOR_ONE_THREAD ? MOST_FOR_ONE_THREAD : 1;
    }

    /** Returns the next level, each of whose sections is made apart from the others. */
    private VoxelVolume coarsen(VoxelVolume cells, List<SectionKey> occupied) {
        Region all = cells.region();
        int level = all.level() + 1;
        List<Region> parents =
                occupied.stream().map(key -> withSiblings(key, all)).distinct().toList();
        var parts = new VoxelVolume[parents.size()];
        jobs.parallelFor(
                parts.length, 1, i -> parts[i] = cells.slice(parents.get(i)).coarsen(level));
        Region whole = wholeSections(level, all.maxX() / 2, all.maxY() / 2, all.maxZ() / 2);
        return joined(whole, parts);
    }

    private static Region withSiblings(SectionKey key, Region within) {
        int x = (key.x() & -2) * CELLS;
        int y = (key.y() & -2) * CELLS;
        int z = (key.z() & -2) * CELLS;
        return new Region(
                key.level(),
                x,
                y,
                z,
                Math.min(x + 2 * CELLS, within.maxX()),
                Math.min(y + 2 * CELLS, within.maxY()),
                Math.min(z + 2 * CELLS, within.maxZ()));
    }

    private static List<SectionKey> occupied(VoxelVolume cells) {
        Grid grid = cells.grid();
        List<SectionKey> keys = new ArrayList<>();
        grid.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            if (grid.block(x, y, z).uniformId() != Palette.AIR) {
                                keys.add(new SectionKey(cells.region().level(), x, y, z));
                            }
                        });
        return keys;
    }

    private SectionMesh meshSection(VoxelVolume cells, SectionKey key) {
        SectionMesher idle = idleMeshers.poll();
        SectionMesher mesher = idle == null ? new SectionMesher(palette) : idle;
        SectionMesh mesh = mesher.mesh(cells, key);
        idleMeshers.add(mesher);
        return mesh;
    }

    private static Region wholeSections(int level, int x, int y, int z) {
        int up = CELLS - 1;
        return new Region(level, 0, 0, 0, (x + up) & -CELLS, (y + up) & -CELLS, (z + up) & -CELLS);
    }
}
