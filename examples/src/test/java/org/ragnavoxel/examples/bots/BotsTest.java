package org.ragnavoxel.examples.bots;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.examples.game.tours.Report;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

class BotsTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @Test
    void botsPlayOverALossyLineAndEndWithTheServersVoxels(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("report.json");
        List<ProcessHandle> before = servers();
        int status =
                run(
                        "--players",
                        "4",
                        "--seconds",
                        "4",
                        "--pace=restless",
                        "--loss",
                        "0.05",
                        "--delay",
                        "20",
                        "--report",
                        file.toString(),
                        "--server-flag=-Xmx1g",
                        "--server-flag=-XX:TieredStopAtLevel=1");
        assertEquals(0, status, output.toString(UTF_8));
        String report = Files.readString(file);
        for (String field :
                List.of(
                        "p99",
                        "kbitPerClient",
                        "kbitLoneWalker",
                        "edits",
                        "metresPerSecond",
                        "comparedChunks")) {
            assertTrue(figure(report, field) > 0, field + " in " + report);
        }
        assertEquals(0, figure(report, "mismatchedChunks"), report);
        assertEquals(0, figure(report, "disconnects"), report);
        assertTrue(before.containsAll(servers()));
    }

    @Test
    void oneVoxelThatDiffersIsAMismatchForEachBotThatHasIt() {
        Palette palette = Palette.of(Material.of("rock", 0x808080));
        try (var server = new VoxelScene(palette, 1, 1, 1);
                var client = new VoxelScene(palette, 1, 1, 1)) {
            server.setVoxel(5, 5, 5, 1).join();
            client.setVoxel(5, 5, 6, 1).join();
            var land = new SharedTerrain(new ReferenceWorld(1));
            var right = new Bot.View(server.snapshot(), new Vector3d(), land);
            var wrong = new Bot.View(client.snapshot(), new Vector3d(), land);
            Report report =
                    Run.compare(
                            new ArrayDeque<>(List.of(wrong, right, wrong)),
                            TerrainChecksums.of(server.snapshot()),
                            new Report());
            assertEquals(2, figure(report.toString(), "mismatchedChunks"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--players=0",
                "--seconds=NaN",
                "--loss=1",
                "--delay=-1",
                "--report=no/such/folder.json",
                "--pace=fast",
                "--bots"
            })
    void aBadOptionGivesOneLineThatNamesIt(String option) {
        assertEquals(2, run(option));
        List<String> lines = output.toString(UTF_8).lines().toList();
        assertEquals(1, lines.size());
        assertTrue(lines.getFirst().contains(option.replaceAll("=.*", "")), lines.getFirst());
    }

    private int run(String... args) {
        var out = new PrintStream(output, true, UTF_8);
        return Main.run(args, out, out);
    }

    private static List<ProcessHandle> servers() {
        return ProcessHandle.current().children().toList();
    }

    private static double figure(String report, String field) {
        Matcher match = Pattern.compile("\"" + field + "\": ([0-9.]+)").matcher(report);
        assertTrue(match.find(), field + " in " + report);
        return Double.parseDouble(match.group(1));
    }
}
