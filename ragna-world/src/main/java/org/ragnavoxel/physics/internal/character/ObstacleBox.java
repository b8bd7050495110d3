package org.ragnavoxel.physics.internal.character;

import static org.ragnavoxel.physics.internal.physx.StaticMesh.SKIN_METRES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundTriangles;

/** The obstacles in a box, gathered once for many queries. It is filled again and again. */
final class ObstacleBox {
    private final ShapeObstacles shapes;
    private final GroundTriangles ground = new GroundTriangles();
    private final List<Obstacle> others = new ArrayList<>();
    private final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d max = new Vector3d();

    /** For each triangle and then each other obstacle, its least X, Y and Z, and its greatest. */
    private double[] bounds = new double[0];

    /** For each triangle, its obstacle once a query has come near it. */
    private @Nullable TriangleObstacle[] triangles = new TriangleObstacle[0];

    private final List<TriangleObstacle> pool = new ArrayList<>();
    private int poolUsed;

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
        Arrays.fill(triangles, 0, Math.min(ground.count(), triangles.length), null);
        poolUsed = 0;
        ground.clear();
        others.clear();
        boolean complete = terrain == null || ground.gather(terrain.ground.tiles, min, max);
        for (Neighbour neighbour : neighbours) {
            shapes.add(neighbour, min, max, others);
        }
        int count = ground.count() + others.size();
        if (triangles.length < count) {
            triangles = new TriangleObstacle[2 * count];
            bounds = new double[12 * count];
        }
        int at = 0;
        for (int i = 0; i < ground.count(); i++, at += 6) {
            ground.bounds(i, SKIN_METRES, bounds, at);
        }
        for (Obstacle each : others) {
            bounds[at++] = each.min.x;
            bounds[at++] = each.min.y;
            bounds[at++] = each.min.z;
            bounds[at++] = each.max.x;
            bounds[at++] = each.max.y;
            bounds[at++] = each.max.z;
        }
        return complete;
    }

    /** Adds the obstacles that are near a capsule's way, given a box around that and its margin. */
    void find(
            Vector3dc low,
            Vector3dc high,
            UprightCapsule capsule,
            Vector3dc way,
            double margin,
            List<Obstacle> out) {
        double lowX = low.x();
        double lowY = low.y();
        double lowZ = low.z();
        double highX = high.x();
        double highY = high.y();
        double highZ = high.z();
        int count = ground.count() + others.size();
        for (int i = 0, at = 0; i < count; i++, at += 6) {
            // The sign bits make one branch of six, which the processor would often guess wrong.
            if ((Double.doubleToRawLongBits(highX - bounds[at])
                                    | Double.doubleToRawLongBits(highY - bounds[at + 1])
                                    | Double.doubleToRawLongBits(highZ - bounds[at + 2])
                                    | Double.doubleToRawLongBits(bounds[at + 3] - lowX)
                                    | Double.doubleToRawLongBits(bounds[at + 4] - lowY)
                                    | Double.doubleToRawLongBits(bounds[at + 5] - lowZ))
                            >= 0
                    && Obstacle.isNear(
                            capsule,
                            way,
                            margin,
                            bounds[at],
                            bounds[at + 1],
                            bounds[at + 2],
                            bounds[at + 3],
                            bounds[at + 4],
                            bounds[at + 5])) {
                out.add(i < ground.count() ? triangle(i) : others.get(i - ground.count()));
            }
        }
    }

    private TriangleObstacle triangle(int index) {
        TriangleObstacle triangle = triangles[index];
        if (triangle == null) {
            if (poolUsed == pool.size()) {
                pool.add(new TriangleObstacle());
            }
            triangle = pool.get(poolUsed++).set(ground, index);
            triangles[index] = triangle;
        }
        return triangle;
    }
}
