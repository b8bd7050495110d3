package org.ragnavoxel.cells.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Collects changes by chunk, and joins those of a chunk once there are many. */
public final class Changes {
    private static final int MOST_IN_A_CHUNK = 8;

    private final Map<ChunkCoord, List<Change>> byChunk = new LinkedHashMap<>();

    public void add(Change change) {
        Box box = change.voxels();
        if (box.isEmpty()) {
            return;
        }
        List<Change> list =
                byChunk.computeIfAbsent(
                        ChunkCoord.ofVoxel(box.minX(), box.minY(), box.minZ()),
                        _ -> new ArrayList<>());
        list.add(change);
        if (list.size() > MOST_IN_A_CHUNK) {
            Change all = list.stream().reduce(change, Change::and);
            list.clear();
            list.add(all);
        }
    }

    /** Returns all that was added, and forgets it. */
    public List<Change> drain() {
        List<Change> all = byChunk.values().stream().flatMap(List::stream).toList();
        byChunk.clear();
        return all;
    }
}
