package org.ragnavoxel.cells.internal;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Phases;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * A world at one moment, for workers to read at any level: generated terrain, with whole chunks
 * laid over it. Immutable.
 */
public final class Cells implements WorldSnapshot {
    /**
     * The layers of a column of cubes that may hold a surface.
     *
     * @param first the lowest that the source's band touches
     * @param last the highest that it touches
     * @param all those and the ones at changed chunks, rising
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record Layers(int first, int last, int[] all) {
        /** Returns where a layer is in {@link #all}, or a negative number. */
        public int indexOf(int layer) {
            return Arrays.binarySearch(all, layer);
        }

        /** Returns a copy that also has some layers. */
        public Layers and(IntStream more) {
            return new Layers(
                    first,
                    last,
                    IntStream.concat(IntStream.of(all), more).sorted().distinct().toArray());
        }
    }

    private final CheckedTerrain terrain;
    private final ChunkIndex chunks;
    private final long version;
    private final Phases phases;

    public Cells(CheckedTerrain terrain, ChunkIndex chunks, long version, Phases phases) {
        this.version = version;
        this.terrain = terrain;
        this.chunks = chunks;
        this.phases = phases;
    }

    @Override
    public Palette palette() {
        return terrain.palette();
    }

    @Override
    public int finestLevel() {
        return terrain.finestLevel();
    }

    /**
     * Returns the layers that may hold a surface, in the column of cubes that a region is one of.
     */
    public Layers layers(Region cube) {
        double edge = cube.sizeY() * cube.cellMetres();
        HeightBand band = terrain.columnBand(cube);
        int first = (int) Math.ceil(band.minMetres() / edge) - 1;
        int last = (int) Math.floor(band.maxMetres() / edge);
        int[] banded = new int[last - first + 1];
        Arrays.setAll(banded, index -> first + index);
        var layers = new Layers(first, last, banded);
        List<ChunkHandle> changed = chunks.inColumn(cube);
        return changed.isEmpty()
                ? layers
                : layers.and(
                        changed.stream().flatMapToInt(chunk -> layersAround(chunk.coord(), edge)));
    }

    @Override
    public int[] surfaceLayers(Region region) {
        return layers(region).all();
    }

    /** A hole at a chunk's edge lays bare the cube beside it. */
    private static IntStream layersAround(ChunkCoord chunk, double edge) {
        double floor = (double) chunk.y() * Units.CHUNK_METRES;
        return IntStream.rangeClosed(
                layerAt(floor - 1, edge), layerAt(floor + Units.CHUNK_METRES, edge));
    }

    /** Returns the layer of cubes at a height, or the nearest that lies in the world. */
    public static int layerAt(double metres, double edge) {
        return (int)
                Math.floor(
                        Math.clamp(metres, -Units.WORLD_LIMIT_METRES, Units.WORLD_LIMIT_METRES)
                                / edge);
    }

    @Override
    public long version() {
        return version;
    }

    /** Returns the chunk that takes the place of generated terrain, if there is one. */
    public @Nullable ChunkHandle changed(ChunkCoord coord) {
        return chunks.get(coord);
    }

    @Override
    public List<ChunkCoord> changedChunks() {
        return chunks.all().stream().map(ChunkHandle::coord).toList();
    }

    /** Returns the world as its source makes it. */
    public Cells generated() {
        return new Cells(terrain, ChunkIndex.EMPTY, 0, phases);
    }

    /** Reads a region, and asks the source to generate it only if it is not uniform. */
    public VoxelVolume readOrFill(Region region) {
        int id = classify(region);
        return id == VoxelVolume.MIXED
                ? read(region)
                : new VolumeBuilder(palette(), region).fill(id).build();
    }

    /** Returns the id that fills a region at its level and all finer, or else MIXED. */
    @Override
    public int classify(Region region) {
        if (!chunks.in(region).isEmpty()) {
            return VoxelVolume.MIXED;
        }
        long start = System.nanoTime();
        int id = terrain.classify(region);
        phases.generating.addSince(start);
        return id;
    }

    @Override
    public VoxelVolume read(Region region) {
        return read(region, _ -> true);
    }

    /**
     * Reads a region for the rings. It leaves out the edits of chunks that are in memory with
     * voxels on demand: queries go to those themselves, and coarsening one would generate all of
     * it.
     */
    public VoxelVolume readBehindHeld(Region region) {
        return read(
                region,
                handle -> handle.held().filter(chunk -> chunk.voxels().grid().isLazy()).isEmpty());
    }

    private VoxelVolume read(Region region, Predicate<ChunkHandle> included) {
        var all = chunks.in(region);
        var out = new VolumeBuilder(palette(), region);
        long start = System.nanoTime();
        if (all.isEmpty()) {
            terrain.generate(out);
            VoxelVolume generated = out.build();
            phases.generating.addSince(start);
            return generated;
        }
        List<ChunkHandle> over = all.stream().filter(included).toList();
        if (!ChunkIndex.cover(over, region)) {
            int id = terrain.classify(region);
            if (id == VoxelVolume.MIXED) {
                terrain.generate(out);
            } else {
                out.fill(id);
            }
            phases.generating.addSince(start);
        }
        start = System.nanoTime();
        for (ChunkHandle chunk : over) {
            chunk.copyTo(out);
        }
        phases.coarsening.addSince(start);
        return out.build();
    }

    @Override
    public VoxelVolume readGenerated(Region region) {
        return generated().readOrFill(region);
    }

    @Override
    public VoxelVolume generatedChunk(ChunkCoord chunk) {
        return GeneratedChunk.of(this, chunk);
    }

    @Override
    public OptionalDouble seaLevelMetres() {
        return terrain.seaLevelMetres();
    }

    /**
     * Reads a region as it is drawn: from afar, changed chunks show only as much of the source's
     * small detail as the terrain around them does.
     */
    public VoxelVolume readForDrawing(Region region) {
        var over = chunks.in(region);
        if (over.isEmpty()
                || region.level() < Math.max(PatchedChunk.FIRST_WHOLE_LEVEL, finestLevel() + 1)
                || terrain.classify(region) != VoxelVolume.MIXED) {
            return read(region);
        }
        long start = System.nanoTime();
        var out = new VolumeBuilder(palette(), region);
        terrain.generate(out);
        VoxelVolume generated = out.build();
        phases.generating.addSince(start);
        start = System.nanoTime();
        for (ChunkHandle chunk : over) {
            chunk.copyTo(out);
        }
        new DetailFilter(terrain, generated, out.build()).applyTo(out);
        phases.coarsening.addSince(start);
        return out.build();
    }

    /** Returns whether a finer level may show more of a region than {@code cells} does. */
    public boolean isFinerThan(VoxelVolume cells) {
        Region region = cells.region();
        if (region.level() <= finestLevel()) {
            return false;
        }
        var over = chunks.in(region);
        for (ChunkHandle chunk : over) {
            if (chunk.isFinerThan(region)) {
                return true;
            }
        }
        if (ChunkIndex.cover(over, region)) {
            return false;
        }
        // Uniform cells may still hide something too small for their level.
        return (over.isEmpty() && cells.uniformId() == VoxelVolume.MIXED)
                || (terrain.classify(region) == VoxelVolume.MIXED
                        && (!over.isEmpty() || terrain.columnBand(region).touches(region)));
    }
}
