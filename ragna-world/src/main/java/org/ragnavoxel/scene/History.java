package org.ragnavoxel.scene;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.ChunkIndex;

/** The versions of a scene that undo and redo go to. They share all that they have in common. */
final class History {
    static final int MAX_STEPS = 256;

    private final SceneChunks chunks;
    private final ArrayDeque<ChunkIndex> past = new ArrayDeque<>();
    private final ArrayDeque<ChunkIndex> future = new ArrayDeque<>();
    private @Nullable ChunkIndex present;

    History(SceneChunks chunks) {
        this.chunks = chunks;
    }

    void checkpoint() {
        ChunkIndex now = chunks.index();
        if (present != null && !now.equals(present)) {
            past.addLast(present);
            future.clear();
            if (past.size() > MAX_STEPS) {
                past.removeFirst();
            }
        }
        present = now;
    }

    boolean undo() {
        return move(past, future);
    }

    boolean redo() {
        return move(future, past);
    }

    void clear() {
        past.clear();
        future.clear();
        present = null;
    }

    private boolean move(ArrayDeque<ChunkIndex> from, ArrayDeque<ChunkIndex> to) {
        checkpoint();
        if (from.isEmpty()) {
            return false;
        }
        to.addLast(chunks.index());
        present = from.removeLast();
        chunks.restore(present);
        return true;
    }
}
