package org.ragnavoxel.destruction.internal;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChunkChange;

/** Edits of one author that lie together, as the blocks that they replaced. */
final class EditDamage extends PendingDamage {
    /** Edits that lie within this many voxels of each other are searched together. */
    private static final int NEARBY_VOXELS = 8 * Units.VOXELS_PER_METRE;

    private static final int MOST_CHUNKS = 27;

    /** More versions of a block are folded into one, however long the search is put off. */
    private static final int MOST_VERSIONS = 4;

    private final PhysicsMaterials materials;
    private final boolean searchesGains;
    private final Map<Region, List<VoxelVolume>> replaced = new LinkedHashMap<>();

    /**
     * Starts with one change.
     *
     * @param searchesGains whether voxels that were added must be attached too
     */
    EditDamage(
            ChunkChange change, Author author, boolean searchesGains, PhysicsMaterials materials) {
        super(author, blocksAround(change));
        this.searchesGains = searchesGains;
        this.materials = materials;
        add(change);
    }

    /** Starts with a block that a save has kept. */
    EditDamage(VoxelVolume before, Author author, PhysicsMaterials materials) {
        super(author, VoxelBoxes.voxelsOf(before.region()));
        this.materials = materials;
        searchesGains = false;
        keep(before);
    }

    /** Takes another such block in if it lies near, and returns whether it does. */
    boolean absorb(VoxelVolume before, Author by) {
        boolean near = extendTo(VoxelBoxes.voxelsOf(before.region()), by, false);
        if (near) {
            keep(before);
        }
        return near;
    }

    /** Takes a change in too if it is of the same kind and lies near, and returns whether it is. */
    boolean absorb(ChunkChange change, Author by, boolean withGains) {
        boolean near = extendTo(blocksAround(change), by, withGains);
        if (near) {
            add(change);
        }
        return near;
    }

    @Override
    void forEachReplaced(Consumer<VoxelVolume> block) {
        replaced.values().forEach(versions -> versions.forEach(block));
    }

    private boolean extendTo(Box changed, Author by, boolean withGains) {
        if (begun
                || !by.equals(author)
                || withGains != searchesGains
                || !voxels.grown(NEARBY_VOXELS).overlaps(changed)
                || voxels.union(changed).touched(Units.CHUNK_LEVEL).count() > MOST_CHUNKS) {
            return false;
        }
        voxels = voxels.union(changed);
        return true;
    }

    /** Returns whether the edits were all made in air, and so can have cut nothing off. */
    boolean isEmpty() {
        return replaced.isEmpty();
    }

    @Override
    Cause cause() {
        return DestructionCauses.FRACTURE;
    }

    @Override
    void applyTo(Fracture fracture, PhysicsMaterials kinds, int level) {
        replaced.values()
                .forEach(blocks -> blocks.forEach(block -> fracture.compare(block, searchesGains)));
    }

    @Override
    long bytes() {
        return replaced.values().stream().flatMap(List::stream).mapToLong(VoxelVolume::bytes).sum();
    }

    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    private void add(ChunkChange change) {
        VoxelVolume before = change.before().voxels();
        Grid old = before.grid();
        Grid now = change.after().voxels().grid();
        int level = before.region().level();
        VoxelBoxes.changedBy(change)
                .touched(Units.BLOCK_LEVEL + level)
                .forEach(
                        (x, y, z) -> {
                            Block block = old.block(x, y, z);
                            if (block != now.block(x, y, z)
                                    && (searchesGains || block.uniformId() != Palette.AIR)) {
                                Box bricks = old.bricks().inBlock(x, y, z);
                                keep(before.slice(VoxelBoxes.regionOfBricks(level, bricks)));
                            }
                        });
    }

    private void keep(VoxelVolume block) {
        List<VoxelVolume> versions =
                replaced.computeIfAbsent(block.region(), _ -> new ArrayList<>(1));
        versions.add(block);
        if (versions.size() > MOST_VERSIONS) {
            VoxelVolume folded = fold(versions);
            versions.clear();
            versions.add(folded);
        }
    }

    /** Returns a block that is hard where any version is, and else foliage where any is. */
    private VoxelVolume fold(List<VoxelVolume> versions) {
        var out = new VolumeBuilder(materials.palette(), versions.getFirst().region());
        GridBuilder grid = out.grid();
        long[] mask = new long[EDGE];
        for (int kind : new int[] {PhysicsMaterials.SOFT, PhysicsMaterials.HARD}) {
            int id = materials.anyId(kind);
            for (VoxelVolume version : id == Palette.AIR ? List.<VoxelVolume>of() : versions) {
                Grid cells = version.grid();
                grid.bricks()
                        .forEach(
                                (x, y, z) -> {
                                    Block block = cells.block(x >> 3, y >> 3, z >> 3);
                                    int brick = Block.brickIndex(x, y, z);
                                    if (materials.has(block, brick, kind)) {
                                        materials.select(block, brick, kind, mask);
                                        grid.paintBrick(x, y, z, mask, id);
                                    }
                                });
            }
        }
        return out.build();
    }

    private static Box blocksAround(ChunkChange change) {
        int shift = Units.BLOCK_LEVEL + change.after().voxels().region().level();
        return VoxelBoxes.changedBy(change)
                .touched(shift)
                .scaled(1 << shift)
                .intersect(VoxelBoxes.voxelsOf(change.coord()));
    }
}
