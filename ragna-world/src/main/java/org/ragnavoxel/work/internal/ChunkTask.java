package org.ragnavoxel.work.internal;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;

/** A task about one chunk. */
public abstract class ChunkTask extends Task {
    protected final ChunkCoord coord;
    private final Viewpoints foci;

    protected ChunkTask(Need need, Cost cost, Viewpoints foci, ChunkCoord coord) {
        super(need, cost);
        this.foci = foci;
        this.coord = coord;
    }

    @Override
    public Region region() {
        return Region.ofChunk(coord, 0);
    }

    @Override
    protected final double distance() {
        return foci.distanceTo(
                coord.x() * CHUNK_METRES,
                coord.y() * CHUNK_METRES,
                coord.z() * CHUNK_METRES,
                CHUNK_METRES);
    }

    @Override
    protected double order() {
        return foci.order(
                coord.x() * CHUNK_METRES,
                coord.y() * CHUNK_METRES,
                coord.z() * CHUNK_METRES,
                CHUNK_METRES);
    }
}
