package org.ragnavoxel.cells.internal;

import java.util.Optional;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;

/** One version of a chunk that takes the place of generated terrain. Any thread may call it. */
public interface ChunkHandle {
    ChunkCoord coord();

    /** Returns the chunk at a level or a finer one. It may have to read it first. */
    Chunk atLevel(int level);

    /** See {@link Chunk#isFinerThan}; true is always safe. */
    boolean isFinerThan(Region region);

    /** Returns whether it hides all the generated terrain in its place at a level. */
    default boolean isWholeAt(int level) {
        return true;
    }

    /** Returns the chunk if it is in memory, and not left to a store. */
    default Optional<Chunk> held() {
        return Optional.empty();
    }

    /** Lays it over generated cells. */
    default void copyTo(VolumeBuilder out) {
        atLevel(out.region().level()).copyTo(out);
    }

    /** A chunk that is in memory in full detail. */
    record Held(Chunk chunk) implements ChunkHandle {
        @Override
        public Optional<Chunk> held() {
            return Optional.of(chunk);
        }

        @Override
        public ChunkCoord coord() {
            return chunk.coord();
        }

        @Override
        public Chunk atLevel(int level) {
            return chunk;
        }

        @Override
        public boolean isFinerThan(Region region) {
            return chunk.isFinerThan(region);
        }
    }
}
