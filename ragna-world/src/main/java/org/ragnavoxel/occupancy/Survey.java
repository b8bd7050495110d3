package org.ragnavoxel.occupancy;

import static org.ragnavoxel.voxel.Units.CHUNK_LEVEL;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;

/**
 * One computation of coverage. It cuts the chunks into tiles and counts those in parallel, a wave
 * at a time, which bounds what waits for the caller when workers may not write the segment.
 */
final class Survey {
    /** A tile is up to 32³ cells, whose counts fit a core's cache. */
    private static final int TILE_SHIFT = 5;

    private static final int WAVE = 256;

    private record Cell(int x, int y, int z) {}

    private final VoxelReader reader;
    private final Region region;
    private final Output out;
    private final JobSystem jobs;
    private final boolean workersWrite;
    private final List<Tile> wave = new ArrayList<>();

    /** How many levels a cell is above a chunk; then a tile is a chunk, and cells add them up. */
    private final int aboveChunks;

    private final Map<Cell, Long> opaqueVoxels = new HashMap<>();

    Survey(VoxelReader reader, Region region, Output out, JobSystem jobs) {
        this.reader = reader;
        this.region = region;
        this.out = out;
        this.jobs = jobs;
        aboveChunks = Math.max(0, region.level() - CHUNK_LEVEL);
        workersWrite = out.isOpenToWorkers();
    }

    void run() {
        out.clear();
        ChunkBounds bounds = reader.chunkBounds();
        var chunks =
                new Box(
                        Math.clamp(chunkOf(region.minX()), bounds.minX(), bounds.maxX()),
                        Math.clamp(chunkOf(region.minY()), bounds.minY(), bounds.maxY()),
                        Math.clamp(chunkOf(region.minZ()), bounds.minZ(), bounds.maxZ()),
                        Math.clamp(chunkPast(region.maxX()), bounds.minX(), bounds.maxX()),
                        Math.clamp(chunkPast(region.maxY()), bounds.minY(), bounds.maxY()),
                        Math.clamp(chunkPast(region.maxZ()), bounds.minZ(), bounds.maxZ()));
        chunks.forEach(this::addChunk);
        countWave();
        int shift = 3 * region.level();
        opaqueVoxels.forEach(
                (cell, count) ->
                        out.write(cell.x(), cell.y(), cell.z(), Output.coverage(count, shift)));
    }

    private long chunkOf(long cell) {
        return (cell << region.level()) >> CHUNK_LEVEL;
    }

    private long chunkPast(long endCell) {
        return -chunkOf(-endCell);
    }

    private void addChunk(int x, int y, int z) {
        VoxelVolume chunk = reader.chunkAt(x, y, z);
        if (chunk == null) {
            return;
        }
        chunk.grid().requireChunk(x, y, z, chunk.region().level());
        int level = region.level() - aboveChunks;
        int shift = CHUNK_LEVEL - level;
        Box whole = Box.cube(x << shift, y << shift, z << shift, 1 << shift);
        Box cells = aboveChunks > 0 ? whole : whole.intersect(VoxelBoxes.cellsOf(region));
        cells.touched(TILE_SHIFT)
                .forEach(
                        (i, j, k) -> {
                            Box tile = Box.cube(i, j, k, 1).scaled(1 << TILE_SHIFT);
                            wave.add(new Tile(chunk, level, tile.intersect(cells)));
                            if (wave.size() == WAVE) {
                                countWave();
                            }
                        });
    }

    private void countWave() {
        if (aboveChunks > 0) {
            addUpChunks();
        } else if (workersWrite) {
            jobs.parallelFor(wave.size(), 1, i -> write(wave.get(i), wave.get(i).coverage()));
        } else {
            byte[][] coverage = new byte[wave.size()][];
            jobs.parallelFor(wave.size(), 1, i -> coverage[i] = wave.get(i).coverage());
            for (int i = 0; i < coverage.length; i++) {
                write(wave.get(i), coverage[i]);
            }
        }
        wave.clear();
    }

    private void write(Tile tile, byte[] coverage) {
        if (coverage.length > 0) {
            out.write(tile.cells(), coverage);
        }
    }

    private void addUpChunks() {
        long[] counts = new long[wave.size()];
        jobs.parallelFor(counts.length, 1, i -> counts[i] = wave.get(i).opaqueVoxels());
        for (int i = 0; i < counts.length; i++) {
            Box cell = wave.get(i).cells().touched(aboveChunks);
            opaqueVoxels.merge(
                    new Cell(cell.minX(), cell.minY(), cell.minZ()), counts[i], Long::sum);
        }
    }
}
