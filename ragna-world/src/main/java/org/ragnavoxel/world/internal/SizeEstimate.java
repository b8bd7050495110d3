package org.ragnavoxel.world.internal;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.Workers;

/** Tells beforehand how much heap an edit will take, so that one that cannot fit costs nothing. */
final class SizeEstimate {
    /** More than nearly any chunk of terrain takes, and than a block of two ids at random. */
    private static final double BYTES_A_CHUNK = 8 << 20;

    private static final double BYTES_A_BLOCK = 40 << 10;

    /** What a changed block takes at the least, in the lists of its chunk and of the changes. */
    private static final int LEAST_BYTES_A_BLOCK = 16;

    private static final int SAMPLES = 256;

    /** The largest samples are left out, so that a few unlucky ones refuse nothing. */
    private static final int OUTLIERS = 4;

    /** A sample is a cube of two blocks a side. */
    private static final int SAMPLE_SHIFT = 7;

    private SizeEstimate() {}

    /** Returns a size that an edit is very unlikely to exceed. */
    static double atMost(Stroke stroke, int level) {
        return stroke.chunkCount() * BYTES_A_CHUNK / (1 << (2 * level))
                + stroke.cubicMetres() * BYTES_A_BLOCK / (1 << (3 * level));
    }

    /**
     * Paints small cubes at random places, and returns a size that the edit very likely exceeds.
     */
    static long atLeast(Stroke stroke, ChunkLookup lookup, Cells generated, Workers workers) {
        int level = generated.finestLevel();
        int shift = Math.min(SAMPLE_SHIFT + level, Units.CHUNK_LEVEL);
        List<Box> cubes = stroke.boxes().stream().map(box -> box.touched(shift)).toList();
        double[] ends = cubes.stream().mapToDouble(Box::volume).toArray();
        Arrays.parallelPrefix(ends, Double::sum);
        double total = ends[ends.length - 1];
        var random = new SplittableRandom(1);
        int edge = 1 << (shift - level);
        var regions = new Region[SAMPLES];
        var atHand = new @Nullable VoxelVolume[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            int found = Arrays.binarySearch(ends, (i + 0.5) * total / SAMPLES);
            Box box = cubes.get(found < 0 ? ~found : found);
            regions[i] =
                    Region.cube(
                            level,
                            random.nextInt(box.minX(), box.maxX()) * edge,
                            random.nextInt(box.minY(), box.maxY()) * edge,
                            random.nextInt(box.minZ(), box.maxZ()) * edge,
                            edge);
            atHand[i] = lookup.inMemory(VoxelBoxes.chunkOf(regions[i]));
        }
        long[] bytes = new long[SAMPLES];
        workers.parallelFor(
                SAMPLES,
                i -> {
                    VoxelVolume chunk = atHand[i];
                    VoxelVolume before =
                            chunk != null
                                    ? chunk.slice(regions[i])
                                    : generated.readOrFill(regions[i]);
                    VolumeBuilder after = before.toBuilder();
                    stroke.brush().accept(after);
                    var changes = BlockChanges.between(before.grid(), after.build().grid());
                    bytes[i] = changes.addedBytes() + (long) LEAST_BYTES_A_BLOCK * changes.size();
                });
        Arrays.sort(bytes);
        return (long) (Arrays.stream(bytes, 0, SAMPLES - OUTLIERS).sum() * total / SAMPLES);
    }
}
