package org.ragnavoxel.physics.internal.character;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundTriangles;

/** The obstacles in a box, gathered once for many queries. It is filled again and again. */
final class ObstacleBox {
    private final ShapeObstacles shapes;
    private final List<Obstacle> obstacles = new ArrayList<>();
    private final List<TriangleObstacle> triangles = new ArrayList<>();
    private final GroundTriangles ground = new GroundTriangles(this::addTriangle);
    private final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d max = new Vector3d();

    /** For each obstacle, its least X, Y and Z, and then its greatest. */
    private double[] bounds = new double[0];

    ObstacleBox(ShapeObstacles shapes) {
        this.shapes = shapes;
    }

    /** Makes it contain no box. */
    void clear() {
        min.set(Double.POSITIVE_INFINITY);
    }

    boolean contains(Vector3dc low, Vector3dc high) {
        return !(low.x() < min.x
                || low.y() < min.y
                || low.z() < min.z
                || high.x() > max.x
                || high.y() > max.y
                || high.z() > max.z);
    }

    /** Widens a box to hold the one that it has been filled for. */
    void addTo(Vector3d low, Vector3d high) {
        low.min(min);
        high.max(max);
    }

    /** Gathers within a margin of a box, and returns whether all the tiles there are built. */
    boolean fill(
            Vector3dc low,
            Vector3dc high,
            double margin,
            @Nullable AttachedTerrain terrain,
            List<Neighbour> neighbours) {
        low.sub(margin, margin, margin, min);
        high.add(margin, margin, margin, max);
        obstacles.clear();
        boolean complete = terrain == null || ground.visit(terrain.ground, min, max);
        for (Neighbour neighbour : neighbours) {
            shapes.add(neighbour, min, max, obstacles);
        }
        if (bounds.length < 6 * obstacles.size()) {
            bounds = new double[12 * obstacles.size()];
        }
        for (int i = 0; i < obstacles.size(); i++) {
            Obstacle each = obstacles.get(i);
            bounds[6 * i] = each.min.x;
            bounds[6 * i + 1] = each.min.y;
            bounds[6 * i + 2] = each.min.z;
            bounds[6 * i + 3] = each.max.x;
            bounds[6 * i + 4] = each.max.y;
            bounds[6 * i + 5] = each.max.z;
        }
        return complete;
    }

    /** Adds the obstacles whose bounds touch a box. */
    void find(Vector3dc low, Vector3dc high, List<Obstacle> out) {
        double lowX = low.x();
        double lowY = low.y();
        double lowZ = low.z();
        double highX = high.x();
        double highY = high.y();
        double highZ = high.z();
        for (int i = 0, at = 0; i < obstacles.size(); i++, at += 6) {
            // The sign bits make one branch of six, which the processor would often guess wrong.
            if ((Double.doubleToRawLongBits(highX - bounds[at])
                            | Double.doubleToRawLongBits(highY - bounds[at + 1])
                            | Double.doubleToRawLongBits(highZ - bounds[at + 2])
                            | Double.doubleToRawLongBits(bounds[at + 3] - lowX)
                            | Double.doubleToRawLongBits(bounds[at + 4] - lowY)
                            | Double.doubleToRawLongBits(bounds[at + 5] - lowZ))
                    >= 0) {
                out.add(obstacles.get(i));
            }
        }
    }

    private void addTriangle(Vector3dc a, Vector3dc b, Vector3dc c) {
        if (obstacles.size() == triangles.size()) {
            triangles.add(new TriangleObstacle());
        }
        obstacles.add(triangles.get(obstacles.size()).set(a, b, c));
    }
}
