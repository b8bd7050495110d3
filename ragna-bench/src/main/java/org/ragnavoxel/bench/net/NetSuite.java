package org.ragnavoxel.bench.net;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Scratch;
import org.ragnavoxel.bench.harness.Suite;

/** Joining a world that has been played in, beside the time that a player should have to wait. */
public final class NetSuite implements Suite {
    private static final double TARGET_SECONDS = 3;

    @Override
    public void check() {
        var _ = joins(20, 3, 1);
    }

    @Override
    public void measure(Report report, boolean quick) {
        if (report.wants("net.join") || report.wants("net.join.first")) {
            List<LateJoin.Result> results = joins(10_000, 48, quick ? 2 : 4);
            LateJoin.Result later =
                    results.stream()
                            .skip(1)
                            .min(Comparator.comparingDouble(LateJoin.Result::playSeconds))
                            .orElseThrow();
            report.add(
                    "net.join.first",
                    "s to play",
                    results.getFirst().playSeconds(),
                    "The target",
                    TARGET_SECONDS,
                    1);
            report.add(
                    "net.join", "s to play", later.playSeconds(), "The target", TARGET_SECONDS, 1);
            report.note(
                    String.format(
                            Locale.ROOT,
                            "A player plays after %.1f MB, and has all 10,000 edits after %.1f MB and %.1f s; the first player after %.1f s.",
                            later.playBytes() / 1e6,
                            later.allBytes() / 1e6,
                            later.allSeconds(),
                            results.getFirst().allSeconds()));
        }
    }

    private static List<LateJoin.Result> joins(int edits, double radiusMetres, int players) {
        try (var save = Scratch.create()) {
            LateJoin.play(save.folder(), edits, radiusMetres);
            try (var server = new LateJoin(save.folder())) {
                List<LateJoin.Result> results =
                        Stream.generate(server::join).limit(players).toList();
                for (LateJoin.Result result : results) {
                    Suite.requireSame("the chunks around the player", 0, result.mismatches());
                }
                return results;
            }
        }
    }
}
