package org.ragnavoxel.net.internal.destruction;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.net.internal.session.Peer;

/**
 * The players who have been sent only the key of a piece's shape, and have not yet confirmed that
 * they have its voxels. They cannot follow a recipe that merges it.
 */
final class MissingShapes {
    private final Map<Entity, Set<Peer>> byPiece = new HashMap<>();

    void add(Peer peer, Entity piece) {
        byPiece.computeIfAbsent(piece, _ -> new HashSet<>()).add(peer);
    }

    void confirm(Peer peer, Entity piece) {
        byPiece.computeIfPresent(piece, (_, all) -> all.remove(peer) && all.isEmpty() ? null : all);
    }

    /** Returns the players who may lack a piece's shape. */
    Set<Peer> of(Entity piece) {
        return byPiece.getOrDefault(piece, Set.of());
    }

    void forget(Entity piece) {
        byPiece.remove(piece);
    }

    void forget(Peer peer) {
        byPiece.values().removeIf(all -> all.remove(peer) && all.isEmpty());
    }

    void clear() {
        byPiece.clear();
    }
}
