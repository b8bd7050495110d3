package org.ragnavoxel.physics.internal.shape;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Measures between convex shapes by the method of Gilbert, Johnson and Keerthi (GJK): it finds the
 * point nearest to zero among the differences of their points. It is reused, on one thread.
 */
public final class Gjk {
    /** Hulls that are nearer than this touch. */
    private static final double TOUCH_METRES = 1e-7;

    private static final int MOST_ROUNDS = 64;

    /** After a call: from the second shape to the first, or zero if their hulls overlap. */
    public final Vector3d normal = new Vector3d();

    /** After a call: the point of the second shape that is nearest to the first. */
    public final Vector3d point = new Vector3d();

    // The simplex: differences, the second shape's points in them, and their weights.
    private final Vector3d[] corners = vectors(4);
    private final Vector3d[] seconds = vectors(4);
    private final double[] weights = new double[4];
    private int count;

    private final Vector3d nearest = new Vector3d();
    private final Vector3d shift = new Vector3d();
    private final Vector3d[] edges = vectors(3);
    private final Vector3d trial = new Vector3d();
    private final Vector3d cross = new Vector3d();
    private final double[] shares = new double[3];
    private final double[] trialWeights = new double[4];

    /**
     * Returns the gap between two shapes. It is negative where their radii overlap, and stays at
     * minus their sum once the hulls themselves do.
     */
    public double distance(Convex first, Convex second) {
        return distance(first, shift.zero(), second);
    }

    /** Does the same with the first shape moved. */
    public double distance(Convex first, Vector3dc moved, Convex second) {
        count = 0;
        nearest.set(0, 1, 0);
        double squared = Double.POSITIVE_INFINITY;
        for (int round = 0; round < MOST_ROUNDS && count < 4; round++) {
            first.support(-nearest.x, -nearest.y, -nearest.z, corners[count])
                    .sub(second.support(nearest.x, nearest.y, nearest.z, seconds[count]))
                    .add(moved);
            if (count > 0 && squared - nearest.dot(corners[count]) <= 1e-12 * squared) {
                break;
            }
            double next = reduce(squared);
            if (!(next < squared)) {
                break;
            }
            squared = next;
            if (squared < 0.01 * TOUCH_METRES * TOUCH_METRES) {
                break;
            }
        }
        point.set(seconds[0]);
        for (int i = 1; i < count; i++) {
            point.fma(weights[i], seconds[i].sub(seconds[0], trial));
        }
        double gap = Math.sqrt(squared);
        if (count == 4 || gap < 0.1 * TOUCH_METRES) {
            normal.zero();
            return -first.radius - second.radius;
        }
        nearest.div(gap, normal);
        point.fma(second.radius, normal);
        return gap - first.radius - second.radius;
    }

    /**
     * Returns how far the first shape goes along a unit direction until it meets the second, or NaN
     * if it does not. If they overlap from the start, that is 0 and the normal is zero.
     */
    public double cast(Convex first, Vector3dc direction, double maxMetres, Convex second) {
        double gap = distance(first, second);
        if (gap <= TOUCH_METRES) {
            normal.zero();
            return 0;
        }
        // The gap is convex in the way, so Newton's steps never go past the first touch.
        double way = 0;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            double closing = -direction.dot(normal);
            if (!(closing > 1e-12) || way + gap / closing > maxMetres) {
                return Double.NaN;
            }
            // It stops short of touching, where there is still a normal.
            if (gap < 20 * TOUCH_METRES) {
                return way + gap / closing;
            }
            way += (gap - 10 * TOUCH_METRES) / closing;
            double x = normal.x;
            double y = normal.y;
            double z = normal.z;
            gap = distance(first, direction.mul(way, shift), second);
            if (normal.lengthSquared() == 0) {
                normal.set(x, y, z);
                break;
            }
        }
        return way;
    }

    /**
     * Takes in the corner after the last, keeps the face of the simplex that is nearest to zero,
     * and returns its squared distance. Nothing changes unless that is less than before.
     */
    private double reduce(double before) {
        double best = before;
        int bestFace = -1;
        for (int face = 0; face < 1 << count; face++) {
            if (project(face) && trial.lengthSquared() < best) {
                best = trial.lengthSquared();
                bestFace = face;
                nearest.set(trial);
                System.arraycopy(shares, 0, trialWeights, 0, 3);
            }
        }
        if (bestFace >= 0) {
            int kept = 0;
            double rest = 1;
            for (int i = 0; i <= count; i++) {
                if (i == count || (bestFace >> i & 1) != 0) {
                    corners[kept].set(corners[i]);
                    seconds[kept].set(seconds[i]);
                    weights[kept] = i == count ? rest : trialWeights[kept];
                    rest -= weights[kept++];
                }
            }
            count = kept;
        }
        return best;
    }

    /**
     * Projects zero onto the span of the new corner and some older ones, given as bits, and returns
     * whether it falls between them.
     */
    private boolean project(int face) {
        Vector3d apex = corners[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            if ((face >> i & 1) != 0) {
                corners[i].sub(apex, edges[size++]);
            }
        }
        Vector3d u = edges[0];
        Vector3d v = edges[1];
        switch (size) {
            case 0 -> trial.set(apex);
            case 1 -> {
                shares[0] = -apex.dot(u) / u.lengthSquared();
                apex.fma(shares[0], u, trial);
            }
            case 2 -> {
                double area = u.cross(v, trial).lengthSquared();
                if (!(area > 1e-20 * u.lengthSquared() * v.lengthSquared())) {
                    return false;
                }
                shares[0] = v.cross(apex, cross).dot(trial) / area;
                shares[1] = apex.cross(u, cross).dot(trial) / area;
                trial.mul(apex.dot(trial) / area);
            }
            default -> {
                Vector3d w = edges[2];
                double volume = u.cross(v, cross).dot(w);
                double scale = u.lengthSquared() * v.lengthSquared() * w.lengthSquared();
                if (!(volume * volume > 1e-26 * scale)) {
                    return false;
                }
                shares[2] = -cross.dot(apex) / volume;
                shares[0] = -v.cross(w, cross).dot(apex) / volume;
                shares[1] = -w.cross(u, cross).dot(apex) / volume;
                trial.zero();
            }
        }
        double sum = 0;
        for (int i = 0; i < size; i++) {
            if (!(shares[i] >= 0)) {
                return false;
            }
            sum += shares[i];
        }
        return sum <= 1;
    }

    private static Vector3d[] vectors(int count) {
        Vector3d[] vectors = new Vector3d[count];
        for (int i = 0; i < count; i++) {
            vectors[i] = new Vector3d();
        }
        return vectors;
    }
}
