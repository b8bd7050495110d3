package org.ragnavoxel.examples.game.tours;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.multiplayer.Deed;

/** Times each edit from the click until the GPU has finished the first frame that shows it. */
final class EditTimer {
    final Series milliseconds = new Series();

    private final Sandbox game;
    private final List<Long> unshown = new ArrayList<>();

    EditTimer(Sandbox game) {
        this.game = game;
    }

    void noteEdit(Deed deed) {
        switch (deed.kind()) {
            case DUG, BUILT, PAINTED, CHOPPED -> unshown.add(game.tools().updateNanos());
            default -> {}
        }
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
