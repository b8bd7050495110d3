package org.ragnavoxel.examples.map;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.worldgen.ProceduralWorld;
import org.ragnavoxel.worldgen.TerrainField;

class MapCommandTest {
    @TempDir Path folder;
    private final ByteArrayOutputStream said = new ByteArrayOutputStream();

    /** Red rock, which is green from as many metres along X as the seed says. */
    static final class Flag {
        static TerrainSource terrain(long seed) {
            return ProceduralWorld.builder(seed)
                    .height(TerrainField.constant(3))
                    .rock(Material.of("red", 0x800000))
                    .cover(Material.of("green", 0x008000), 1, TerrainField.x().above((double) seed))
                    .build();
        }
    }

    private int run(String... args) {
        var out = new PrintStream(said, true, StandardCharsets.UTF_8);
        return Main.run(
                Stream.concat(Stream.of("--out", picture().toString()), Stream.of(args))
                        .toArray(String[]::new),
                out,
                out);
    }

    private Path picture() {
        return folder.resolve("map.png");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reference", "biomes", "org.ragnavoxel.examples.samples.Terrain$Dunes"})
    void drawsAWorldByItsNameOrItsClass(String world) {
        assertEquals(
                0,
                run(world, "--pixels", "48", "--width", "800"),
                said.toString(StandardCharsets.UTF_8));
        int[] pixels = Image.load(picture()).pixels();
        assertEquals(48 * 48, pixels.length);
        assertTrue(Arrays.stream(pixels).allMatch(argb -> argb >>> 24 == 0xFF));
        assertTrue(Arrays.stream(pixels).distinct().count() > 10);
    }

    @Test
    void theSeedAndThePlaceReachAStaticMethod() {
        assertEquals(
                0,
                run(
                        Flag.class.getName(),
                        "--seed=108",
                        "--at=100,-7",
                        "--width=32",
                        "--pixels=32"));
        Image map = Image.load(picture());
        assertEquals(0, map.argb(23, 5) & 0x00FF00);
        assertEquals(0, map.argb(25, 5) & 0xFF0000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "moon|no world or class named 'moon'",
                "java.lang.String|must be a TerrainSource",
                "a.B --class-path nowhere|'nowhere', which does not exist",
                "--pixels 0|8 to 4,096 pixels",
                "--width NaN|The edge of a map",
                "--at 1|--at takes X,Z"
            })
    void aMistakeGetsOneLineAndNoFile(String args, String cause) {
        assertEquals(2, run(args.split(" ")));
        String message = said.toString(StandardCharsets.UTF_8);
        assertTrue(message.contains(cause) && message.lines().count() == 1, message);
        assertFalse(Files.exists(picture()));
    }
}
