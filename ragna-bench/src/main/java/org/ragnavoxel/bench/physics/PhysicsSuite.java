package org.ragnavoxel.bench.physics;

import org.ragnavoxel.bench.harness.BestTimes;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;

/** A step beside bare PhysX, and rays and characters among many beside the same among few. */
public final class PhysicsSuite implements Suite {
    private static final int BOXES = 2000;
    private static final int CHARACTER_STEPS = 160_000;

    @Override
    public void check() {
        requireAlike(Landing.onVoxels(125), BarePhysx.onPlane(125));
        try (var rays = new Rays(20);
                var crowd = new Crowd(4)) {
            Suite.requireSame("rays that hit crates", true, rays.cast() > 0);
            Suite.requireSame(
                    "people who walk",
                    true,
                    crowd.people.stream()
                            .allMatch(one -> one.isOnGround() && one.velocity().length() > 1));
        }
    }

    @Override
    public void measure(Report report, boolean quick) {
        int turns = quick ? 3 : 7;
        requireAlike(Landing.onVoxels(BOXES), BarePhysx.onPlane(BOXES));
        BestTimes step =
                BestTimes.of(
                        turns,
                        () -> Landing.onVoxels(BOXES).cpuMs(),
                        () -> BarePhysx.onPlane(BOXES).cpuMs());
        report.add("physics.step", "CPU ms a step", step.ours(), "bare PhysX", step.theirs(), 0.7);

        try (var many = new Rays(2000);
                var few = new Rays(20)) {
            BestTimes ray =
                    BestTimes.of(
                            60 * turns,
                            () -> microseconds(many::cast) / Rays.COUNT,
                            () -> microseconds(few::cast) / Rays.COUNT);
            report.add("physics.raycast", "us a ray", ray.ours(), "20 bodies", ray.theirs(), 0.4);
        }

        try (var many = new Crowd(1600);
                var few = new Crowd(100)) {
            BestTimes walk = BestTimes.of(turns + 2, () -> timeOne(many), () -> timeOne(few));
            report.add(
                    "physics.characters",
                    "us a character",
                    walk.ours(),
                    "100 characters",
                    walk.theirs(),
                    0.9);
        }
    }

    private static void requireAlike(Landing ours, Landing theirs) {
        Suite.requireSame("boxes that have landed", true, ours.allLie() && theirs.allLie());
        Suite.requireSame(
                "the height of the heaps",
                true,
                Math.abs(ours.meanHeight() / theirs.meanHeight() - 1) < 0.15);
    }

    private static double timeOne(Crowd crowd) {
        return microseconds(() -> crowd.walk(CHARACTER_STEPS / crowd.people.size()))
                / CHARACTER_STEPS;
    }

    private static double microseconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return 1e-3 * (System.nanoTime() - start);
    }
}
