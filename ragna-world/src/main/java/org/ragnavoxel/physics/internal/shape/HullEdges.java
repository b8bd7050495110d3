package org.ragnavoxel.physics.internal.shape;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds the edges of the convex hull of a few points, by trying every plane through three. */
public final class HullEdges {
    private static final double FLAT_METRES = 1e-4;

    private HullEdges() {}

    /** Takes the X, Y and Z of at most 64 points, and returns the two ends of each edge in turn. */
    public static List<Vector3dc> of(float[] xyz) {
        List<Vector3d> points =
                IntStream.range(0, xyz.length / 3)
                        .mapToObj(i -> new Vector3d(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]))
                        .distinct()
                        .toList();
        Set<Long> faces = new HashSet<>();
        for (int a = 0; a < points.size(); a++) {
            for (int b = 0; b < a; b++) {
                for (int c = 0; c < b; c++) {
                    faces.add(face(points, points.get(a), points.get(b), points.get(c)));
                }
            }
        }
        List<Vector3dc> ends = new ArrayList<>();
        for (int a = 0; a < points.size(); a++) {
            for (int b = 0; b < a; b++) {
                long both = (1L << a) | (1L << b);
                if (faces.stream().filter(face -> (face & both) == both).count() >= 2) {
                    ends.add(points.get(a));
                    ends.add(points.get(b));
                }
            }
        }
        return ends;
    }

    /** Returns a bit for each point in a plane, or 0 if there are points on both its sides. */
    private static long face(List<Vector3d> points, Vector3dc a, Vector3dc b, Vector3dc c) {
        Vector3d normal = b.sub(a, new Vector3d()).cross(c.sub(a, new Vector3d()));
        if (normal.length() < FLAT_METRES * a.distance(b)) {
            return 0;
        }
        double offset = normal.normalize().dot(a);
        long within = 0;
        double side = 0;
        for (int i = 0; i < points.size(); i++) {
            double height = normal.dot(points.get(i)) - offset;
            if (Math.abs(height) < FLAT_METRES) {
                within |= 1L << i;
            } else if (side * height < 0) {
                return 0;
            } else {
                side = height;
            }
        }
        return within;
    }
}
