package org.ragnavoxel.work.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** All the points that the world is wanted around. Each measure is that of the nearest one. */
public final class Viewpoints {
    private final List<Viewpoint> points = new ArrayList<>();
    private final double outOfViewDelay;
    private @Nullable List<Vector3dc> positions;

    /** What is out of view is ordered as if it were {@code outOfViewDelay} times as far away. */
    public Viewpoints(double outOfViewDelay) {
        this.outOfViewDelay = outOfViewDelay;
    }

    /** Returns an empty set that orders things as this one does. */
    Viewpoints none() {
        return new Viewpoints(outOfViewDelay);
    }

    /** Returns those of some points that are not among these. */
    List<Viewpoint> missingFrom(Collection<Viewpoint> some) {
        Set<Viewpoint> here = new HashSet<>(points);
        return some.stream().filter(point -> !here.contains(point)).toList();
    }

    public void add(Viewpoint point) {
        points.add(point);
        positions = null;
    }

    public void remove(Viewpoint point) {
        points.remove(point);
        positions = null;
    }

    /** Returns live views of the present points' positions. */
    public List<Vector3dc> positions() {
        if (positions == null) {
            positions = points.stream().map(Viewpoint::position).toList();
        }
        return positions;
    }

    public int size() {
        return points.size();
    }

    public Viewpoint get(int index) {
        return points.get(index);
    }

    public double distanceTo(double x, double y, double z, double edge) {
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.size(); i++) {
            nearest = Math.min(nearest, points.get(i).distanceTo(x, y, z, edge));
        }
        return nearest;
    }

    public double distanceToColumn(double x, double z, double edge) {
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.size(); i++) {
            nearest = Math.min(nearest, points.get(i).distanceToColumn(x, z, edge));
        }
        return nearest;
    }

    /**
     * Returns how soon a cube is needed: by nearness along the path ahead, and by being in view.
     */
    public double order(double x, double y, double z, double edge) {
        double soonest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.size(); i++) {
            soonest = Math.min(soonest, order(points.get(i), x, y, z, edge));
        }
        return soonest;
    }

    /** Returns how soon a column is needed, which is as soon as its cube at eye level. */
    public double orderOfColumn(double x, double z, double edge) {
        double soonest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.size(); i++) {
            Viewpoint point = points.get(i);
            soonest = Math.min(soonest, order(point, x, point.position().y() - edge / 2, z, edge));
        }
        return soonest;
    }

    private double order(Viewpoint point, double x, double y, double z, double edge) {
        return point.nearness(x, y, z, edge) * (point.mayShow(x, y, z, edge) ? 1 : outOfViewDelay);
    }
}
