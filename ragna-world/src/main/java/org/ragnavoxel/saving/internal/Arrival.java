package org.ragnavoxel.saving.internal;

import java.util.List;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.voxel.chunks.RecordKey;

/** Some stored trees on their way into the world. Until they are there, commits keep them. */
final class Arrival {
    final RecordKey place;
    final List<List<EntityData>> trees;

    /** The number of the first capture that was taken with them in the world. */
    volatile long firstCapture = Long.MAX_VALUE;

    Arrival(RecordKey place, List<List<EntityData>> trees) {
        this.place = place;
        this.trees = trees;
    }
}
