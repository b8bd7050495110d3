package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.streaming.ChunkColumn.Entry;
import org.ragnavoxel.work.internal.ColumnMap;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task.Need;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.WorkQueue;

/**
 * Has idle workers generate the voxels that the player's frames are likely to read, a chunk at a
 * time and the nearest first. Nothing waits for that work, and it changes no result.
 */
final class Prefetcher {
    /** A faster camera, in metres a second, has gone before it has read much. */
    private static final double FASTEST = 20;

    /** Where a part of a chunk takes longer than this, a ray through new voxels would be felt. */
    private static final double SLOW_PART_MS = 8;

    private final ColumnMap<ChunkColumn> columns;
    private final Rings rings;
    private final WorkQueue queue;
    private final Cost cost = new Cost();

    Prefetcher(ColumnMap<ChunkColumn> columns, Rings rings, WorkQueue queue) {
        this.columns = columns;
        this.rings = rings;
        this.queue = queue;
    }

    static boolean isFast(Viewpoint camera) {
        return camera.speed() > FASTEST;
    }

    void follow(Viewpoint camera) {
        if (queue.pendingCount(Need.PREFETCH) > 0) {
            return;
        }
        int reach = (int) (rings.firstRingRadius() / CHUNK_METRES) + 1;
        int centreX = (int) Math.floor(camera.position().x() / CHUNK_METRES);
        int centreZ = (int) Math.floor(camera.position().z() / CHUNK_METRES);
        double nearest = Double.POSITIVE_INFINITY;
        LazyVoxels next = null;
        ChunkColumn home = null;
        for (int z = centreZ - reach; z <= centreZ + reach; z++) {
            for (int x = centreX - reach; x <= centreX + reach; x++) {
                ChunkColumn column = columns.get(x, z);
                List<Entry> entries = column == null ? List.of() : column.entries;
                for (int i = 0; i < entries.size(); i++) {
                    Entry entry = entries.get(i);
                    double distance =
                            camera.distanceTo(
                                    x * CHUNK_METRES,
                                    entry.coord.y() * CHUNK_METRES,
                                    z * CHUNK_METRES,
                                    CHUNK_METRES);
                    if (distance < nearest && isWanted(entry.lazy, distance, isFast(camera))) {
                        nearest = distance;
                        next = entry.lazy;
                        home = column;
                    }
                }
            }
        }
        if (next != null && home != null) {
            start(Need.PREFETCH, next, home);
        }
    }

    void start(Need need, LazyVoxels voxels, ChunkColumn column) {
        voxels.prefetch(need, queue, cost, column.near);
    }

    private boolean isWanted(@Nullable LazyVoxels voxels, double distance, boolean fast) {
        boolean likely = distance < rings.playRadius() || cost.expectedMs() > SLOW_PART_MS;
        return voxels != null
                && (voxels.keptOwnerWaiting() || (likely && !fast))
                && voxels.mayPrefetch();
    }
}
