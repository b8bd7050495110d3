package org.ragnavoxel.physics.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * A world at one moment in full detail, for one job. It holds the chunks that were in memory around
 * a place, and can generate the rest. A block is 64³ cells of the world's finest level.
 */
public final class TerrainSnapshot implements BlockSource {
    /** What is not in memory is generated in cubes of {@code 1 << CUBE_SHIFT} blocks a side. */
    private static final int CUBE_SHIFT = 1;

    private final WorldSnapshot cells;
    private final @Nullable ChunkBounds limits;
    private final Map<ChunkCoord, VoxelVolume> chunks = new HashMap<>();
    private final Map<ChunkCoord, Integer> classes = new HashMap<>();
    private final Map<Region, VoxelVolume> generated = new HashMap<>();

    /** Takes a snapshot with no chunk in it yet, on the world's thread. */
    public TerrainSnapshot(VoxelWorld world) {
        cells = world.snapshot();
        limits = world.limits().orElse(null);
    }

    /** Adds the chunks in memory that a box of voxels touches, on the world's thread. */
    public TerrainSnapshot including(VoxelWorld world, Box voxels) {
        voxels.touched(Units.CHUNK_LEVEL)
                .forEach(
                        (x, y, z) ->
                                chunks.computeIfAbsent(
                                        new ChunkCoord(x, y, z),
                                        chunk ->
                                                world.snapshot(chunk)
                                                        .map(Chunk::voxels)
                                                        .orElse(null)));
        return this;
    }

    public long version() {
        return cells.version();
    }

    @Override
    public int level() {
        return cells.finestLevel();
    }

    @Override
    public @Nullable ChunkBounds limits() {
        return limits;
    }

    @Override
    public boolean isBedrock(int y) {
        return limits != null && y < 0;
    }

    @Override
    public boolean isLoaded(int x, int y, int z) {
        if (chunkShift() < 0) {
            return true;
        }
        ChunkCoord chunk = chunkOf(x, y, z);
        return chunks.containsKey(chunk) || classOf(chunk) != VoxelVolume.MIXED;
    }

    @Override
    public VoxelVolume around(int x, int y, int z) {
        VoxelVolume chunk = chunkShift() < 0 ? null : chunks.get(chunkOf(x, y, z));
        if (chunk != null) {
            return chunk;
        }
        int id = chunkShift() < CUBE_SHIFT ? VoxelVolume.MIXED : classOf(chunkOf(x, y, z));
        int mask = -1 << CUBE_SHIFT;
        Region cube =
                Region.cube(
                        level(),
                        (x & mask) << 6,
                        (y & mask) << 6,
                        (z & mask) << 6,
                        64 << CUBE_SHIFT);
        return generated.computeIfAbsent(
                cube, _ -> id == VoxelVolume.MIXED ? generate(cube) : filled(cube, id));
    }

    /** Returns whether all the chunks that a box of voxels touches are loaded or uniform. */
    public boolean holds(Box voxels) {
        boolean[] all = {true};
        voxels.touched(Units.CHUNK_LEVEL)
                .forEach(
                        (x, y, z) -> {
                            var chunk = new ChunkCoord(x, y, z);
                            all[0] &=
                                    chunks.containsKey(chunk)
                                            || classOf(chunk) != VoxelVolume.MIXED;
                        });
        return all[0];
    }

    /** Works a region out from the terrain source and the edits. */
    public VoxelVolume generate(Region region) {
        int id = cells.classify(region);
        return id == VoxelVolume.MIXED ? cells.read(region) : filled(region, id);
    }

    private VoxelVolume filled(Region region, int id) {
        var out = new VolumeBuilder(cells.palette(), region);
        return (id == Palette.AIR ? out : out.fill(id)).build();
    }

    private int classOf(ChunkCoord chunk) {
        return classes.computeIfAbsent(chunk, _ -> cells.classify(Region.ofChunk(chunk, level())));
    }

    /** Below 0, a block spans several chunks. */
    private int chunkShift() {
        return Units.CHUNK_LEVEL - Units.BLOCK_LEVEL - level();
    }

    private ChunkCoord chunkOf(int x, int y, int z) {
        int shift = chunkShift();
        return new ChunkCoord(x >> shift, y >> shift, z >> shift);
    }
}
