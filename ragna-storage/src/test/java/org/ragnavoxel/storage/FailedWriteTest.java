package org.ragnavoxel.storage;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.storage.SaveException.Reason;
import org.ragnavoxel.storage.internal.natives.TileDbLibrary;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** Has the system refuse a child's writes: by a limit on file size, and by permissions. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs limits on file size, and POSIX permissions")
class FailedWriteTest {
    private static final List<Chunk> OLD = Samples.chunks(3, 3, 1);
    private static final List<Chunk> NEW = Samples.chunks(6, 3, 2);

    static final class Victim {
        private static final int RLIMIT_FSIZE = 1;
        private static final int NOBODY = 65_534;

        public static void main(String[] args) throws Throwable {
            Path save = Path.of(args[0]);
            byte[] noise = new byte[100_000];
            new Random(1).nextBytes(noise);
            SaveBatch batch = SaveBatch.builder().putAll(NEW).putData("bag", noise).build();
            try (var store = WorldStore.builder(save).writers(2).open()) {
                // The array's making fails, then the chunks, their metadata, and the game's data.
                refuseOver(100, store, batch);
                store.write(SaveBatch.builder().putAll(OLD).putData("bag", new byte[] {1}).build());
                List<Path> before = Folders.all(save);
                for (int limit : List.of(0, 1000, 4000, 60_000)) {
                    refuseOver(limit, store, batch);
                    assertOld(store, before);
                }
                // The journal takes none of this, then a part, and the world's metadata fails.
                long journal = Files.size(Folders.journal(save));
                for (long limit : List.of(50L, journal + 50)) {
                    refuseOver(limit, store, SaveBatch.builder().delete(Samples.at(0)).build());
                    assertOld(store, before);
                    assertEquals(journal, Files.size(Folders.journal(save)));
                }
                List<Material> many = new ArrayList<>(Samples.PALETTE.materials());
                new Random(2).ints(1000).forEach(n -> many.add(Material.of("m" + n, 0)));
                refuseOver(
                        4000,
                        store,
                        SaveBatch.builder().meta(WorldMeta.of(Palette.of(many))).build());
                assertOld(store, before);

                permit(save.getParent(), "r-xr-xr-x");
                asNobody(() -> assertRefused(store, batch));
                permit(save.getParent(), "rwxr-xr-x");
                assertOld(store, before);

                store.write(batch);
            }
            permit(save.getParent(), "r-xr-xr-x");
            Runnable reading =
                    () -> {
                        try (var store = WorldStore.open(save)) {
                            Samples.assertHolds(store, NEW);
                            assertArrayEquals(noise, store.readData("bag").orElseThrow());
                        }
                    };
            // The classes are loaded first, since another user may not be able to.
            reading.run();
            asNobody(reading);
            permit(save.getParent(), "rwxr-xr-x");
            System.out.println("passed");
        }

        private static void assertOld(WorldStore store, List<Path> before) throws IOException {
            Samples.assertHolds(store, OLD);
            assertArrayEquals(new byte[] {1}, store.readData("bag").orElseThrow());
            assertEquals(before, Folders.all(store.folder()));
        }

        private static void refuseOver(long bytes, WorldStore store, SaveBatch batch)
                throws Throwable {
            // Unpacking TileDB writes a file too.
            TileDbLibrary.load();
            var signature = FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS);
            MemorySegment limits = Arena.ofAuto().allocate(JAVA_LONG, 2);
            assertEquals(0, (int) libc("getrlimit", signature).invoke(RLIMIT_FSIZE, limits));
            long before = limits.get(JAVA_LONG, 0);
            limits.set(JAVA_LONG, 0, bytes);
            assertEquals(0, (int) libc("setrlimit", signature).invoke(RLIMIT_FSIZE, limits));
            try {
                assertRefused(store, batch);
            } finally {
                limits.set(JAVA_LONG, 0, before);
                assertEquals(0, (int) libc("setrlimit", signature).invoke(RLIMIT_FSIZE, limits));
            }
        }

        /** Root may write anywhere, so a child that is root gives that up for the while. */
        private static void asNobody(Runnable work) throws Throwable {
            MethodHandle setUser = libc("seteuid", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
            int user = (int) libc("geteuid", FunctionDescriptor.of(JAVA_INT)).invoke();
            assertEquals(0, (int) setUser.invoke(user == 0 ? NOBODY : user));
            try {
                work.run();
            } finally {
                assertEquals(0, (int) setUser.invoke(user));
            }
        }

        private static void permit(Path folder, String permissions) throws IOException {
            for (Path path : Folders.all(folder)) {
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
            }
        }

        private static void assertRefused(WorldStore store, SaveBatch batch) {
            var failure = assertThrows(SaveException.class, () -> store.write(batch));
            assertEquals(Reason.IO, failure.reason());
            assertTrue(failure.getMessage().startsWith("Cannot write the save " + store.folder()));
            System.out.println(failure.getMessage());
        }

        @SuppressWarnings("restricted") // Java has no call for limits or for users.
        private static MethodHandle libc(String name, FunctionDescriptor signature) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
        }
    }

    @Test
    void aFailedWriteThrowsKeepsTheOldSaveAndCanBeTriedAgain(@TempDir Path temp)
            throws IOException {
        try (var child = new Child(Victim.class, temp.resolve("save"))) {
            String printed = String.join("\n", child.rest());
            assertTrue(printed.endsWith("passed"), printed);
            assertTrue(printed.contains("File too large"), printed);
            assertTrue(printed.contains("metadata did not reach the disk"), printed);
            assertTrue(printed.contains("no permission"), printed);
        }
        assertTrue(WorldStore.check(temp.resolve("save")).isSound());
    }
}
