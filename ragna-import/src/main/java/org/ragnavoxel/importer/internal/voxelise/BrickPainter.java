package org.ragnavoxel.importer.internal.voxelise;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Makes a volume of a shell and its interior. A stretch with no surface is worked out once. */
final class BrickPainter {
    private static final int BLOCK = 64;
    private static final int ROWS = EDGE * EDGE;

    private final Shell shell;
    private final char @Nullable [][] interior;
    private final GridBuilder grid;
    private final long[][] masks;
    private final BitSet idsInBrick = new BitSet();

    // For each row of the line of bricks: its next voxel, its end, and the id of the gap that it is
    // in.
    private final int[] next = new int[ROWS];
    private final int[] ends = new int[ROWS];
    private final int[] gaps = new int[ROWS];

    private BrickPainter(Shell shell, char @Nullable [][] interior, VolumeBuilder out) {
        this.shell = shell;
        this.interior = interior;
        grid = out.grid();
        masks = new long[out.palette().size()][EDGE];
    }

    static VoxelVolume paint(
            Shell shell,
            char @Nullable [][] interior,
            Palette palette,
            HeapBudget budget,
            Progress progress) {
        int[] size =
                Arrays.stream(shell.size()).map(side -> EDGE * Math.ceilDiv(side, EDGE)).toArray();
        int across = Math.ceilDiv(size[2], BLOCK);
        var beams = new VoxelVolume[Math.ceilDiv(size[1], BLOCK) * across];
        var done = new AtomicInteger();
        JobSystem.global()
                .parallelFor(
                        beams.length,
                        1,
                        beam -> {
                            int y = beam / across * BLOCK;
                            int z = beam % across * BLOCK;
                            var region =
                                    new Region(
                                            0,
                                            0,
                                            y,
                                            z,
                                            size[0],
                                            Math.min(y + BLOCK, size[1]),
                                            Math.min(z + BLOCK, size[2]));
                            var out = new VolumeBuilder(palette, region);
                            new BrickPainter(shell, interior, out).paint(region);
                            beams[beam] = out.build();
                            budget.spend(beams[beam].bytes(), "voxels");
                            progress.reach((double) done.incrementAndGet() / beams.length);
                        });
        var all = new VolumeBuilder(palette, new Region(0, 0, 0, 0, size[0], size[1], size[2]));
        Arrays.stream(beams).forEach(all::paste);
        return all.build();
    }

    private void paint(Region region) {
        for (int y = region.minY(); y < region.maxY(); y += EDGE) {
            for (int z = region.minZ(); z < region.maxZ(); z += EDGE) {
                paintLine(y, z, region.maxX());
            }
        }
    }

    private void paintLine(int minY, int minZ, int maxX) {
        for (int row = 0; row < ROWS; row++) {
            int y = minY + row / EDGE;
            int z = minZ + row % EDGE;
            boolean inside = y < shell.size()[1] && z < shell.size()[2];
            next[row] = inside ? shell.layers()[y].rowStarts()[z] : 0;
            ends[row] = inside ? shell.layers()[y].rowStarts()[z + 1] : 0;
            gaps[row] = Palette.AIR;
        }
        for (int x = 0, end; x < maxX; x = end) {
            int nearest = maxX;
            for (int row = 0; row < ROWS; row++) {
                if (next[row] < ends[row]) {
                    nearest = Math.min(nearest, gather(row, minY + row / EDGE, x));
                }
            }
            end = Math.max(x + EDGE, nearest & -EDGE);
            for (int id = idsInBrick.nextSetBit(1); id >= 0; id = idsInBrick.nextSetBit(id + 1)) {
                for (int brick = x / EDGE; brick < end / EDGE; brick++) {
                    grid.paintBrick(brick, minY / EDGE, minZ / EDGE, masks[id], id);
                }
                Arrays.fill(masks[id], 0);
            }
            idsInBrick.clear();
        }
    }

    /**
     * Adds a row's cells in one brick to the masks, and returns the X of its first voxel from
     * there.
     */
    private int gather(int row, int y, int minX) {
        Layer layer = shell.layers()[y];
        int first = layer.xs()[next[row]];
        int from = 0;
        for (; next[row] < ends[row] && layer.xs()[next[row]] < minX + EDGE; next[row]++) {
            int x = layer.xs()[next[row]] - minX;
            mark(row, from, x, gaps[row]);
            mark(row, x, x + 1, layer.looks()[next[row]]);
            gaps[row] = interior == null ? Palette.AIR : interior[y][next[row]];
            from = x + 1;
        }
        mark(row, from, EDGE, gaps[row]);
        return first;
    }

    private void mark(int row, int from, int to, int id) {
        if (id != Palette.AIR && to > from) {
            masks[id][row / EDGE] |= ((1L << to) - (1L << from)) << (row % EDGE * EDGE);
            idsInBrick.set(id);
        }
    }
}
