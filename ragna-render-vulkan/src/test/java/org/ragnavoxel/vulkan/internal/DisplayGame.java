package org.ragnavoxel.vulkan.internal;

import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;

/**
 * The game that {@link DisplayTest} plays. Each line of its input says whether to fill the screen,
 * whether to use vsync, and the colour of a square in the bottom right corner. It answers each with
 * a frame and its state.
 */
final class DisplayGame extends Application {
    static final String TITLE = "Ragnavoxel-display-test";

    private DisplayGame() {
        super(
                ApplicationSettings.builder()
                        .title(TITLE)
                        .size(100, 60)
                        .quality(Quality.LOW)
                        .validate(true)
                        .build());
    }

    public static void main(String[] arguments) {
        RenderStats stats;
        try (var game = new DisplayGame()) {
            game.start();
            stats = game.renderer().stats();
            for (String line = IO.readln(); line != null; line = IO.readln()) {
                IO.println(Conversation.PREFIX + game.obey(line.split(" ", -1)));
            }
        }
        IO.println("validation messages: " + stats.validationMessages());
    }

    private String obey(String[] words) {
        display().setFullScreen(Boolean.parseBoolean(words[0]));
        display().setVsync(Boolean.parseBoolean(words[1]));
        overlay()
                .rectangle(
                        overlay().width() - 10,
                        overlay().height() - 10,
                        10,
                        10,
                        Integer.parseInt(words[2]));
        frame(1.0 / 60);
        renderer().flush();
        return "%sx%s full=%s vsync=%s scale=%s mouse=%s,%s"
                .formatted(
                        renderer().width(),
                        renderer().height(),
                        display().isFullScreen(),
                        display().isVsync(),
                        display().contentScale(),
                        input().mouseX(),
                        input().mouseY());
    }
}
