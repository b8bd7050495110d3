package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.examples.game.art.Icons;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.Camera;

/** What lies over the world during play. The overlay keeps nothing, so each frame draws it all. */
final class Hud {
    private static final float COMPASS_WIDTH = 440;
    private static final double COMPASS_RADIANS = Math.toRadians(75);

    private final Sandbox game;
    private final DayCycle day;
    private final Quest quest;
    private final JobBoard board;
    private final Banner banner;
    private final Canvas canvas;
    private final Hotbar hotbar;
    private boolean hidden;
    private boolean help;
    private boolean statistics;

    Hud(Sandbox game, DayCycle day, Quest quest, JobBoard board, Banner banner) {
        this.board = board;
        this.game = game;
        this.day = day;
        this.quest = quest;
        this.banner = banner;
        canvas = new Canvas(game.overlay());
        hotbar = new Hotbar(game.tools(), game.terrain().palette());
    }

    void draw(float seconds) {
        hidden ^= game.input().pressed(Key.F1);
        help ^= game.input().pressed(Key.H);
        if (game.input().pressed(Key.F3)) {
            statistics = !statistics;
            game.showStatistics(statistics);
        }
        if (hidden) {
            return;
        }
        game.tools().aim().ifPresent(aim -> Preview.draw(game, aim));
        drawCompass();
        drawTally();
        board.draw(canvas);
        hotbar.draw(canvas);
        float y = canvas.height() - 35;
        float x = canvas.hint("H", "Help", 24, y);
        x = canvas.hint("F", game.player().flies() ? "Walk" : "Fly", x, y);
        canvas.hint("Z", "Undo", x, y);
        if (help) {
            Controls.draw(canvas, canvas.height() / 2 - Controls.HEIGHT / 2 - 20);
        } else {
            banner.draw(canvas, seconds);
            canvas.box(canvas.width() / 2 - 4, canvas.height() / 2 - 4, 8, 8, 4, 0x70000000);
            canvas.box(
                    canvas.width() / 2 - 2.5f, canvas.height() / 2 - 2.5f, 5, 5, 2.5f, Canvas.INK);
        }
    }

    private void drawCompass() {
        Camera camera = game.camera();
        canvas.box(
                (canvas.width() - COMPASS_WIDTH) / 2 - 20,
                22,
                COMPASS_WIDTH + 40,
                36,
                18,
                Canvas.GLASS);
        for (int mark = 0; mark < 24; mark++) {
            double off = offCentre(-mark * Math.PI / 12);
            int colour = Canvas.faded(Canvas.FAINT, 4 * (1 - Math.abs(off)));
            if (Math.abs(off) < 1 && mark % 6 == 0) {
                String letter = String.valueOf("NESW".charAt(mark / 6));
                canvas.text(
                        letter, compassX(off), 40, Canvas.HEADING.withColour(colour).withShadow(0));
            } else if (Math.abs(off) < 1) {
                canvas.box(compassX(off) - 1, 36, 2, 8, 1, Canvas.faded(colour, 0.6));
            }
        }
        board.nearestPlace().ifPresent(this::drawJobMark);
        Crystal crystal = quest.nearestLeft().orElse(null);
        if (crystal != null) {
            Vector3dc way = quest.wayTo(crystal).sub(camera.position(), new Vector3d());
            double off = offCentre(Math.atan2(-way.x(), -way.z()));
            float x = compassX(Math.clamp(off, -1, 1));
            String metres = Math.round(way.length()) + " m";
            canvas.icon(Icons.CRYSTAL, x, 40, 28, Canvas.OPAQUE | quest.colourOf(crystal));
            canvas.box(x - 42, 62, 84, 24, 12, Canvas.GLASS);
            canvas.text(
                    off < -1 ? "← " + metres : off > 1 ? metres + " →" : metres,
                    x,
                    74,
                    Canvas.CENTRED.withSize(14));
        }
    }

    private void drawJobMark(Vector3d place) {
        Vector3d way = place.sub(game.camera().position());
        float x = compassX(Math.clamp(offCentre(Math.atan2(-way.x, -way.z)), -1, 1));
        canvas.outline(x - 9, 31, 18, 18, 9, Canvas.GOLD);
    }

    /** Returns where a yaw lies on the compass, from -1 at its left end to 1 at its right. */
    private double offCentre(double yaw) {
        return Math.IEEEremainder(game.camera().yaw() - yaw, 2 * Math.PI) / COMPASS_RADIANS;
    }

    private float compassX(double offCentre) {
        return (float) (canvas.width() + offCentre * COMPASS_WIDTH) / 2;
    }

    private void drawTally() {
        int count = quest.crystals.size();
        float width = count == 0 ? 76 : 136 + 24 * count;
        float x = canvas.width() - 24 - width;
        canvas.box(x, 22, width, 36, 18, Canvas.GLASS);
        for (int i = 0; i < count; i++) {
            Crystal crystal = quest.crystals.get(i);
            int tint =
                    quest.isFound(crystal) ? Canvas.OPAQUE | quest.colourOf(crystal) : 0x40FFFFFF;
            canvas.icon(Icons.CRYSTAL, x + 26 + 24 * i, 40, 24, tint);
        }
        if (count > 0) {
            canvas.text(quest.countFound() + "/" + count, x + 38 + 24 * count, 40, Canvas.HEADING);
        }
        int minutes = 10 * (int) (day.hours() * 6);
        canvas.text(
                "%02d:%02d".formatted(minutes / 60, minutes % 60),
                x + width - 38,
                40,
                Canvas.CENTRED.withColour(Canvas.FAINT));
    }
}
