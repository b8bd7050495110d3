package org.ragnavoxel.examples.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.examples.ProgramRun;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class OptionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    --fast | --fast
                    extra | extra
                    --size | --size
                    --size 0x9 | 0x9
                    --size 16385x9 | 16384
                    --size 99999999999x9 | WxH
                    --quality ultra | low, medium, high
                    --seed 1.5 | --seed
                    --world moon | reference, valley, village
                    --at 1 | X,Z
                    --at NaN,0 | X,Z
                    --at 0,-4e7 | 32,900 km
                    --look 0,91 | YAW,PITCH
                    --height NaN | --height
                    --tour flight --height 0 | from 1 to
                    --tour swim | still, flight
                    --time 25 | --time
                    --target-fps 0 | from 1 to 1000
                    --sharpness 2 | from 0 to 1
                    --without rain | cloud_shadows
                    --save a --no-save | contradict
                    --realtime --fps 30 | from 60
                    --fps 144 | needs --realtime
                    --join 127.0.0.1:x | --join
                    --join 127.0.0.1 --seed 2 | the server chooses
                    --name Ada | need --join
                    --frames 0 | --frames
                    --frames many | --frames
                    --screenshot no/such/a.png | No such folder
                    --report . | --report cannot write
                    --report pom.xml/a.json | --report cannot write
                    --report a --screenshot ./a | both name
                    """)
    void aBadOptionGivesOneLineThatNamesIt(String arguments, String cause) {
        ProgramRun run = ProgramRun.of(Main::run, arguments.split(" "));
        assertEquals(2, run.status());
        assertEquals("", run.out());
        assertEquals(1, run.err().lines().count(), run.err());
        assertTrue(run.err().contains(cause), run.err());
    }

    @Test
    void aPlayerGetsTheValleyAndATourTheReferenceWorld() {
        assertEquals(Valley.class, worldOf());
        assertEquals(ReferenceWorld.class, worldOf("--tour", "flight"));
        assertEquals(ReferenceWorld.class, worldOf("--headless"));
        assertEquals(Valley.class, worldOf("--headless", "--screenshot=a.png"));
        assertEquals(
                ReferenceWorld.class, worldOf("--headless", "--screenshot=a.png", "--tour=still"));
        assertEquals(ReferenceWorld.class, worldOf("--world", "reference"));
        assertEquals(Valley.class, worldOf("--headless", "--world", "valley"));
    }

    @Test
    void theMainMenuShowsUnlessAnOptionIsAboutAWorld() {
        assertTrue(parse("--size=640x360", "--quality=low").startsInMenu());
        for (String option :
                List.of("--seed=2", "--at=0,0", "--frames=2", "--tour=dig", "--headless")) {
            assertFalse(parse(option).startsInMenu(), option);
        }
    }

    @Test
    void onlyAPlayerSavesUnasked() {
        Path data = Path.of("data");
        assertEquals(data.resolve("saves", "village-1"), parse("--fly").saveFolder(() -> data));
        assertEquals(
                data.resolve("saves", "reference-7"),
                parse("--world=reference", "--seed=7").saveFolder(() -> data));
        assertEquals(Path.of("here"), parse("--tour=dig", "--save=here").saveFolder(() -> data));
        for (String option :
                List.of(
                        "--no-save",
                        "--headless",
                        "--tour=walk",
                        "--join=127.0.0.1",
                        "--quality=low")) {
            assertNull(parse(option).saveFolder(() -> data), option);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Linux, XDG_DATA_HOME, false, home/.local/share",
        "Linux, XDG_DATA_HOME, true, given",
        "Linux, HOME, true, given/.local/share",
        "Mac OS X, XDG_DATA_HOME, true, home/Library/Application Support",
        "Windows 11, LOCALAPPDATA, true, given",
        "Windows 11, HOME, true, home/AppData/Local"
    })
    void eachPlatformHasItsDataFolder(
            String system, String variable, boolean absolute, String expected, @TempDir Path root) {
        var environment = Map.of(variable, absolute ? root.resolve("given").toString() : "given");
        assertEquals(
                root.resolve(expected, "ragnavoxel"),
                DataFolder.of(system, environment, root.resolve("home")));
    }

    private static Class<?> worldOf(String... arguments) {
        return parse(arguments).landscape(ChunkStore.inMemory()).getClass();
    }

    @Test
    void checkingFilesLeavesThemAsTheyWere(@TempDir Path folder) throws IOException {
        Path old = Files.writeString(folder.resolve("old.json"), "kept");
        Path fresh = folder.resolve("new.png");
        parse("--report", old.toString(), "--screenshot", fresh.toString());
        assertEquals("kept", Files.readString(old));
        assertFalse(Files.exists(fresh));
    }

    @Test
    void valuesMayBeNegativeOrFollowAnEqualsSign() {
        Options options = parse("--at", "-1e6,2.5", "--seed", "-3", "--quality=high", "--size=9x8");
        assertEquals(new Values.Place(-1_000_000, 2.5), options.at);
        assertEquals(-3L, options.seed);
        assertEquals(Quality.HIGH, options.settings().quality().orElseThrow());
        assertEquals(8, options.settings().height());
    }

    @Test
    void aPictureOfAPlaceInTheVillageHasItsPeopleAndFurniture(@TempDir Path folder) {
        String file = folder.resolve("view.png").toString();
        assertTrue(
                parse("--headless", "--screenshot", file, "--at=197,-12", "--world=village")
                        .isWholeGame());
        assertFalse(parse("--headless", "--screenshot", file, "--at=197,-12").isWholeGame());
    }

    @Test
    void helpListsOptionsAndControls() {
        ProgramRun run = ProgramRun.of(Main::run, "--help");
        assertEquals(0, run.status());
        assertTrue(run.out().contains("--realtime") && run.out().contains("W A S D"), run.out());
    }

    private static Options parse(String... args) {
        var options = new Options();
        var parser = options.parser();
        parser.parseArgs(args);
        options.check(parser);
        return options;
    }
}
