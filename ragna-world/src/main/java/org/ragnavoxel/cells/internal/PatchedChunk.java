package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A generated chunk with a few edits. Its coarsened voxels differ by a cell here and there from
 * what the source makes, so using them everywhere would have the first dig remesh the whole chunk.
 * Up to the level of bricks they are used only where it has changed.
 *
 * @param patches the boxes of voxels that have changed, each of whole blocks
 */
public record PatchedChunk(Chunk chunk, List<Box> patches) implements ChunkHandle {
    /** From this level on, the whole chunk takes the place of the source. */
    public static final int FIRST_WHOLE_LEVEL = Units.BRICK_LEVEL + 1;

    private static final int MOST_PATCHES = 64;

    /**
     * Returns the handle for a chunk after a change to some blocks, given the one before if it had
     * any.
     */
    public static ChunkHandle after(@Nullable ChunkHandle before, Chunk chunk, Box blocks) {
        List<Box> patches = new ArrayList<>();
        if (before instanceof PatchedChunk patched && patched.patches.size() < MOST_PATCHES) {
            patches.addAll(patched.patches);
        } else if (before != null) {
            return new Held(chunk);
        }
        patches.removeIf(blocks::contains);
        if (patches.stream().noneMatch(patch -> patch.contains(blocks))) {
            patches.add(blocks);
        }
        return new PatchedChunk(chunk, List.copyOf(patches));
    }

    @Override
    public ChunkCoord coord() {
        return chunk.coord();
    }

    @Override
    public Optional<Chunk> held() {
        return Optional.of(chunk);
    }

    @Override
    public Chunk atLevel(int level) {
        return chunk;
    }

    @Override
    public boolean isFinerThan(Region region) {
        return chunk.isFinerThan(region);
    }

    @Override
    public boolean isWholeAt(int level) {
        return level >= FIRST_WHOLE_LEVEL || level == chunk.voxels().region().level();
    }

    @Override
    public void copyTo(VolumeBuilder out) {
        Region to = out.region();
        if (isWholeAt(to.level())) {
            chunk.copyTo(out);
            return;
        }
        for (Box patch : patches) {
            Box in = patch.touched(to.level()).intersect(VoxelBoxes.cellsOf(to));
            if (!in.isEmpty()) {
                var part =
                        new VolumeBuilder(
                                chunk.voxels().palette(), VoxelBoxes.regionOf(to.level(), in));
                chunk.copyTo(part);
                out.paste(part.build());
            }
        }
    }
}
