package org.ragnavoxel.net.internal.destruction;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.ecs.Entity;

/**
 * A client's shapes by the server's keys: those of its pieces, and the last that were in use, which
 * an undo or a walk back needs again. Any thread may call it.
 */
final class ShapeCache {
    private static final long MOST_IDLE_BYTES = 16 << 20;

    private record Used(PieceShape shape, int users) {}

    private final Map<Entity, Long> keys = new HashMap<>();
    private final Map<Long, Used> used = new HashMap<>();
    private final SequencedMap<Long, PieceShape> idle = new LinkedHashMap<>();
    private long idleBytes;

    synchronized @Nullable PieceShape find(long key) {
        Used held = used.get(key);
        return held == null ? idle.get(key) : held.shape;
    }

    synchronized void hold(Entity entity, long key, PieceShape shape) {
        release(entity);
        keys.put(entity, key);
        used.merge(key, new Used(shape, 1), (old, _) -> new Used(old.shape, old.users + 1));
        PieceShape woken = idle.remove(key);
        idleBytes -= woken == null ? 0 : woken.bytes();
    }

    synchronized void release(Entity entity) {
        Long key = keys.remove(entity);
        Used held = key == null ? null : used.remove(key);
        if (key == null || held == null) {
            return;
        }
        if (held.users > 1) {
            used.put(key, new Used(held.shape, held.users - 1));
            return;
        }
        idle.put(key, held.shape);
        idleBytes += held.shape.bytes();
        while (idleBytes > MOST_IDLE_BYTES) {
            idleBytes -= idle.pollFirstEntry().getValue().bytes();
        }
    }

    synchronized void clear() {
        keys.clear();
        used.clear();
        idle.clear();
        idleBytes = 0;
    }
}
