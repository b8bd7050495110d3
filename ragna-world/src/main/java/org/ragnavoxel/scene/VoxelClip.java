package org.ragnavoxel.scene;

import java.util.Optional;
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
import org.ragnavoxel.world.WorldSnapshot;

/** A box of voxels copied from a world, to be pasted into any with the same palette. Immutable. */
public final class VoxelClip {
    private static final int MAX_VOXELS = Region.MAX_CELLS - 2 * Bricks.EDGE;

    /** What a copy has to generate or read may take this part of the heap. */
    private static final int HEAP_SHARE = 4;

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
     *
     * @throws IllegalStateException if that would take more than a quarter of the heap
     */
    public static VoxelClip copy(VoxelWorld world, Vector3ic minVoxel, Vector3ic maxVoxel) {
        Box voxels = Box.between(minVoxel, maxVoxel);
        requireSize('X', voxels.minX(), voxels.maxX());
        requireSize('Y', voxels.minY(), voxels.maxY());
        requireSize('Z', voxels.minZ(), voxels.maxZ());
        int level = world.finestLevel();
        Box box = voxels.touched(level);
        Box bricks = box.touched(Units.BRICK_LEVEL).scaled(Bricks.EDGE);
        var out = new VolumeBuilder(world.palette(), VoxelBoxes.regionOf(level, bricks));
        world.publish();
        long[] read = {0};
        voxels.touched(Units.CHUNK_LEVEL)
                .forEach(
                        (x, y, z) -> {
                            read[0] += copy(world, new ChunkCoord(x, y, z), out);
                            requireRoom(read[0]);
                        });
        world.liquidOverlay().ifPresent(liquid -> liquid.paint(out, minVoxel, maxVoxel));
        return new VoxelClip(out.build(), box);
    }

    /** Returns the size of the cells that were not in memory. */
    private static long copy(VoxelWorld world, ChunkCoord coord, VolumeBuilder out) {
        if (world.hasPendingEdits(coord)) {
            world.flushEdits();
        }
        int level = world.finestLevel();
        Box box =
                VoxelBoxes.cellsOf(Region.ofChunk(coord, level))
                        .intersect(VoxelBoxes.cellsOf(out.region()));
        Region part = VoxelBoxes.regionOf(level, box);
        WorldSnapshot snapshot = world.snapshot();
        int id = snapshot.classify(part);
        if (id != VoxelVolume.MIXED) {
            out.fillBox(box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), id);
            return 0;
        }
        Optional<Chunk> atHand = world.snapshot(coord);
        VoxelVolume cells = atHand.map(Chunk::voxels).orElseGet(() -> snapshot.read(part));
        out.paste(cells);
        return atHand.isPresent() ? 0 : cells.bytes();
    }

    private static void requireRoom(long bytes) {
        long most = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
        if (bytes > most) {
            throw new IllegalStateException(
                    "The copy needs more than the %d MiB of heap that one may take. Copy a smaller box, or raise -Xmx."
                            .formatted(most >> 20));
        }
    }

    /** Returns the size in voxels. */
    public Vector3ic sizeVoxels() {
        return new Vector3i(
                        box.maxX() - box.minX(), box.maxY() - box.minY(), box.maxZ() - box.minZ())
                .mul(1 << cells.region().level());
    }

    /** Returns an edit that pastes it, air included, with its lowest corner at a voxel. */
    public Edit at(Vector3ic voxel) {
        return Edit.of(new Edit.Paste(cells, box.min(), box.max(), voxel));
    }

    private static void requireSize(char axis, long min, long max) {
        if (max - min < 1 || max - min > MAX_VOXELS) {
            throw new IllegalArgumentException(
                    "A copy is 1 to %d voxels a side, but along %c it is %d"
                            .formatted(MAX_VOXELS, axis, max - min));
        }
    }
}
