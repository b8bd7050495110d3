package org.ragnavoxel.bench.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ragnavoxel.bench.harness.Report;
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
        try {
            Path folder = Files.createTempDirectory("ragna-net");
            try {
                LateJoin.play(folder, edits, radiusMetres);
                try (var server = new LateJoin(folder)) {
                    List<LateJoin.Result> results =
                            Stream.generate(server::join).limit(players).toList();
                    results.forEach(
                            result ->
                                    Suite.requireSame(
                                            "the chunks around the player",
                                            0,
                                            result.mismatches()));
                    return results;
                }
            } finally {
                try (Stream<Path> files = Files.walk(folder)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(file);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
