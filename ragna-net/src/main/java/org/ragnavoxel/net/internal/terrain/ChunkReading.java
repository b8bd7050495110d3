package org.ragnavoxel.net.internal.terrain;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/** One version of a changed chunk, from which one worker makes what players are sent. */
final class ChunkReading {
    /** With more blocks to look at, coarsening the whole chunk or reading the store is quicker. */
    private static final int MOST_BLOCKS_TO_COARSEN = 96;

    final int version;

    private final WorldSnapshot world;
    private final ChunkCoord coord;
    private final boolean atHand;
    private final BlockHashes earlier;
    private final @Nullable BitSet touched;
    private @Nullable VoxelVolume voxels;
    private @Nullable VoxelVolume generated;
    private @Nullable BlockHashes hashes;

    /** Takes the chunk as it is now, on the engine's thread. */
    ChunkReading(VoxelWorld terrain, SharedChunk chunk) {
        world = terrain.snapshot();
        coord = chunk.coord;
        voxels = terrain.snapshot(coord).map(Chunk::voxels).orElse(null);
        atHand = voxels != null;
        version = chunk.version;
        earlier = chunk.hashes;
        touched = chunk.touched == null ? null : (BitSet) chunk.touched.clone();
    }

    /** Returns whether it may have read a store, which has only a chunk's newest version. */
    boolean mayHaveReadLater() {
        return !atHand;
    }

    @Nullable BlockHashes hashesIfMade() {
        return hashes;
    }

    BlockHashes hashes() {
        if (hashes == null) {
            BitSet places = touched;
            if (places == null) {
                places = new BitSet();
                places.set(0, voxels().grid().blockCount());
            }
            hashes =
                    places.isEmpty()
                            ? earlier
                            : earlier.updated(places, voxels().grid(), generated().grid());
        }
        return hashes;
    }

    /**
     * Returns the diff, from generation, of the blocks that a client lacks.
     *
     * @param theirs what the client has
     * @param trusted false if its generated blocks may be other than the server's
     */
    byte[] diffFor(BlockHashes theirs, boolean trusted) {
        var diff = new ChunkDiff();
        for (int place : hashes().differences(theirs).stream().toArray()) {
            Grid now = voxels().grid();
            if (hashes().has(place)) {
                diff.add(
                        place,
                        now.bricksAt(place),
                        trusted ? generated().grid().blockAt(place) : null,
                        now.blockAt(place));
            } else {
                diff.restore(place);
            }
        }
        return diff.toBytes();
    }

    /** Returns the chunk at a level coarser than the finest. */
    VoxelVolume coarse(int level) {
        boolean few =
                atHand
                        && touched != null
                        && earlier.size() + touched.cardinality() <= MOST_BLOCKS_TO_COARSEN;
        if (world.finestLevel() >= Units.BRICK_LEVEL || (level > Units.BRICK_LEVEL && !few)) {
            return world.read(Region.ofChunk(coord, level));
        }
        // Coarsened voxels differ a little from generated cells everywhere, which need not be sent.
        VolumeBuilder out = coarseStart(world, coord, Units.BRICK_LEVEL).toBuilder();
        VoxelVolume now = voxels();
        for (int place : hashes().places().stream().toArray()) {
            out.paste(
                    now.with(now.grid().slice(now.grid().bricksAt(place)))
                            .coarsen(Units.BRICK_LEVEL));
        }
        return out.build().coarsen(level);
    }

    VoxelVolume coarseStart(int level) {
        return coarseStart(world, coord, level);
    }

    /** Returns the cells that both sides take the diff of a coarse chunk from. */
    static VoxelVolume coarseStart(WorldSnapshot world, ChunkCoord coord, int level) {
        Region region = Region.ofChunk(coord, level);
        return level == Units.BRICK_LEVEL
                ? world.readGenerated(region)
                : new VolumeBuilder(world.palette(), region).build();
    }

    private VoxelVolume voxels() {
        if (voxels == null) {
            voxels = world.read(Region.ofChunk(coord, world.finestLevel()));
        }
        return voxels;
    }

    private VoxelVolume generated() {
        if (generated == null) {
            generated = world.generatedChunk(coord);
        }
        return generated;
    }
}
