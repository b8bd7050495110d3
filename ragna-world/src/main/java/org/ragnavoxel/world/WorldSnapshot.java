package org.ragnavoxel.world;

import java.util.List;
import java.util.OptionalDouble;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * A whole world at one version, which any thread may read at any place and level. It generates what
 * nobody has changed, so a read costs what the terrain source does and belongs on a worker.
 *
 * <p>A changed chunk that is not in memory comes from the store, which has only its newest version.
 * Games do not implement this interface.
 */
public interface WorldSnapshot {
    /** Returns the {@link VoxelWorld#version} that it shows. */
    long version();

    /** Returns the palette that the ids refer to. */
    Palette palette();

    /** Returns the level of full detail. */
    int finestLevel();

    /** Returns the chunks that take the place of generated terrain: in a scene, all but air. */
    List<ChunkCoord> changedChunks();

    /** Returns the id that is known to fill a region, or else {@link VoxelVolume#MIXED}. */
    int classify(Region region);

    /**
     * Returns the layers that may hold a surface, rising, in the column of regions that one is a
     * part of. Layer N begins N times the region's height above zero. They are those of the
     * source's height band, and those in, just over and just under a changed chunk.
     */
    int[] surfaceLayers(Region region);

    /** Returns the cells of a region, at its level. */
    VoxelVolume read(Region region);

    /** Returns the cells of a region as the terrain's source makes them, with no edit. */
    VoxelVolume readGenerated(Region region);

    /**
     * Returns a chunk in full detail as the source makes it. Its blocks are generated when they are
     * first read, so a few of them cost little.
     */
    VoxelVolume generatedChunk(ChunkCoord chunk);

    /** Returns the height of the source's sea in metres, if it has one. */
    OptionalDouble seaLevelMetres();
}
