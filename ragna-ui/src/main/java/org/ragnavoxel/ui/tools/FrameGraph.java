package org.ragnavoxel.ui.tools;

import java.util.Arrays;
import java.util.Locale;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.ui.Drawing;
import org.ragnavoxel.ui.Theme;
import org.ragnavoxel.ui.Ui;

/** The lengths of the last frames, drawn as bars to a scale that fits the longest. */
final class FrameGraph implements Drawing.Content {
    private static final int FRAMES = 240;
    private static final double SMOOTH_MS = 1000.0 / 60;

    /** A frame that waits for a display of 60 Hz is a little longer or shorter than that. */
    private static final double TOLERANCE = 1.05;

    private final double[] lengthsMs = new double[FRAMES];
    private final Ui ui;
    private long frames;

    FrameGraph(Ui ui) {
        this.ui = ui;
    }

    void clear() {
        frames = 0;
    }

    void add(double ms) {
        lengthsMs[(int) (frames++ % FRAMES)] = ms;
    }

    String summary() {
        double[] sorted = Arrays.copyOf(lengthsMs, count());
        Arrays.sort(sorted);
        double mean = Arrays.stream(sorted).average().orElse(0);
        return mean == 0
                ? ""
                : String.format(
                        Locale.ROOT,
                        "%.0f a second · mean %s · 99%% within %s · worst %s ms",
                        1000 / mean,
                        TimeTable.format(mean),
                        TimeTable.format(sorted[(int) Math.ceil(0.99 * sorted.length) - 1]),
                        TimeTable.format(sorted[sorted.length - 1]));
    }

    @Override
    public void draw(Overlay overlay, float x, float y, float width, float height) {
        double topMs = 1.5 * SMOOTH_MS;
        for (int i = 0; i < count(); i++) {
            topMs = Math.max(topMs, lengthsMs[i]);
        }
        overlay.rectangle(x, y, width, height, ui.theme().colour(Theme.Role.FIELD));
        float bar = width / FRAMES;
        for (int age = 0; age < count(); age++) {
            double ms = lengthsMs[(int) ((frames - 1 - age) % FRAMES)];
            float high = (float) Math.max(1, height * ms / topMs);
            double share = ms / (SMOOTH_MS * TOLERANCE);
            overlay.rectangle(
                    x + width - bar * (age + 1),
                    y + height - high,
                    bar,
                    high,
                    share <= 1 ? 0xFF4FB87C : share <= 2 ? 0xFFE0B64A : 0xFFE8685A);
        }
        overlay.rectangle(
                x,
                y + height - (float) (height * SMOOTH_MS / topMs),
                width,
                1,
                ui.theme().colour(Theme.Role.MUTED));
    }

    private int count() {
        return (int) Math.min(frames, FRAMES);
    }
}
