package org.ragnavoxel.bench.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A suite's results: a table for people, and then a line {@code ratio NAME VALUE} for each. */
public final class Report {
    private static final String COLUMNS = "%-24s %10s  %-20s %10s  %-14s %7s  %s";

    private final List<Row> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private record Row(
            String name, String unit, double ours, String peer, double theirs, double target) {
        double ratio() {
            return theirs / ours;
        }
    }

    /** Adds the times of both sides, and the least ratio of the peer's to ours that is the aim. */
    public void add(
            String name, String unit, double ours, String peer, double theirs, double target) {
        rows.add(new Row(name, unit, ours, peer, theirs, target));
    }

    /** Adds the times of both sides in a comparison that has no target. */
    public void add(String name, String unit, double ours, String peer, double theirs) {
        add(name, unit, ours, peer, theirs, 0);
    }

    /** Adds a line under the table, for a figure that has no peer. */
    public void note(String line) {
        notes.add(line);
    }

    public String text() {
        List<String> lines = new ArrayList<>();
        lines.add(
                format(
                        "Java %s, %s %s, %d cores",
                        Runtime.version(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.getRuntime().availableProcessors()));
        lines.add(format(COLUMNS, "", "Ours", "Peer", "Theirs", "Unit", "Ratio", "Target"));
        for (Row row : rows) {
            String target =
                    row.target == 0
                            ? ""
                            : row.target + (row.ratio() < row.target ? " missed" : " met");
            lines.add(
                    format(
                            COLUMNS,
                            row.name,
                            format("%.3f", row.ours),
                            row.peer,
                            format("%.3f", row.theirs),
                            row.unit,
                            format("%.2f", row.ratio()),
                            target));
        }
        lines.addAll(notes);
        lines.add("");
        rows.forEach(row -> lines.add(format("ratio %s %.3f", row.name, row.ratio())));
        return String.join("\n", lines) + "\n";
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values).stripTrailing();
    }
}
