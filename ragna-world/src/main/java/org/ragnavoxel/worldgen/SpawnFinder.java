package org.ragnavoxel.worldgen;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Finds dry, level and open ground near a place, from which the land falls away along -Z. */
final class SpawnFinder {
    private static final double EYE_METRES = 1.7;

    /** Each search is over a square of so many points, four times as far apart as the last. */
    private static final int POINTS = 41;

    private static final double FIRST_SPACING = 6;
    private static final double LAST_SPACING = 2000;

    private SpawnFinder() {}

    /** Returns an eye position; over the place itself, if no ground within 30 km will do. */
    static Vector3d near(double centreX, double centreZ, Land land, Props props) {
        for (double spacing = FIRST_SPACING; spacing < LAST_SPACING; spacing *= 4) {
            double[] x = new double[POINTS * POINTS];
            double[] z = new double[x.length];
            for (int i = 0; i < x.length; i++) {
                int across = i % POINTS - POINTS / 2;
                int along = i / POINTS - POINTS / 2;
                x[i] = centreX + across * spacing;
                z[i] = centreZ + along * spacing;
            }
            float[] y = land.heightsAt(x, z);
            double[] scores = scores(y, spacing, land.sea());
            List<Integer> best =
                    IntStream.range(0, x.length)
                            .filter(i -> y[i] > land.sea() + 0.5 && y[i] > Land.VOID)
                            .boxed()
                            .sorted(Comparator.comparingDouble(i -> -scores[i]))
                            .toList();
            for (int i : best) {
                if (suits(x[i], y[i], z[i], land, props)) {
                    return new Vector3d(x[i], y[i] + EYE_METRES, z[i]);
                }
            }
        }
        double top = Math.max(land.heightAt(centreX, centreZ), land.sea());
        for (Placed one : props.near(centreX, centreZ, 1)) {
            top = Math.max(top, one.top());
        }
        return new Vector3d(centreX, (top > Land.VOID ? top : 0) + EYE_METRES, centreZ);
    }

    /** Prefers the middle of the square, and places whose view no near ground rises into. */
    private static double[] scores(float[] heights, double spacing, double sea) {
        double[] scores = new double[heights.length];
        for (int i = 0; i < scores.length; i++) {
            double horizon = -0.2;
            for (int ahead = 1; ahead <= 12; ahead++) {
                int at = i - ahead * POINTS;
                double rise =
                        at < 0 ? 0 : (Math.max(sea, heights[at]) - heights[i]) / (ahead * spacing);
                horizon = Math.max(horizon, rise);
            }
            int steps = Math.abs(i % POINTS - POINTS / 2) + Math.abs(i / POINTS - POINTS / 2);
            scores[i] = -horizon - 0.1 * steps / POINTS;
        }
        return scores;
    }

    private static boolean suits(double x, float y, double z, Land land, Props props) {
        double[] xs = {x};
        double[] zs = {z};
        return land.slopesAt(xs, zs)[0] < 0.4
                && land.areFirm(xs, new float[] {y}, zs)[0]
                && props.near(x, z - 1.5, 2).stream().allMatch(one -> one.top() < y + 1);
    }
}
