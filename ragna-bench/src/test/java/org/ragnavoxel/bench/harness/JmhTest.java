package org.ragnavoxel.bench.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.options.CommandLineOptions;

class JmhTest {
    @Test
    void aBenchmarkRunsInOneMode() {
        assertEquals(List.of(Mode.AverageTime), modes(new Jmh(Object.class, "any", true)));
        assertEquals(
                List.of(Mode.SingleShotTime),
                modes(new Jmh(Object.class, "any", true).singleShots()));
    }

    @Test
    void benchmarksHaveTheCollectorAndHeadersThatGamesHave() throws Exception {
        List<String> games =
                Files.readAllLines(Path.of("../scripts/lib/jvm.options")).stream()
                        .filter(line -> line.startsWith("-XX:+Use"))
                        .toList();
        assertFalse(games.isEmpty());
        assertTrue(Jmh.jvmFlags(1, true).containsAll(games), games.toString());
    }

    @Test
    void theJarTakesJmhsOptionsAndAddsTheFlagsUnlessTheUserGivesSome() throws Exception {
        CommandLineOptions usual = parse("Jobs", "-f", "2", "-jvmArgsAppend", "-Dx=y");
        assertEquals(List.of("Jobs"), usual.getIncludes());
        assertEquals(2, usual.getForkCount().get());
        assertTrue(usual.getJvmArgs().get().contains("-XX:+UseZGC"));
        assertEquals(
                List.of("-Xmx1g"), List.copyOf(parse("-jvmArgs", "-Xmx1g").getJvmArgs().get()));
    }

    private static CommandLineOptions parse(String... args) throws Exception {
        return new CommandLineOptions(JmhMain.withJvmFlags(List.of(args)).toArray(String[]::new));
    }

    private static List<Mode> modes(Jmh benchmark) {
        return List.copyOf(benchmark.options().getBenchModes());
    }
}
