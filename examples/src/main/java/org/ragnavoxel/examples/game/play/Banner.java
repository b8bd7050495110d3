package org.ragnavoxel.examples.game.play;

/** A headline that fades in, stays for some seconds and fades out. */
final class Banner {
    private static final float SECONDS = 7;

    private String title = "";
    private String detail = "";
    private float secondsLeft;

    void show(String title, String detail) {
        this.title = title;
        this.detail = detail;
        secondsLeft = SECONDS;
    }

    void draw(Canvas canvas, float seconds) {
        secondsLeft = Math.max(secondsLeft - seconds, 0);
        float share = Math.min(4 * (SECONDS - secondsLeft), secondsLeft);
        if (share > 0) {
            var large =
                    Canvas.HEADING
                            .withSize(32)
                            .withShadow(0)
                            .withColour(Canvas.faded(Canvas.GOLD, share));
            var small = Canvas.CENTRED.withShadow(0).withColour(Canvas.faded(Canvas.INK, share));
            float middle = canvas.width() / 2;
            float width = Math.max(large.width(title), small.width(detail)) + 64;
            canvas.box(middle - width / 2, 128, width, 96, 16, Canvas.faded(Canvas.GLASS, share));
            canvas.text(title, middle, 162, large);
            canvas.text(detail, middle, 199, small);
        }
    }
}
