package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.codec.Output;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.TerrainFingerprint;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Each refusal names its cause, and leaves the disk as it was. */
class RefusalTest {
    private static final WorldMeta OTHER_SEED = made("test:hills", 3, 8);
    private static final WorldMeta OTHER_VERSION = made("test:hills", 4, -7);

    @TempDir Path temp;
    private Path save;

    /** Opens a save and keeps it, or prints why it cannot. */
    static final class Holder {
        public static void main(String[] args) throws IOException {
            try (var _ = WorldStore.open(Path.of(args[0]))) {
                System.out.println("open");
                System.in.readAllBytes();
            } catch (SaveException e) {
                System.out.println(e.reason());
            }
        }
    }

    private static WorldMeta made(String id, int version, long seed) {
        return Samples.WORLD.withGenerator(new Generator(id, version, seed));
    }

    @BeforeEach
    void write() throws IOException {
        save = temp.resolve("save");
        try (var store = WorldStore.open(save)) {
            store.bind(Samples.WORLD);
            store.writeChunks(Samples.chunks(1, 6, 1), 1);
        }
        Files.writeString(save.resolve("chunks/__meta/.DS_Store"), "not even litter may go");
    }

    private void assertRefused(Reason reason, String cause, Executable attempt) throws IOException {
        var before = Folders.snapshot(temp);
        var refusal = assertThrows(SaveException.class, attempt);
        assertEquals(reason, refusal.reason());
        assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
        assertEquals(before, Folders.snapshot(temp));
    }

    private static void bind(WorldStore.Builder settings, WorldMeta world) {
        try (var store = settings.open()) {
            store.bind(world);
        }
    }

