package org.ragnavoxel.bench.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.ui.Area;
import org.ragnavoxel.ui.Button;
import org.ragnavoxel.ui.Checkbox;
import org.ragnavoxel.ui.DropDown;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.ListView;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.ProgressBar;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Slider;
import org.ragnavoxel.ui.TextField;
import org.ragnavoxel.ui.Widget;

/** The main thread's cost of a screen at rest, and of a long list that scrolls. It needs Vulkan. */
public final class UiSuite implements Suite {
    private static final int WIDGETS = 500;
    private static final int COLUMNS = 20;
    private static final int LONG_LIST = 100_000;
    private static final int SHORT_LIST = 100;
    private static final int WARM_FRAMES = 60;
    private static final int WARM_STEPS = 6_000;
    private static final int ROUNDS = 3;
    private static final double BUDGET_MS = 0.5;

    private int serial;

    /** Makes the suite. */
    public UiSuite() {}

    @Override
    public void check() {
        try (var app = new TimedApplication()) {
            List<Widget<?>> widgets = widgets();
            app.show(grid(widgets));
            for (Widget<?> widget : widgets) {
                Area area = widget.area().orElseThrow();
                boolean inView =
                        area.y() >= 0
                                && area.y() + area.height()
                                        <= TimedApplication.HEIGHT / app.ui().scale()
                                && area.x() + area.width()
                                        <= TimedApplication.WIDTH / app.ui().scale();
                Suite.requireSame("every widget is in view", true, inView);
            }
            Suite.requireSame(
                    "the rows that are made", rowsMade(app, SHORT_LIST), rowsMade(app, LONG_LIST));
        }
    }

    @Override
    public void measure(Report report, boolean quick) {
        int frames = quick ? 40 : 200;
        try (var app = new TimedApplication()) {
            app.show(grid(widgets()));
            app.measure(WARM_FRAMES, _ -> {});
            TimedApplication.Cost full = app.measure(frames, _ -> {});
            TimedApplication.Cost hovered =
                    app.measure(
                            frames,
                            frame ->
                                    app.input()
                                            .sink()
                                            .mouseAt(9 * frame % TimedApplication.WIDTH, 300));
            app.ui().closeModal();
            TimedApplication.Cost empty = app.measure(frames, _ -> {});
            report.add(
                    "ui.idle",
                    "ms a frame",
                    full.frameMs() - empty.frameMs(),
                    "the budget",
                    BUDGET_MS,
                    1);
            report.note(
                    String.format(
                            Locale.ROOT,
                            "At rest, the UI's own systems take %.3f ms of that, and allocate %.0f bytes a frame.",
                            full.uiMs(),
                            full.uiBytes()));

            report.note(
                    String.format(
                            Locale.ROOT,
                            "With the pointer moving over it, the screen takes %.3f ms.",
                            hovered.frameMs() - empty.frameMs()));
            // The sides take turns, so that neither has the compiler's work to itself.
            double longMs = Double.POSITIVE_INFINITY;
            double shortMs = Double.POSITIVE_INFINITY;
            for (int round = 0; round < ROUNDS; round++) {
                shortMs = Math.min(shortMs, scroll(app, SHORT_LIST, frames / 2));
                longMs = Math.min(longMs, scroll(app, LONG_LIST, frames / 2));
            }
            report.add("ui.list", "ms a frame", longMs, "100 rows", shortMs, 0.8);
        }
    }

    /** Returns the time of the UI's systems while the wheel turns a notch in each frame. */
    private double scroll(TimedApplication app, int rows, int frames) {
        // Each row that comes into view has a text that is new, so no list gains from the font's
        // cache.
        showList(app, rows, _ -> "Row " + (100_000_000 + serial++));
        // The short list turns back at its ends, and the long one goes on.
        IntConsumer wheel =
                frame ->
                        app.input()
                                .sink()
                                .scrolled(rows == SHORT_LIST && frame / 30 % 2 == 1 ? 1 : -1);
        for (int step = 0; step < WARM_STEPS; step++) {
            wheel.accept(step);
            app.step(0);
        }
        return app.measure(frames, wheel).uiMs();
    }

    private static int rowsMade(TimedApplication app, int rows) {
        int[] made = {0};
        showList(app, rows, _ -> "Row " + made[0]++);
        app.input().sink().scrolled(-10);
        app.step(0);
        return made[0];
    }

    private static void showList(TimedApplication app, int rows, IntFunction<String> text) {
        app.input().sink().mouseAt(TimedApplication.WIDTH / 2.0, TimedApplication.HEIGHT / 2.0);
        app.show(Screen.of(new ListView(rows, text).size(400, 800)));
    }

    private static Screen grid(List<Widget<?>> widgets) {
        Panel grid = Panel.row().gap(2).wrap().widthPercent(100);
        widgets.forEach(widget -> grid.add(widget.widthPercent(98f / COLUMNS)));
        return Screen.of(grid);
    }

    private static List<Widget<?>> widgets() {
        List<Widget<?>> widgets = new ArrayList<>();
        for (int i = 0; i < WIDGETS; i++) {
            widgets.add(
                    switch (i % 7) {
                        case 0 -> new Label("Label " + i);
                        case 1 -> new Button("Button " + i, () -> {});
                        case 2 -> new Checkbox("Box " + i, i % 2 == 0);
                        case 3 -> new Slider(0, WIDGETS, i);
                        case 4 -> new TextField("Text " + i);
                        case 5 -> new DropDown<>(List.of("First", "Second"), "First");
                        default -> new ProgressBar((double) i / WIDGETS);
                    });
        }
        return widgets;
    }
}
