package org.ragnavoxel.bench.voxel;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.ragnavoxel.scene.VoxelScene;

/**
 * Casts rays of 8 m over hills, as a player would who looks about: from 1.7 m above the ground, in
 * any compass direction, between 45° down and 10° up.
 */
public class RaycastBenchmark {
    static final int RAYS = 16_384;
    static final double METRES = 8;

    record Ray(Vector3dc origin, Vector3dc direction) {}

    /** The hills in a scene. */
    @State(Scope.Thread)
    public static class Scene {
        private final Hills hills = new Hills();
        final List<Ray> rays = raysOver(hills);
        final VoxelScene scene = hills.scene(1, 1);
    }

    /** The hills in an array. */
    @State(Scope.Thread)
    public static class Dense {
        private final Hills hills = new Hills();
        final List<Ray> rays = raysOver(hills);
        final DenseHills cells = new DenseHills(hills);
    }

    @Benchmark
    public void ours(Scene hills, Blackhole sink) {
        for (Ray ray : hills.rays) {
            sink.consume(hills.scene.raycast(ray.origin(), ray.direction(), METRES));
        }
    }

    @Benchmark
    public void dense(Dense hills, Blackhole sink) {
        for (Ray ray : hills.rays) {
            sink.consume(hills.cells.raycast(ray.origin(), ray.direction(), METRES));
        }
    }

    /** Returns rays that stay over the square from end to end. */
    private static List<Ray> raysOver(Hills hills) {
        var random = new Random(1);
        List<Ray> rays = new ArrayList<>();
        while (rays.size() < RAYS) {
            double x = random.nextDouble(16);
            double z = random.nextDouble(16);
            var origin = new Vector3d(x, hills.top((int) (x * 64), (int) (z * 64)) / 64.0 + 1.7, z);
            var direction =
                    new Vector3d(0, 0, -1)
                            .rotateX(Math.toRadians(random.nextDouble(-45, 10)))
                            .rotateY(random.nextDouble(2 * Math.PI));
            var end = new Vector3d(origin).fma(METRES, direction);
            if (Math.min(end.x, end.z) > 0 && Math.max(end.x, end.z) < 16) {
                rays.add(new Ray(origin, direction));
            }
        }
        return rays;
    }
}