    @Test
    void aSecondProcessUntilTheFirstDies() throws IOException {
        try (var holder = new Child(Holder.class, save)) {
            assertEquals("open", holder.readLine());
            assertRefused(Reason.IN_USE, "another process", () -> WorldStore.open(save));
            assertRefused(Reason.IN_USE, "another process", () -> WorldStore.check(save));
        }
        WorldStore.open(save).close();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs symbolic links")
    void aSecondStoreInThisProcessWhichKeepsItsLock() throws IOException {
        Path link = Files.createSymbolicLink(temp.resolve("link"), save);
        try (var _ = WorldStore.open(save)) {
            assertRefused(Reason.IN_USE, "this process", () -> WorldStore.open(link));
            try (var other = new Child(Holder.class, save)) {
                assertEquals("IN_USE", other.readLine());
            }
        }
    }

    @Test
    void aSecondProcessWhateverTheFirstDoesWithTheFolder() throws IOException {
        try (var _ = WorldStore.open(save)) {
            Folders.copy(save, temp.resolve("copy"));
            Files.delete(save.resolve("LOCK"));
            try (var other = new Child(Holder.class, save)) {
                assertEquals("IN_USE", other.readLine());
            }
        }
    }

    @Test
    void aWriteToASaveThatIsOpenForReading() throws IOException {
        var before = Folders.snapshot(temp);
        var reading = WorldStore.builder(save).readOnly(true);
        try (var store = reading.open();
                var another = reading.open()) {
            store.bind(Samples.WORLD);
            Samples.assertHolds(store, Samples.chunks(1, 6, 1));
            assertEquals(List.of(), another.slots().list());
            assertRefused(Reason.IO, "read-only", () -> store.delete(Samples.at(0)));
            assertRefused(Reason.IO, "read-only", () -> store.slots().save("a"));
            assertRefused(Reason.IN_USE, "this process", () -> WorldStore.open(save));
        }
        assertEquals(before, Folders.snapshot(temp));
    }

    @Test
    void anotherIslandInTheSameVoid() throws IOException {
        var plain = WorldStore.builder(save);
        var island = new TerrainFingerprint(List.of(1, 0, 0, 0, 0, 0, 0, 0), false);
        var higher = new TerrainFingerprint(List.of(2, 0, 0, 0, 0, 0, 0, 0), false);
        bind(plain, Samples.WORLD.withFingerprint(island));
        WorldMeta other = Samples.WORLD.withFingerprint(higher);
        assertRefused(Reason.OTHER_GENERATOR, "other terrain", () -> bind(plain, other));
    }

    @Test
    void otherTerrainUnderTheSameNameButNotTheSameUnderAnotherClass() throws IOException {
        var plain = WorldStore.builder(save);
        var hills = new TerrainFingerprint(List.of(1, 2, 3, 4, 5, 6, 7, 8), false);
        var rounded = new TerrainFingerprint(List.of(1, 2, 3, 4, 5, 6, 7, 0), false);
        var dunes = new TerrainFingerprint(List.of(1, 2, 3, 4, 5, 0, 0, 0), false);
        bind(plain, Samples.WORLD.withFingerprint(hills));
        WorldMeta other = Samples.WORLD.withFingerprint(dunes);
        assertRefused(Reason.OTHER_GENERATOR, "other terrain", () -> bind(plain, other));
        bind(plain, made("game.Renamed", 3, -7).withFingerprint(rounded));
        bind(WorldStore.builder(save).acceptOtherGenerator(true), other);
        bind(plain, other);
    }

    @Test
    void whatIsNoSave() throws IOException {
        Path photos = Files.createDirectory(temp.resolve("photos"));
        Path file = Files.writeString(photos.resolve("cat.jpg"), "cat");
        assertRefused(Reason.NOT_A_SAVE, "cat.jpg", () -> WorldStore.open(photos));
        assertRefused(Reason.NOT_A_SAVE, "a file", () -> WorldStore.open(file));
        assertRefused(Reason.IO, "cat.jpg", () -> WorldStore.open(file.resolve("below")));
        Files.move(file, photos.resolve("HEAD"));
        assertRefused(Reason.NOT_A_SAVE, "HEAD", () -> WorldStore.open(photos));
        assertRefused(Reason.NOT_A_SAVE, "nothing", () -> WorldStore.check(temp.resolve("none")));
    }

    /** A later format keeps HEAD's envelope, and nothing else need be as it is today. */
    @Test
    void aNewerFormat() throws IOException {
        Path alien = Files.createDirectory(temp.resolve("alien"));
        Files.writeString(alien.resolve("regions.bin"), "in place of the array");
        Files.delete(save.resolve("LOCK"));
        for (int format : new int[] {3, -1}) {
            byte[] record =
                    new Output(64).i64(HeadFile.MAGIC).i32(format).string("news").seal().toArray();
            byte[] twice = new Output(64).bytes(record).bytes(record).toArray();
            Files.write(save.resolve("HEAD"), twice);
            Files.write(alien.resolve("HEAD"), record);
            String cause = "format " + Integer.toUnsignedString(format);
            Path to = temp.resolve("to");
            for (Path newer : List.of(save, alien)) {
                assertRefused(Reason.NEWER_FORMAT, cause, () -> WorldStore.open(newer));
                assertRefused(Reason.NEWER_FORMAT, cause, () -> WorldStore.check(newer));
                assertRefused(Reason.NEWER_FORMAT, cause, () -> WorldStore.rescue(newer, to));
            }
            twice[0] ^= 1;
            Files.write(save.resolve("HEAD"), twice);
            assertRefused(Reason.NEWER_FORMAT, cause, () -> WorldStore.rescue(save, to));
        }
    }

    @Test
    void anotherWorld() throws IOException {
        var plain = WorldStore.builder(save);
        assertRefused(Reason.OTHER_SEED, "seed -7, not seed 8", () -> bind(plain, OTHER_SEED));
        assertRefused(Reason.OTHER_GENERATOR, "version 4", () -> bind(plain, OTHER_VERSION));
        assertRefused(Reason.OTHER_GENERATOR, "dunes", () -> bind(plain, made("dunes", 3, -7)));
        assertRefused(
                Reason.OTHER_SIZE,
                "an endless world",
                () -> bind(plain, Samples.WORLD.withSizeChunks(1, 1, 1)));
        assertRefused(
                Reason.MISSING_MATERIAL,
                "lacks: Eis ❄ 🧊, turf",
                () -> bind(plain, Samples.WORLD.withPalette(Palette.of(Samples.ROCK))));
    }

    @Test
    void aGameCanAcceptAnotherSeedOrGeneratorOnPurpose() throws IOException {
        var anySeed = WorldStore.builder(save).acceptOtherSeed(true);
        var anyGenerator = WorldStore.builder(save).acceptOtherGenerator(true);
        assertRefused(Reason.OTHER_GENERATOR, "version", () -> bind(anySeed, OTHER_VERSION));
        assertRefused(Reason.OTHER_SEED, "seed", () -> bind(anyGenerator, OTHER_SEED));
        bind(anyGenerator, OTHER_VERSION);
        WorldMeta last = made("test:hills", 4, 8);
        bind(anySeed, last);
        try (var store = WorldStore.open(save)) {
            assertEquals(last, store.readMeta().orElseThrow());
            Samples.assertHolds(store, Samples.chunks(1, 6, 1));
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It tries the limits of Linux")
    void aPathThatTheSystemCannotTake() throws IOException {
        Path deep = temp.resolve(("d".repeat(200) + "/").repeat(20));
        for (Path path : List.of(deep, temp.resolve("new").resolve("n".repeat(256)))) {
            assertRefused(Reason.BAD_PATH, "longer than", () -> WorldStore.open(path));
        }
        Path zipped = temp.resolve("save.zip");
        Folders.zip(save, zipped);
        try (var zip = FileSystems.newFileSystem(zipped)) {
            assertRefused(Reason.BAD_PATH, "local disk", () -> WorldStore.open(zip.getPath("/")));
        }
    }
}
