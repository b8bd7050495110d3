package org.ragnavoxel.ui.tools;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.ui.Label;
import org.ragnavoxel.ui.Panel;
import org.ragnavoxel.ui.Theme;

/**
 * A column of the profiler: named times, each with its mean and its worst since the last refresh.
 */
final class TimeTable {
    static final float WIDTH = 270;
    private static final float NUMBER = 50;

    private static final class Tally {
        double sumMs;
        double worstMs;
    }

    /** A row's widgets, which are reused for whatever time comes to stand there. */
    private static final class Row {
        final Label name = new Label("").small().singleLine().basis(0).grow();
        final Label mean = number("").colour(Theme.Role.TEXT);
        final Label worst = number("");
        final Panel bar = Panel.column().left(0).top(0).bottom(0);
        final Panel panel = Panel.row(bar, name.margin(4, 0), mean, worst).gap(0).padding(0, 1);
    }

    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final List<Row> rows = new ArrayList<>();
    private final Panel panel;
    private final int slowest;

    /**
     * Makes a table of the {@code slowest} times, or with 0 of all in the order of their coming.
     */
    TimeTable(String title, int slowest) {
        this.slowest = slowest;
        panel =
                Panel.column(
                                Panel.row(
                                                new Label(title)
                                                        .bold()
                                                        .singleLine()
                                                        .basis(0)
                                                        .grow(),
                                                number("mean"),
                                                number("worst"))
                                        .gap(0))
                        .gap(1)
                        .basis(0.8f * WIDTH)
                        .grow();
    }

    Panel panel() {
        return panel;
    }

    void add(String name, double ms) {
        Tally tally = tallies.computeIfAbsent(name, _ -> new Tally());
        tally.sumMs += ms;
        tally.worstMs = Math.max(tally.worstMs, ms);
    }

    /** Shows what some frames have added, with bars in a colour, and starts afresh. */
    void refresh(int frames, int argb) {
        List<Map.Entry<String, Tally>> shown = new ArrayList<>(tallies.entrySet());
        double totalMs = shown.stream().mapToDouble(entry -> entry.getValue().sumMs).sum();
        if (slowest > 0) {
            shown.sort(Comparator.comparingDouble(entry -> -entry.getValue().sumMs));
            shown = shown.subList(0, Math.min(slowest, shown.size()));
        }
        while (rows.size() < shown.size()) {
            rows.add(new Row());
            panel.add(rows.getLast().panel);
        }
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.panel.setVisible(i < shown.size());
            if (i < shown.size()) {
                Tally tally = shown.get(i).getValue();
                row.name.setText(shown.get(i).getKey());
                row.mean.setText(format(tally.sumMs / frames));
                row.worst.setText(format(tally.worstMs));
                row.bar
                        .background(argb)
                        .widthPercent(tally.sumMs > 0 ? (float) (100 * tally.sumMs / totalMs) : 0);
            }
        }
        tallies.clear();
    }

    static String format(double ms) {
        return String.format(Locale.ROOT, ms < 100 ? "%.2f" : "%.0f", ms);
    }

    private static Label number(String text) {
        return Label.note(text).singleLine().align(TextStyle.Align.RIGHT).width(NUMBER);
    }
}
