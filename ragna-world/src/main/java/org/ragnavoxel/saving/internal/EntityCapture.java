package org.ragnavoxel.saving.internal;

import java.util.List;
import java.util.Map;
import org.ragnavoxel.ecs.data.EntityId;
import org.ragnavoxel.voxel.chunks.RecordKey;

/**
 * Every saved entity that a streamer's thread has, at one moment. Each capture is complete, so a
 * later one takes the place of an earlier one that was never committed.
 */
public final class EntityCapture {
    /** Rises with each capture. */
    final long number;

    final SavedWorld saved;
    final LivingEntities living;
    final List<Departure> departures;

    /** The roots that were destroyed while unloaded, with their places. */
    final Map<EntityId, RecordKey> deleted;

    EntityCapture(
            long number,
            SavedWorld saved,
            List<Departure> departures,
            Map<EntityId, RecordKey> deleted) {
        this.number = number;
        this.saved = saved;
        this.departures = departures;
        this.deleted = deleted;
        living = saved.copyLiving();
    }
}
