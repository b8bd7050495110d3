package org.ragnavoxel.streaming;

import java.util.function.Function;
import org.ragnavoxel.sections.internal.SectionView.Drawn;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * The component that leads to the sections that draw a resident chunk. The streamer owns their
 * meshes, and each call looks them up anew. Main thread only.
 */
public final class ChunkMeshRef {
    private final ChunkCoord coord;
    private final Function<ChunkCoord, Drawn> lookUp;

    ChunkMeshRef(ChunkCoord coord, Function<ChunkCoord, Drawn> lookUp) {
        this.coord = coord;
        this.lookUp = lookUp;
    }

    /** Returns how many sections with a mesh draw the chunk; from afar one draws many chunks. */
    public int sections() {
        return lookUp.apply(coord).sections();
    }

    /** Returns how many quads those sections have. */
    public long quads() {
        return lookUp.apply(coord).quads();
    }

    /** Returns the finest level that any part of the chunk is drawn at. */
    public int finestLevel() {
        return lookUp.apply(coord).finestLevel();
    }
}
