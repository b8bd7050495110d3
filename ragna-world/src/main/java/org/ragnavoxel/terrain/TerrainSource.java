package org.ragnavoxel.terrain;

import java.util.OptionalDouble;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Makes an endless world, one region at a time. Many workers call it at once, so it must be
 * thread-safe.
 *
 * <p>A cell's id must depend on its place and level alone, never on the region that was asked for:
 * regions overlap, and their meshes meet only if they agree. What is made at a level should be
 * within a cell of the voxels {@linkplain VoxelVolume#coarsen coarsened} to it. The fills of {@link
 * VolumeBuilder} that take metres do both.
 *
 * <p>The engine never closes a source. A method that is added later will have a default.
 */
public interface TerrainSource {
    /** Returns the materials, the same each time. */
    Palette palette();

    /** Fills {@code out}'s region at its level: part of a chunk, a chunk, or many chunks. */
    void generate(VolumeBuilder out);

    /** Returns the heights that hold every surface under and over a region, whose Y is ignored. */
    HeightBand columnBand(Region columns);

    /**
     * Returns the id that fills a region at its own level and at every finer one, or else {@link
     * VoxelVolume#MIXED}, which is always safe to answer. A uniform region is not generated or
     * stored.
     */
    default int classify(Region region) {
        return VoxelVolume.MIXED;
    }

    /**
     * Returns the level, from 0 to 6, below which there is no more detail. A world of 1 m cubes
     * answers 6, and is then never generated, stored or drawn any finer.
     */
    default int finestLevel() {
        return 0;
    }

    /**
     * Returns the height of the sea in metres, or by default nothing. A flowing liquid that is
     * generated with its surface there keeps that level, whatever runs out of it or into it. Any
     * other lake has only the volume that it was generated with.
     */
    default OptionalDouble seaLevelMetres() {
        return OptionalDouble.empty();
    }

    /**
     * Returns the name that a save knows this generator by. A save with another name is refused.
     * Unless overridden it is the name of the class, which a save ignores: it recognises its
     * terrain by samples of what is generated.
     */
    default String generatorId() {
        return getClass().getName();
    }

    /**
     * Returns a number that must rise whenever a seed gives other voxels than before. A save made
     * with another version is refused, since its chunks would not fit their surroundings.
     */
    default int generatorVersion() {
        return 1;
    }

    /**
     * Returns a hash of the settings that decide its voxels, or 0. A save made with another is
     * refused, so it notices changes that its samples of the terrain miss, such as new caves. A
     * source that wraps another should pass it on.
     */
    default int descriptionHash() {
        return 0;
    }

    /** Returns the seed, if the source has one. A save made with another is refused. */
    default long seed() {
        return 0;
    }
}
