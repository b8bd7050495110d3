package org.ragnavoxel.examples.game.play;

import org.ragnavoxel.streaming.StreamingStats;

/** What covers the world while it loads, and in a pause. */
final class Screens {
    enum Button {
        NONE,
        RESUME,
        QUIT
    }

    private static final float BUTTON_WIDTH = 220;
    private static final float BUTTON_HEIGHT = 48;
    private static final float BAR_WIDTH = 460;

    private final Sandbox game;
    private final Canvas canvas;
    private float progress;

    Screens(Sandbox game) {
        this.game = game;
        canvas = new Canvas(game.overlay());
    }

    void drawLoading() {
        StreamingStats stats = game.streamer().stats();
        float done = stats.residentChunks() + stats.sectionsDrawn();
        // Finished work uncovers more, so the bar is kept from running backwards.
        progress =
                Math.max(
                        progress,
                        done / (done + stats.generatingJobs() + stats.meshingJobs() + 200));
        float below = drawBackdrop("Ragnavoxel", Canvas.faded(0xFF0B1118, 1 - 0.5 * progress));
        float left = (canvas.width() - BAR_WIDTH) / 2;
        canvas.box(left, below + 8, BAR_WIDTH, 8, 4, 0x40FFFFFF);
        canvas.box(left, below + 8, 8 + (BAR_WIDTH - 8) * progress, 8, 4, Canvas.GOLD);
        canvas.text(
                "Growing the world  ·  " + (int) (100 * progress) + "%",
                canvas.width() / 2,
                below + 42,
                Canvas.CENTRED);
    }

    /** Returns the button that the mouse is on. */
    Button drawPause() {
        float below = drawBackdrop("Paused", 0x900B1118);
        float middle = canvas.width() / 2;
        boolean resume = drawButton("Resume", middle - BUTTON_WIDTH - 10, below);
        boolean quit = drawButton(game.saves() ? "Save and quit" : "Quit", middle + 10, below);
        return quit ? Button.QUIT : resume ? Button.RESUME : Button.NONE;
    }

    /** Returns the height at which there is room under the controls. */
    private float drawBackdrop(String title, int argb) {
        float top = (canvas.height() - Controls.HEIGHT) / 2;
        canvas.box(0, 0, canvas.width(), canvas.height(), 0, argb);
        canvas.text(title, canvas.width() / 2, top - 64, Canvas.HEADING.withSize(56));
        Controls.draw(canvas, top);
        return top + Controls.HEIGHT + 28;
    }

    private boolean drawButton(String label, float x, float y) {
        double right = game.input().mouseX() / canvas.scale() - x;
        double down = game.input().mouseY() / canvas.scale() - y;
        boolean pointedAt = right >= 0 && right < BUTTON_WIDTH && down >= 0 && down < BUTTON_HEIGHT;
        canvas.box(x, y, BUTTON_WIDTH, BUTTON_HEIGHT, 12, 0xD8202833);
        canvas.outline(x, y, BUTTON_WIDTH, BUTTON_HEIGHT, 12, pointedAt ? Canvas.GOLD : 0x40FFFFFF);
        canvas.text(
                label, x + BUTTON_WIDTH / 2, y + BUTTON_HEIGHT / 2, Canvas.HEADING.withSize(19));
        return pointedAt;
    }
}
