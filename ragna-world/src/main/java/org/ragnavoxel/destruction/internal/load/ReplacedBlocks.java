package org.ragnavoxel.destruction.internal.load;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The blocks as they were before damage. Damage elsewhere adds nothing to the cost of a call. */
final class ReplacedBlocks {
    /** A bucket is 2 to this power blocks wide. */
    private static final int BUCKET_SHIFT = 6;

    private final Map<GridPoint, Map<GridPoint, BlockHistory>> buckets = new HashMap<>();

    /** For each place the number of its last change, the oldest first. */
    private final SequencedMap<GridPoint, Long> serials = new LinkedHashMap<>();

    @Nullable BlockHistory get(GridPoint place) {
        return buckets.getOrDefault(place.coarser(BUCKET_SHIFT), Map.of()).get(place);
    }

    /** Takes the number of a change that is no older than any before. */
    void put(GridPoint place, BlockHistory history, long serial) {
        buckets.computeIfAbsent(place.coarser(BUCKET_SHIFT), _ -> new HashMap<>())
                .put(place, history);
        serials.putLast(place, serial);
    }

    /** Returns a copy of those in a box of blocks. */
    Map<GridPoint, BlockHistory> within(Box blocks) {
        Map<GridPoint, BlockHistory> found = new HashMap<>();
        blocks.touched(BUCKET_SHIFT)
                .forEach(
                        (x, y, z) ->
                                found.putAll(
                                        buckets.getOrDefault(new GridPoint(x, y, z), Map.of())));
        found.keySet().removeIf(place -> !blocks.contains(place.x(), place.y(), place.z()));
        return found;
    }

    /** Forgets those whose last change is older than one. */
    void forgetBefore(long serial) {
        while (!serials.isEmpty() && serials.firstEntry().getValue() < serial) {
            GridPoint place = serials.pollFirstEntry().getKey();
            GridPoint key = place.coarser(BUCKET_SHIFT);
            Map<GridPoint, BlockHistory> bucket = Objects.requireNonNull(buckets.get(key));
            bucket.remove(place);
            if (bucket.isEmpty()) {
                buckets.remove(key);
            }
        }
    }
}
