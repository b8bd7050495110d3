package org.ragnavoxel.bench.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A suite's results: a table for people, and then a line {@code ratio NAME VALUE} for each. */
public final class Report {
    private static final String COLUMNS = "%-28s %10s  %-20s %10s  %-14s %7s  %s";

    private final List<Row> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private final List<String> wanted;

    private record Row(
            String name, String unit, double ours, String peer, double theirs, double target) {
        double ratio() {
            return theirs / ours;
        }
    }

    /** Makes a report of all results. */
    public Report() {
        this(List.of());
    }

    /** Makes a report of the results with the given names, or of all if there are none. */
    public Report(List<String> wanted) {
        this.wanted = List.copyOf(wanted);
    }

    /** Whether a result would be shown. A suite may skip the timing of those that would not. */
    public boolean wants(String name) {
        return wanted.isEmpty() || wanted.contains(name);
    }

    /** The names that were asked for and that no result has. */
    public List<String> missing() {
        return wanted.stream()
                .filter(name -> rows.stream().noneMatch(row -> row.name.equals(name)))
                .toList();
    }

    /** Adds the times of both sides, and the least ratio of the peer's to ours that is the aim. */
    public void add(
            String name, String unit, double ours, String peer, double theirs, double target) {
        if (wants(name)) {
            rows.add(new Row(name, unit, ours, peer, theirs, target));
        }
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
