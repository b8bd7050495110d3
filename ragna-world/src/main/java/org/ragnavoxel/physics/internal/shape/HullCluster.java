package org.ragnavoxel.physics.internal.shape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.shape.MassProperties.Sample;

/** Samples that one convex hull stands for, measured by a box along their main axes. */
final class HullCluster {
    /** A hull may hold this many cubic metres of air, however loosely it fits. */
    private static final double SMALL_WASTE = 0.04;

    /** From this many on, it must fit nearly as well as a box does a cylinder. */
    private static final double LARGE_WASTE = 0.75;

    /**
     * Hulls under this many cubic metres come in hundreds, and get fewer corners to collide with.
     */
    private static final double SMALL_VOLUME = 0.15;

    private final List<Sample> samples;
    private final Vector3d mean = new Vector3d();
    private final Vector3d[] axes = new Vector3d[3];
    private final double[] low = new double[3];
    private final double[] high = new double[3];
    private double volume;

    private HullCluster(List<Sample> samples) {
        this.samples = samples;
        for (Sample sample : samples) {
            mean.add(sample.x(), sample.y(), sample.z());
            volume += 8.0 * sample.half() * sample.half() * sample.half();
        }
        mean.div(samples.size());
        findAxes();
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = Double.POSITIVE_INFINITY;
            high[axis] = Double.NEGATIVE_INFINITY;
            for (Sample sample : samples) {
                double along = along(axes[axis], sample);
                low[axis] = Math.min(low[axis], along - sample.half());
                high[axis] = Math.max(high[axis], along + sample.half());
            }
        }
    }

    /** Halves the cluster whose box holds the most air, until all fit or there are enough. */
    static List<HullCluster> cover(List<Sample> samples, int most) {
        List<HullCluster> done = new ArrayList<>();
        List<HullCluster> open = new ArrayList<>(List.of(new HullCluster(samples)));
        while (!open.isEmpty() && done.size() + open.size() < most) {
            HullCluster worst =
                    Collections.max(open, Comparator.comparingDouble(HullCluster::waste));
            open.remove(worst);
            if (worst.fits() || !worst.splitInto(open)) {
                done.add(worst);
            }
        }
        done.addAll(open);
        return done;
    }

    /** Returns the place of the sample that is nearest to the middle of the largest cluster. */
    static Vector3d coreOf(List<HullCluster> clusters) {
        HullCluster largest = Collections.max(clusters, Comparator.comparingDouble(c -> c.volume));
        Sample core =
                Collections.min(
                        largest.samples,
                        Comparator.comparingDouble(
                                s -> largest.mean.distanceSquared(s.x(), s.y(), s.z())));
        return new Vector3d(core.x(), core.y(), core.z());
    }

    /**
     * Returns the outermost corners in 14 or 34 directions, drawn in to a share of their distance.
     */
    float[] hull(double share) {
        List<Vector3d> directions = new ArrayList<>();
        for (int n = 0; n < 27; n++) {
            int[] signs = {n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1};
            var direction = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
                direction.fma(signs[axis] / (high[axis] - low[axis]), axes[axis]);
            }
            int slant = Math.abs(signs[0]) + Math.abs(signs[1]) + Math.abs(signs[2]);
            if (slant % 2 == 1 || (slant == 2 && volume >= SMALL_VOLUME)) {
                directions.add(direction);
            }
            if (slant == 3 && volume >= SMALL_VOLUME) {
                directions.add(new Vector3d(signs[0], signs[1], signs[2]));
            }
        }
        float[] points = new float[3 * directions.size()];
        int at = 0;
        for (Vector3d direction : directions) {
            Vector3d corner = mean.lerp(cornerTowards(direction), share, new Vector3d());
            points[at++] = (float) corner.x;
            points[at++] = (float) corner.y;
            points[at++] = (float) corner.z;
        }
        return points;
    }

    private Vector3d cornerTowards(Vector3d direction) {
        double diagonal = Math.abs(direction.x) + Math.abs(direction.y) + Math.abs(direction.z);
        Sample best = samples.getFirst();
        double furthest = Double.NEGATIVE_INFINITY;
        for (Sample sample : samples) {
            double along = along(direction, sample) + diagonal * sample.half();
            if (along > furthest) {
                furthest = along;
                best = sample;
            }
        }
        return new Vector3d(best.x(), best.y(), best.z())
                .add(
                        Math.copySign(best.half(), direction.x),
                        Math.copySign(best.half(), direction.y),
                        Math.copySign(best.half(), direction.z));
    }

    private double waste() {
        return (high[0] - low[0]) * (high[1] - low[1]) * (high[2] - low[2]) - volume;
    }

    private boolean fits() {
        double waste = waste();
        return waste < SMALL_WASTE || waste < (waste < LARGE_WASTE ? 1.5 : 0.4) * volume;
    }

    private boolean splitInto(List<HullCluster> out) {
        int longest = high[0] - low[0] >= high[1] - low[1] ? 0 : 1;
        double middle = (low[longest] + high[longest]) / 2;
        List<Sample> below = new ArrayList<>();
        List<Sample> above = new ArrayList<>();
        for (Sample sample : samples) {
            (along(axes[longest], sample) < middle ? below : above).add(sample);
        }
        return !below.isEmpty()
                && !above.isEmpty()
                && out.addAll(List.of(new HullCluster(below), new HullCluster(above)));
    }

    /** Finds the eigenvectors of the samples' spread by applying it again and again. */
    private void findAxes() {
        var spread = new Matrix3d().zero();
        for (Sample sample : samples) {
            double x = sample.x() - mean.x;
            double y = sample.y() - mean.y;
            double z = sample.z() - mean.z;
            spread.m00 += x * x;
            spread.m11 += y * y;
            spread.m22 += z * z;
            spread.m01 += x * y;
            spread.m02 += x * z;
            spread.m12 += y * z;
        }
        spread.m10 = spread.m01;
        spread.m20 = spread.m02;
        spread.m21 = spread.m12;
        var widths = new Vector3d(spread.m00, spread.m11, spread.m22);
        int widest = widths.maxComponent();
        Vector3d first = new Vector3d().setComponent(widest, 1);
        int next = widths.get((widest + 1) % 3) >= widths.get((widest + 2) % 3) ? 1 : 2;
        Vector3d second = new Vector3d().setComponent((widest + next) % 3, 1);
        // Adding a little of each vector to itself keeps it alive where the samples lie flat.
        double keep = 1e-3 * widths.get(widest) + 1e-12;
        var was = new Vector3d();
        for (int round = 0; round < 16; round++) {
            spread.transform(was.set(first), first).fma(keep, was).normalize();
            spread.transform(was.set(second), second).fma(keep, was);
            second.fma(-second.dot(first), first).normalize();
        }
        axes[0] = first;
        axes[1] = second;
        axes[2] = first.cross(second, new Vector3d());
    }

    private static double along(Vector3d direction, Sample sample) {
        return direction.x * sample.x() + direction.y * sample.y() + direction.z * sample.z();
    }
}
