package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.function.Consumer;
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
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Moves the cells of islands that fall out of their blocks. Several threads may do so at once. */
final class FragmentExtractor {
    /** A smaller part of a section may be a single shard. */
    private static final int FEWEST_SECTION_PARTS = 200;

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
        GridBuilder grid = out.grid();
        long[] soft = new long[EDGE];
        long[] scratch = new long[EDGE];
        for (BrickPart part : island.parts) {
            copy(part.node, part.brick, part.mask, grid, min, scratch);
        }
        for (FoliageClump clump : island.clumps) {
            for (int index = 0; index < FoliageClump.BRICKS; index++) {
                if (clump.node.selectSoft(clump.brick(index), soft)) {
                    copy(clump.node, clump.brick(index), soft, grid, min, scratch);
                }
            }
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
