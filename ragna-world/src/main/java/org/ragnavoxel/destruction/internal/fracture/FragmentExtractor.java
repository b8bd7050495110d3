package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Moves the cells of islands that fall out of their blocks. Several threads may do so at once. */
final class FragmentExtractor {
    /** A smaller part of a section may be a single shard. */
    private static final int FEWEST_SECTION_PARTS = 200;

    /** Smaller islands come in dozens, each on a worker of its own. */
    private static final int FEWEST_BRICKS_SHARED = 8000;

    private final PhysicsMaterials materials;
    private final int level;
    private final JobSystem jobs;
    private final Consumer<VoxelVolume> onCells;

    FragmentExtractor(
            PhysicsMaterials materials, int level, Consumer<VoxelVolume> onCells, JobSystem jobs) {
        this.jobs = jobs;
        this.onCells = onCells;
        this.materials = materials;
        this.level = level;
    }

    /** Copies an island into a volume of its own, whose lowest brick is at zero. */
    @Nullable Fragment copy(Island island) {
        var min = new Vector3i(Integer.MAX_VALUE);
        var max = new Vector3i(Integer.MIN_VALUE);
        var at = new Vector3i();
        for (BrickPart part : island.parts) {
            at.set(
                    part.node.brickX(part.brick),
                    part.node.brickY(part.brick),
                    part.node.brickZ(part.brick));
            min.min(at);
            max.max(at);
        }
        for (FoliageClump clump : island.clumps) {
            min.min(at.set(clump.x, clump.y, clump.z).mul(4));
            max.max(at.add(3, 3, 3));
        }
        max.sub(min).add(1, 1, 1).mul(EDGE);
        var out =
                new VolumeBuilder(
                        materials.palette(), new Region(level, 0, 0, 0, max.x, max.y, max.z));
        if (island.parts.size() + FoliageClump.BRICKS * island.clumps.size()
                < FEWEST_BRICKS_SHARED) {
            copy(island.parts, island.clumps, min, out.grid());
        } else {
            copyInLayers(island, min, out.grid());
        }
        VoxelVolume cells = out.build();
        onCells.accept(cells);
        boolean section =
                !island.parts.isEmpty()
                        && Cracks.isSection(island.parts.getFirst().shard)
                        && island.parts.size() > FEWEST_SECTION_PARTS;
        VoxelShape solid =
                section
                        ? VoxelShape.rough(cells, materials)
                        : VoxelShape.of(cells, materials, null, jobs);
        double brickMetres = EDGE * out.region().cellMetres();
        return solid == null
                ? null
                : new Fragment(solid, new Vector3d(min).mul(brickMetres).add(solid.pivot()));
    }

    /** Has each layer of blocks filled by a worker. */
    private void copyInLayers(Island island, Vector3i min, GridBuilder to) {
        Box all = to.bricks();
        Grid[] layers = new Grid[Math.ceilDiv(all.maxY(), EDGE)];
        List<List<BrickPart>> parts =
                Stream.<List<BrickPart>>generate(ArrayList::new).limit(layers.length).toList();
        for (BrickPart part : island.parts) {
            parts.get((part.node.brickY(part.brick) - min.y) / EDGE).add(part);
        }
        jobs.parallelFor(
                layers.length,
                1,
                y -> {
                    int top = Math.min(EDGE * (y + 1), all.maxY());
                    var layer =
                            new GridBuilder(new Box(0, EDGE * y, 0, all.maxX(), top, all.maxZ()));
                    copy(parts.get(y), island.clumps, min, layer);
                    layers[y] = layer.build();
                });
        for (Grid layer : layers) {
            to.paste(layer);
        }
    }

    /** Copies some parts, and the foliage that lies at the heights of a grid. */
    private void copy(
            List<BrickPart> parts, List<FoliageClump> clumps, Vector3i min, GridBuilder to) {
        long[] soft = new long[EDGE];
        long[] scratch = new long[EDGE];
        for (BrickPart part : parts) {
            copy(part.node, part.brick, part.mask, to, min, scratch);
        }
        int bottom = min.y + to.bricks().minY();
        int top = min.y + to.bricks().maxY();
        for (FoliageClump clump : clumps) {
            boolean meets = 4 * clump.y < top && 4 * (clump.y + 1) > bottom;
            for (int index = 0; meets && index < FoliageClump.BRICKS; index++) {
                int brick = clump.brick(index);
                int y = clump.node.brickY(brick);
                if (y >= bottom && y < top && clump.node.selectSoft(brick, soft)) {
                    copy(clump.node, brick, soft, to, min, scratch);
                }
            }
        }
    }

    /** Returns a node's block without what is destroyed or falls. */
    VoxelVolume remainder(SearchNode node) {
        var out =
                new VolumeBuilder(
                        materials.palette(),
                        Region.cube(level, node.x << 6, node.y << 6, node.z << 6, Block.CELLS));
        VoxelVolume source = node.source();
        if (source != null) {
            out.paste(source);
        }
        GridBuilder grid = out.grid();
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            long[] carved = node.carved(brick);
            if (carved != null) {
                erase(node, brick, carved, grid);
            }
            BrickPart[] parts = node.knownParts(brick);
            for (int i = 0; parts != null && i < parts.length; i++) {
                Island island = parts[i].island;
                if (island != null && island.leaves()) {
                    erase(node, brick, parts[i].mask, grid);
                }
            }
        }
        long[] soft = new long[EDGE];
        for (FoliageClump clump : node.clumps) {
            if (clump != null && clump.owner != null && clump.owner.leaves()) {
                for (int index = 0; index < FoliageClump.BRICKS; index++) {
                    if (node.selectSoft(clump.brick(index), soft)) {
                        erase(node, clump.brick(index), soft, grid);
                    }
                }
            }
        }
        return out.build();
    }

    private static void erase(SearchNode node, int brick, long[] mask, GridBuilder grid) {
        grid.paintBrick(
                node.brickX(brick), node.brickY(brick), node.brickZ(brick), mask, Palette.AIR);
    }

    private void copy(
            SearchNode node, int brick, long[] mask, GridBuilder to, Vector3i min, long[] scratch) {
        var at = new Vector3i(node.brickX(brick), node.brickY(brick), node.brickZ(brick));
        materials.copy(node.block(), brick, mask, to, at.sub(min), scratch);
    }
}
