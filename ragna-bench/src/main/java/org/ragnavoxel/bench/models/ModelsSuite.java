package org.ragnavoxel.bench.models;

import java.util.Objects;
import org.ragnavoxel.bench.harness.BestTimes;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

/** {@code scripts/bench models}. */
public final class ModelsSuite implements Suite {
    private static final int SMALL = 32;
    private static final int LARGE = 256;

    @Override
    public void check() {
        checkStamp(true);
        checkStamp(false);
        var load = new LoadBenchmark();
        load.setUp();
        byte[] bytes = load.readDense();
        short[] cells = new short[bytes.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = bytes[i];
        }
        Suite.requireSame("the file", cells, cubeOf(load.read().flatten(0), load.edge));
    }

    @Override
    public void measure(Report report, boolean quick) {
        stamp(report, "models.stamp", LARGE, true, 1, quick);
        stamp(report, "models.stamp.upright", LARGE, false, 1, quick);
        stamp(report, "models.stamp.small", SMALL, true, 0.5, quick);
        double read = new Jmh(LoadBenchmark.class, "read", quick).nanos() / 1e6;
        double dense = new Jmh(LoadBenchmark.class, "readDense", quick).nanos() / 1e6;
        double object = new Jmh(LoadBenchmark.class, "toObject", quick).nanos() / 1e6;
        report.add("models.read", "ms a file", read, "dense array", dense);
        report.add("models.object", "ms a model", object, "reading the file", read, 1);
    }

    private static void stamp(
            Report report, String name, int edge, boolean tilted, double target, boolean quick) {
        var best =
                BestTimes.of(
                        quick ? 1 : 2,
                        () -> millis("ours", edge, tilted, quick),
                        () -> millis("dense", edge, tilted, quick));
        report.add(name, "ms a stamp", best.ours(), "dense loops", best.theirs(), target);
    }

    private static double millis(String method, int edge, boolean tilted, boolean quick) {
        var run = new Jmh(StampBenchmark.class, method, quick);
        return run.with("edge", edge).with("tilted", tilted).nanos() / 1e6;
    }

    private static void checkStamp(boolean tilted) {
        var sides = new StampBenchmark();
        sides.tilted = tilted;
        sides.setUp();
        var emptied = new StampBenchmark.Emptied();
        VoxelVolume chunk = Objects.requireNonNull(sides.ours(emptied));
        Suite.requireSame("the stamp", sides.dense(emptied), cubeOf(chunk, 2 * sides.edge));
    }

    private static short[] cubeOf(VoxelVolume volume, int edge) {
        Region region = volume.region();
        short[] cells = new short[edge * edge * edge];
        for (int i = 0; i < cells.length; i++) {
            cells[i] =
                    (short)
                            volume.get(
                                    region.minX() + i % edge,
                                    region.minY() + i / (edge * edge),
                                    region.minZ() + i / edge % edge);
        }
        return cells;
    }
}
