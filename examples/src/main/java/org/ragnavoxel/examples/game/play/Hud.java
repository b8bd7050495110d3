package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.art.Icons;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.render.Camera;

/** What lies over the world during play. The overlay keeps nothing, so each frame draws it all. */
final class Hud {
    private static final float COMPASS_WIDTH = 440;
    private static final double COMPASS_RADIANS = Math.toRadians(75);

    private final Game game;
    private final Quest quest;
    private final JobBoard board;
    private final Banner banner;
    private final Canvas canvas;
    private boolean hidden;
    private boolean help;
    private boolean statistics;

    Hud(Game game, Quest quest, JobBoard board, Banner banner) {
        this.board = board;
        this.game = game;
        this.quest = quest;
        this.banner = banner;
        canvas = new Canvas(game.overlay());
    }

    void setShown(boolean shown) {
        hidden = !shown;
    }

    void draw(float seconds) {
        Controls controls = game.controls();
        hidden ^= controls.hideHud.pressed();
        help ^= controls.help.pressed();
        if (controls.statistics.pressed()) {
            statistics = !statistics;
            game.showStatistics(statistics);
        }
        if (!hidden) {
            canvas.draw(() -> drawParts(seconds));
        }
    }

    private void drawParts(float seconds) {
        Controls controls = game.controls();
        if (!Underground.draw(game, canvas)) {
            game.tools().aim().ifPresent(aim -> Preview.draw(game, aim));
        }
        drawNames();
        drawCompass();
        drawTally();
        board.draw(canvas);
        new Hotbar(game.tools(), controls, game.terrain().palette()).draw(canvas);
        float y = canvas.height() - 35;
        float x = canvas.hint(controls.nameOf(controls.help), "Help", 24, y);
        x =
                canvas.hint(
                        controls.nameOf(controls.fly),
                        game.player().flies() ? "Walk" : "Fly",
                        x,
                        y);
        canvas.hint(controls.nameOf(controls.undo), "Undo", x, y);
        if (help) {
            Help.draw(canvas, controls, game.input().map());
        } else {
            banner.draw(canvas, seconds);
            canvas.box(canvas.width() / 2 - 4, canvas.height() / 2 - 4, 8, 8, 4, 0x70000000);
            canvas.box(
                    canvas.width() / 2 - 2.5f, canvas.height() / 2 - 2.5f, 5, 5, 2.5f, Canvas.INK);
        }
    }

    private void drawNames() {
        for (Entity other : game.world().query(Avatar.class).entities()) {
            if (!game.avatar().equals(Optional.of(other))) {
                String name = game.world().get(other, Avatar.class).name();
                double height = game.world().has(other, Seated.class) ? 1.4 : 2.05;
                game.camera()
                        .project(
                                game.world()
                                        .get(other, Transform.class)
                                        .position()
                                        .add(0, height, 0),
                                canvas.width(),
                                canvas.height())
                        .ifPresent(at -> canvas.caption(name, (float) at.x, (float) at.y));
            }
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
        int count = quest.all().size();
        float width = count == 0 ? 76 : 136 + 24 * count;
        float x = canvas.width() - 24 - width;
        canvas.box(x, 22, width, 36, 18, Canvas.GLASS);
        for (int i = 0; i < count; i++) {
            Crystal crystal = quest.all().get(i);
            int tint =
                    quest.isFound(crystal) ? Canvas.OPAQUE | quest.colourOf(crystal) : 0x40FFFFFF;
            canvas.icon(Icons.CRYSTAL, x + 26 + 24 * i, 40, 24, tint);
        }
        if (count > 0) {
            canvas.text(quest.countFound() + "/" + count, x + 38 + 24 * count, 40, Canvas.HEADING);
        }
        int minutes = 10 * (int) (game.day().hours() * 6);
        canvas.text(
                "%02d:%02d".formatted(minutes / 60, minutes % 60),
                x + width - 38,
                40,
                Canvas.CENTRED.withColour(Canvas.FAINT));
    }
}
