package org.ragnavoxel.examples.game.tours;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** A JSON object with a field a line. A figure that could not be measured is null. */
public final class Report {
    private final StringJoiner fields = new StringJoiner(",\n", "{\n", "\n}\n");

    public Report put(String name, String text) {
        return field(name, quoted(text));
    }

    private static String quoted(String text) {
        var json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            json.append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted((int) c) : c);
        }
        return json.append('"').toString();
    }

    public Report put(String name, double value) {
        return field(name, number(value));
    }

    public Report put(String name, Series series) {
        return field(
                name,
                "{\"p50\": %s, \"p99\": %s, \"max\": %s}"
                        .formatted(
                                number(series.percentile(50)),
                                number(series.percentile(99)),
                                number(series.percentile(100))));
    }

    public Report put(String name, Report inner) {
        return field(name, inner.toString().strip().replace("\n", "\n  "));
    }

    /** Adds an array with an object a line. */
    Report put(String name, List<Report> rows) {
        var array = new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
        rows.forEach(row -> array.add(row.toString().strip().replaceAll("\n *", " ")));
        return field(name, array.toString());
    }

    /** Adds the fields of another report, given as its text. */
    public Report putAll(String other) {
        fields.add(other.substring("{\n".length(), other.lastIndexOf("\n}")));
        return this;
    }

    /** Returns the most memory that this process has had, or NaN anywhere but on Linux. */
    public static double peakRssMiB() {
        try {
            return Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("[^0-9]", "")) / 1024.0)
                    .findFirst()
                    .orElse(Double.NaN);
        } catch (IOException _) {
            return Double.NaN;
        }
    }

    public void write(Path file) {
        try {
            Files.writeString(file, toString());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the report " + file + ": " + e, e);
        }
    }

    @Override
    public String toString() {
        return fields.toString();
    }

    private Report field(String name, String json) {
        fields.add("  " + quoted(name) + ": " + json);
        return this;
    }

    private static String number(double value) {
        if (!Double.isFinite(value)) {
            return "null";
        }
        return BigDecimal.valueOf(value)
                .setScale(4, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
