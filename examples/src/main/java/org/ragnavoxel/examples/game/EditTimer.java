package org.ragnavoxel.examples.game;

import java.util.ArrayList;
import java.util.List;

/** Times each edit from the click until the GPU has finished the first frame that shows it. */
final class EditTimer {
    final Series milliseconds = new Series();

    private final Game game;
    private final List<Long> unshown = new ArrayList<>();

    EditTimer(Game game) {
        this.game = game;
    }

    void edited(long startNanos) {
        unshown.add(startNanos);
    }

    /** Call it right after a frame is drawn. It waits for the GPU if that frame shows an edit. */
    void drawn() {
        if (!unshown.isEmpty() && game.streamer().stats().editsShown()) {
            game.renderer().flush();
            long now = System.nanoTime();
            unshown.forEach(start -> milliseconds.add((now - start) * 1e-6));
            unshown.clear();
        }
    }
}
