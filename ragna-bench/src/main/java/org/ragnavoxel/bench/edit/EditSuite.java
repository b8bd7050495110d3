package org.ragnavoxel.bench.edit;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.ragnavoxel.bench.harness.Jmh;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.Edit;

/** {@code scripts/bench edit}. */
public final class EditSuite implements Suite {
    private static final List<String> KINDS = List.of("scene", "streamer");
    private static final String PEER = "dense short[]";

    @Override
    public void check() {
        KINDS.forEach(EditSuite::check);
    }

    @Override
    public void measure(Report report, boolean quick) {
        double denseSet = jmh("denseSet", quick).nanos() / EditBenchmark.VOXELS;
        double denseGet = jmh("denseGet", quick).nanos() / EditBenchmark.VOXELS;
        for (String kind : KINDS) {
            double set = ours("set", kind, quick).nanos() / EditBenchmark.VOXELS;
            report.add("edit.set." + kind, "ns a voxel", set, PEER, denseSet, 0.01);
        }
        for (String kind : KINDS) {
            double get = ours("get", kind, quick).nanos() / EditBenchmark.VOXELS;
            report.add("edit.get." + kind, "ns a voxel", get, PEER, denseGet, 0.2);
        }
        double map =
                Math.max(
                        ours("map", "scene", quick).nanos(),
                        ours("map", "streamer", quick).nanos());
        report.add("edit.map", "ms", map / 1e6, PEER, jmh("denseMap", quick).nanos() / 1e6, 0.5);
        report.note(
                String.format(
                        Locale.ROOT,
                        "A read after a million voxels were set at random: %.1f ns.",
                        ours("get", "streamer", quick).with("scrambles", 16).nanos()
                                / EditBenchmark.VOXELS));
        report.note(
                String.format(
                        Locale.ROOT,
                        "A streamer with an update after every 1,024 voxels: %.0f ns a voxel. A ray and then a voxel: %.1f us.",
                        ours("set", "streamer", quick).with("perUpdate", 1024).nanos()
                                / EditBenchmark.VOXELS,
                        ours("rayThenSet", "streamer", quick).nanos() / EditBenchmark.RAYS / 1e3));
    }

    /** A scene keeps every chunk in memory. */
    private static Jmh jmh(String method, boolean quick) {
        return new Jmh(EditBenchmark.class, method, quick).withHeapGiB(4);
    }

    private static Jmh ours(String method, String kind, boolean quick) {
        return jmh(method, quick).with("kind", kind);
    }

    private static void check(String kind) {
        var sides = new EditBenchmark();
        var dense = new EditBenchmark.Dense();
        try (var ours = new EditBenchmark.Ours()) {
            ours.kind = kind;
            ours.savedChunks = 100;
            ours.open();
            sides.set(ours, new EditBenchmark.Places());
            Suite.requireSame(
                    "the voxels set",
                    sides.denseSet(dense, new EditBenchmark.Places()),
                    Ground.dense(
                            chunkOf(ours),
                            EditBenchmark.WIDTH,
                            EditBenchmark.HEIGHT,
                            EditBenchmark.WIDTH));
            Suite.requireSame(
                    "the voxels read",
                    sides.denseGet(dense, new EditBenchmark.Places()),
                    sides.get(ours, new EditBenchmark.Places()));
            ours.world().submit(Edit.of(new Edit.Replace(List.of(Ground.INSTANCE.firstChunk()))));
            sides.map(ours, new EditBenchmark.Places());
            int edge = EditBenchmark.MAP_EDGE;
            Suite.requireSame(
                    "the voxels mapped",
                    sides.denseMap(dense, new EditBenchmark.Places()),
                    Ground.dense(chunkOf(ours), edge, edge, edge));
        }
    }

    private static VoxelVolume chunkOf(EditBenchmark.Ours ours) {
        return Objects.requireNonNull(ours.world().chunkAt(0, 0, 0));
    }
}
