package org.ragnavoxel.cells.internal;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Phases;

/**
 * A world at one moment, for workers to read at any level: generated terrain, with whole chunks
 * laid over it. Immutable.
 */
public final class Cells {
    /** The layers {@code [first, last]} of a column of cubes. */
    public record Layers(int first, int last) {}

    private final CheckedTerrain terrain;
    private final ChunkIndex chunks;
    private final Phases phases;

    public Cells(CheckedTerrain terrain, ChunkIndex chunks, Phases phases) {
        this.terrain = terrain;
        this.chunks = chunks;
        this.phases = phases;
    }

    public Palette palette() {
        return terrain.palette();
    }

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
        for (ChunkHandle chunk : chunks.inColumn(cube)) {
            // A hole at a chunk's edge lays bare the cube beside it.
            first = Math.min(first, (int) Math.floor((chunk.coord().y() * 16.0 - 1) / edge));
            last = Math.max(last, (int) Math.floor((chunk.coord().y() * 16.0 + 16) / edge));
        }
        return new Layers(first, last);
    }

    /** Returns the id that fills a region at its level and all finer, or else MIXED. */
    public int classify(Region region) {
        if (!chunks.in(region).isEmpty()) {
            return VoxelVolume.MIXED;
        }
        long start = System.nanoTime();
        int id = terrain.classify(region);
        phases.generating.addSince(start);
        return id;
    }

    public VoxelVolume read(Region region) {
        var over = chunks.in(region);
        var out = new VolumeBuilder(palette(), region);
        long start = System.nanoTime();
        if (over.isEmpty()) {
            terrain.generate(out);
            VoxelVolume generated = out.build();
            phases.generating.addSince(start);
            return generated;
        }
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
