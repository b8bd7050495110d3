package org.ragnavoxel.examples.tutorial;

import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.TextStyle;

/** The score, a crosshair, and a marker over each crystal. */
final class Hud {
    private static final TextStyle TEXT = TextStyle.of(20).withShadow(0xC0000000);
    private static final TextStyle CENTRED = TEXT.withAlign(TextStyle.Align.CENTRE);

    private Hud() {}

    /** Runs in each frame. */
    static void draw(Application game, Player player) {
        var crystals = game.world().query(Transform.class).with(Crystals.Crystal.class);
        crystals.forEach(place -> mark(game, place.position()));

        int found = game.world().get(player.entity(), Crystals.Score.class).found();
        int left = crystals.count();
        String score =
                left == 0 ? "You found them all!" : found + " of " + (found + left) + " crystals";
        Overlay overlay = game.overlay();
        overlay.roundedRectangle(12, 12, TEXT.width(score) + 24, 40, 8, 0x90000000);
        overlay.text(score, 24, 20, TEXT);
        overlay.text("+", overlay.width() / 2, (overlay.height() - TEXT.lineHeight()) / 2, CENTRED);
    }

    private static void mark(Application game, Vector3dc point) {
        Overlay overlay = game.overlay();
        String label = Math.round(point.distance(game.camera().position())) + " m";
        game.camera()
                .project(point, overlay.width(), overlay.height())
                .ifPresent(at -> overlay.text(label, (float) at.x, (float) at.y - 36, CENTRED));
    }
}
