package org.ragnavoxel.bench.voxel;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.query.VoxelHit;

/** {@code scripts/bench voxel}. */
public final class VoxelSuite implements Suite {
    @Override
    public void check() {
        checkSphere();
        checkRays();
    }

    @Override
    public void measure(Report report, boolean quick) {
        report.add(
                "voxel.sphere",
                "ms a sphere",
                new Jmh(SphereBenchmark.class, "ours", quick).nanos() / 1e6,
                "dense triple loop",
                new Jmh(SphereBenchmark.class, "dense", quick).nanos() / 1e6,
                5);
        report.add(
                "voxel.raycast",
                "ns a ray",
                new Jmh(RaycastBenchmark.class, "ours", quick).nanos() / RaycastBenchmark.RAYS,
                "dense traversal",
                new Jmh(RaycastBenchmark.class, "dense", quick).nanos() / RaycastBenchmark.RAYS,
                4);
        var growth = new GrowthBenchmark();
        double small = new Jmh(GrowthBenchmark.class, "small", quick).nanos() / 1e6;
        double large = new Jmh(GrowthBenchmark.class, "large", quick).nanos() / 1e6;
        report.note(
                String.format(
                        Locale.ROOT,
                        "Ten times the area: %.1f times the time (%.1f to %.1f ms), %.1f times the memory",
                        large / small,
                        small,
                        large,
                        (double) growth.large() / growth.small()));
    }

    private static void checkSphere() {
        var ours = new SphereBenchmark.Scene();
        var dense = new SphereBenchmark.Dense();
        ours.refill();
        dense.refill();
        var sides = new SphereBenchmark();
        sides.ours(ours);
        int edge = SphereBenchmark.EDGE;
        short[] carved = new short[edge * edge * edge];
        VoxelVolume chunk = Objects.requireNonNull(ours.scene.chunkAt(0, 0, 0));
        for (int i = 0; i < carved.length; i++) {
            carved[i] = (short) chunk.get(i % edge, i / (edge * edge), i / edge % edge);
        }
        Suite.requireSame("the sphere", sides.dense(dense), carved);
    }

    private static void checkRays() {
        var ours = new RaycastBenchmark.Scene();
        DenseHills dense = new RaycastBenchmark.Dense().cells;
        for (RaycastBenchmark.Ray ray : ours.rays) {
            int expected = dense.raycast(ray.origin(), ray.direction(), RaycastBenchmark.METRES);
            Optional<VoxelHit> hit =
                    ours.scene.raycast(ray.origin(), ray.direction(), RaycastBenchmark.METRES);
            int found =
                    hit.map(h -> DenseHills.indexOf(h.x(), h.y(), h.z())).orElse(DenseHills.MISS);
            Suite.requireSame("the voxel that a ray hits", expected, found);
            hit.ifPresent(h -> Suite.requireSame("the id of a hit", dense.idAt(found), h.id()));
        }
    }
}
