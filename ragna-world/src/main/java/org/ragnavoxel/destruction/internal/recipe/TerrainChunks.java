package org.ragnavoxel.destruction.internal.recipe;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;

/** The terrain that a recipe is followed in, from its chunks. For one thread at a time. */
public final class TerrainChunks implements BlockSource {
    final Palette palette;

    private final int level;
    private final @Nullable ChunkBounds limits;
    private final Function<ChunkCoord, VoxelVolume> chunks;
    private final Map<ChunkCoord, VoxelVolume> known = new HashMap<>();

    /** Takes the world's finest level, its limits if it has any, and its chunks at that level. */
    public TerrainChunks(
            Palette palette,
            int level,
            @Nullable ChunkBounds limits,
            Function<ChunkCoord, VoxelVolume> chunks) {
        this.palette = palette;
        this.level = level;
        this.limits = limits;
        this.chunks = chunks;
    }

    /** Returns some chunks, and those that share a block of a level's cells with any of them. */
    public static Set<ChunkCoord> inWholeBlocks(Collection<ChunkCoord> chunks, int level) {
        int shift = Math.max(0, Units.BLOCK_LEVEL + level - Units.CHUNK_LEVEL);
        Set<ChunkCoord> all = new HashSet<>();
        for (ChunkCoord chunk : chunks) {
            Box.cube(chunk.x() >> shift, chunk.y() >> shift, chunk.z() >> shift, 1)
                    .scaled(1 << shift)
                    .forEach((x, y, z) -> all.add(new ChunkCoord(x, y, z)));
        }
        return all;
    }

    @Override
    public int level() {
        return level;
    }

    @Override
    public @Nullable ChunkBounds limits() {
        return limits;
    }

    @Override
    public VoxelVolume around(int x, int y, int z) {
        int shift = Units.CHUNK_LEVEL - Units.BLOCK_LEVEL - level;
        if (shift >= 0) {
            return known.computeIfAbsent(
                    new ChunkCoord(x >> shift, y >> shift, z >> shift), chunks);
        }
        // A block of large cubes spans several chunks.
        Region block = Region.cube(level, x << 6, y << 6, z << 6, Block.CELLS);
        var out = new VolumeBuilder(palette, block);
        Box.cube(x, y, z, 1)
                .scaled(1 << -shift)
                .forEach(
                        (i, j, k) ->
                                out.paste(known.computeIfAbsent(new ChunkCoord(i, j, k), chunks)));
        return out.build();
    }
}
