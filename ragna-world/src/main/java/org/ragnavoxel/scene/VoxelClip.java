package org.ragnavoxel.scene;

import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** A box of voxels copied from a world, to be pasted into any with the same palette. Immutable. */
public final class VoxelClip {
    private static final int MAX_VOXELS = Region.MAX_CELLS - 2 * Bricks.EDGE;

    private final VoxelVolume cells;

    /** The part of {@link #cells} that was asked for. */
    private final Box box;

    private VoxelClip(VoxelVolume cells, Box box) {
        this.cells = cells;
        this.box = box;
    }

    /**
     * Copies a box of up to 255 m a side, in which whatever lies outside a scene is air. It makes
     * the pending edits there first, and generates on this thread what a streamer does not have at
     * hand.
     */
    public static VoxelClip copy(VoxelWorld world, Vector3ic minVoxel, Vector3ic maxVoxel) {
        Box voxels = VoxelBoxes.between(minVoxel, maxVoxel);
        requireSize('X', voxels.minX(), voxels.maxX());
        requireSize('Y', voxels.minY(), voxels.maxY());
        requireSize('Z', voxels.minZ(), voxels.maxZ());
        int level = world.finestLevel();
        Box box = voxels.touched(level);
        Box bricks = box.touched(Units.BRICK_LEVEL).scaled(Bricks.EDGE);
        var out = new VolumeBuilder(world.palette(), VoxelBoxes.regionOf(level, bricks));
        world.publish();
        voxels.touched(Units.CHUNK_LEVEL)
                .forEach((x, y, z) -> copy(world, new ChunkCoord(x, y, z), out));
        return new VoxelClip(out.build(), box);
    }

    private static void copy(VoxelWorld world, ChunkCoord coord, VolumeBuilder out) {
        if (world.hasPendingEdits(coord)) {
            world.flushEdits();
        }
        int level = world.finestLevel();
        Box part =
                VoxelBoxes.cellsOf(Region.ofChunk(coord, level))
                        .intersect(VoxelBoxes.cellsOf(out.region()));
        out.paste(
                world.snapshot(coord)
                        .map(Chunk::voxels)
                        .orElseGet(() -> world.snapshot().read(VoxelBoxes.regionOf(level, part))));
    }

    /** Returns the size in voxels. */
    public Vector3ic sizeVoxels() {
        return new Vector3i(
                        box.maxX() - box.minX(), box.maxY() - box.minY(), box.maxZ() - box.minZ())
                .mul(1 << cells.region().level());
    }

    /** Returns an edit that pastes it, air included, with its lowest corner at a voxel. */
    public Edit at(Vector3ic voxel) {
        return Edit.of(
                new Edit.Paste(
                        cells,
                        new Vector3i(box.minX(), box.minY(), box.minZ()),
                        new Vector3i(box.maxX(), box.maxY(), box.maxZ()),
                        voxel));
    }

    private static void requireSize(char axis, long min, long max) {
        if (max - min < 1 || max - min > MAX_VOXELS) {
            throw new IllegalArgumentException(
                    "A copy is 1 to %d voxels a side, but along %c it is %d"
                            .formatted(MAX_VOXELS, axis, max - min));
        }
    }
}
