package org.ragnavoxel.worldgen.internal.field;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A rectangle of samples over X and Z with Catmull-Rom cubics between them. The first lies at the
 * origin, and those at the edges go on for ever.
 */
public final class SampleGrid extends Node {
    /** Reads one sample. */
    public interface Source {
        float at(int column, int row);
    }

    /** The least and greatest sample in each square of {@code 1 << shift} samples. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Summary(int shift, int width, float[] min, float[] max) {}

    private static final int FIRST_SHIFT = 4;

    /** How far cubics may pass their samples, as a share of those samples' range. */
    private static final double OVERSHOOT = 0.282;

    /** The steepest that they get, in those ranges for each spacing. */
    private static final double STEEPEST = 2.7;

    private final Source source;
    private final int columns;
    private final int rows;
    private final double perMetre;
    private final int sampleHash;
    private final List<Summary> summaries;

    private SampleGrid(
            Source source,
            int columns,
            int rows,
            double spacing,
            List<Summary> summaries,
            Interval all,
            int sampleHash) {
        super(
                all.widened(OVERSHOOT * all.width()),
                Smoothness.creased(STEEPEST * all.width() / spacing),
                0,
                4 * spacing);
        this.source = source;
        this.columns = columns;
        this.rows = rows;
        this.sampleHash = sampleHash;
        this.summaries = summaries;
        perMetre = 1 / spacing;
    }

    /** Reads every sample once, to check it and to summarise it. */
    public static Node of(Source source, int columns, int rows, double spacing) {
        List<Summary> summaries = new ArrayList<>();
        int hash = 0;
        Summary last = blank(FIRST_SHIFT, columns, rows);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                float value = source.at(column, row);
                if (!Float.isFinite(value)) {
                    throw new IllegalArgumentException(
                            "The sample in column %d and row %d is %s"
                                    .formatted(column, row, value));
                }
                hash = 31 * hash + Float.hashCode(value);
                include(last, column >> FIRST_SHIFT, row >> FIRST_SHIFT, value, value);
            }
        }
        summaries.add(last);
        while (last.min.length > 1) {
            Summary next = blank(last.shift + 1, columns, rows);
            for (int i = 0; i < last.min.length; i++) {
                include(
                        next,
                        (i % last.width) >> 1,
                        (i / last.width) >> 1,
                        last.min[i],
                        last.max[i]);
            }
            summaries.add(next);
            last = next;
        }
        return new SampleGrid(
                source,
                columns,
                rows,
                spacing,
                summaries,
                new Interval(last.min[0], last.max[0]),
                hash);
    }

    private static Summary blank(int shift, int columns, int rows) {
        int width = ((columns - 1) >> shift) + 1;
        float[] min = new float[width * (((rows - 1) >> shift) + 1)];
        float[] max = new float[min.length];
        Arrays.fill(min, Float.POSITIVE_INFINITY);
        Arrays.fill(max, Float.NEGATIVE_INFINITY);
        return new Summary(shift, width, min, max);
    }

    private static void include(Summary summary, int x, int z, float min, float max) {
        int at = z * summary.width + x;
        summary.min[at] = Math.min(summary.min[at], min);
        summary.max[at] = Math.max(summary.max[at], max);
    }

    @Override
    List<?> parameters() {
        return List.of("grid", columns, rows, perMetre, sampleHash);
    }

    /** Keeps the cubics along Z for as long as the points stay in one cell of one line. */
    @Override
    float[] compute(Points points) {
        double[] xs = points.axis(0);
        double[] zs = points.axis(2);
        float[] out = points.newFloats();
        double[] line = new double[4];
        int lineColumn = Integer.MIN_VALUE;
        double lineV = 0;
        for (int i = 0; i < out.length; i++) {
            double u = place(xs[i], columns);
            double v = place(zs[i], rows);
            int column = (int) u;
            if (column != lineColumn || v != lineV) {
                for (int k = 0; k < 4; k++) {
                    line[k] = alongZ(Math.clamp(column - 1L + k, 0, columns - 1), v);
                }
                lineColumn = column;
                lineV = v;
            }
            out[i] = (float) cubic(line[0], line[1], line[2], line[3], u - column);
        }
        return out;
    }

    private double place(double metres, int samples) {
        return Math.clamp(metres * perMetre, 0, samples - 1);
    }

    private double alongZ(int column, double v) {
        int row = (int) v;
        return cubic(
                source.at(column, Math.max(0, row - 1)),
                source.at(column, row),
                source.at(column, Math.min(rows - 1, row + 1)),
                source.at(column, Math.min(rows - 1, row + 2)),
                v - row);
    }

    private static double cubic(double before, double from, double to, double after, double t) {
        double bend =
                2 * before - 5 * from + 4 * to - after + t * (3 * (from - to) + after - before);
        return from + 0.5 * t * (to - before + t * bend);
    }

    @Override
    Interval bound(Domain domain) {
        Interval samples =
                samplesIn(
                        Math.max(0, (int) place(domain.x.min(), columns) - 1),
                        Math.max(0, (int) place(domain.z.min(), rows) - 1),
                        Math.min(columns - 1, (int) place(domain.x.max(), columns) + 2),
                        Math.min(rows - 1, (int) place(domain.z.max(), rows) + 2));
        double change = STEEPEST * samples.width() * domain.radius(false) * perMetre;
        double centre =
                compute(
                        Points.of(
                                new double[] {domain.x.middle()},
                                new double[] {domain.z.middle()}))[0];
        return new Interval(centre - change, centre + change)
                .within(samples.widened(OVERSHOOT * samples.width()));
    }

    private Interval samplesIn(int minX, int minZ, int maxX, int maxZ) {
        int span = Math.max(maxX - minX, maxZ - minZ);
        float min = Float.POSITIVE_INFINITY;
        float max = Float.NEGATIVE_INFINITY;
        Summary summary = null;
        for (Summary each : summaries) {
            summary = (span >> each.shift) > (summary == null ? 0 : 3) ? each : summary;
        }
        int shift = summary == null ? 0 : summary.shift;
        for (int z = minZ >> shift; z <= maxZ >> shift; z++) {
            for (int x = minX >> shift; x <= maxX >> shift; x++) {
                min =
                        Math.min(
                                min,
                                summary == null
                                        ? source.at(x, z)
                                        : summary.min[z * summary.width + x]);
                max =
                        Math.max(
                                max,
                                summary == null
                                        ? source.at(x, z)
                                        : summary.max[z * summary.width + x]);
            }
        }
        return new Interval(min, max);
    }
}
