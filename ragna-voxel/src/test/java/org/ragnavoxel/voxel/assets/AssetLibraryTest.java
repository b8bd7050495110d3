package org.ragnavoxel.voxel.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.vox.VoxFile;

class AssetLibraryTest {
    private final JobSystem jobs = new JobSystem(1);
    private final AssetLibrary library = new AssetLibrary(jobs);
    @TempDir Path folder;

    @AfterEach
    void closeJobs() {
        jobs.close();
    }

    @Test
    void aModelLoadsOnAWorkerWhileTheCallerGoesOn() {
        var go = new CountDownLatch(1);
        CompletableFuture<Model> future =
                library.load(
                        "oak",
                        () -> {
                            go.await();
                            return cubeOf(Thread.currentThread().getName());
                        });
        assertEquals(Optional.empty(), library.poll("oak"));
        go.countDown();
        assertEquals("ragna-worker-1", future.join().materials().getFirst().name());
        assertSame(future.join(), library.poll("oak").orElseThrow());
    }

    @Test
    void thePaletteFollowsTheOrderOfTheNames() throws IOException {
        Path file = folder.resolve("well.vox");
        VoxFile.write(cubeOf("brick"), file);
        var _ = library.load("well", file);
        library.add("cart", cubeOf("wood"));
        library.add("wall", cubeOf("stone"));
        Palette palette = library.awaitPalette(Palette.of(Material.of("stone", 1)));
        assertEquals(
                List.of("stone", "wood", "brick"),
                palette.materials().stream().map(Material::name).toList());
        assertEquals(List.of("cart", "wall", "well"), library.names());
    }

    @Test
    void theOnlyWorkerCanWaitForAModelQueuedBehindItWhichLoadsOnce() {
        var loads = new AtomicInteger();
        CompletableFuture<Model> job =
                jobs.submit(
                        () -> {
                            library.load("oak", () -> cubeOf("load " + loads.incrementAndGet()))
                                    .cancel(false);
                            return library.await("oak");
                        });
        assertEquals("load 1", job.join().materials().getFirst().name());
        jobs.close();
        assertEquals(1, loads.get());
    }

    @Test
    void aFailedLoadNamesTheModelTheFileAndTheCauseUntilItIsTriedAgain() throws IOException {
        Path file = Files.writeString(folder.resolve("oak.vox"), "<html>");
        CompletableFuture<Model> future = library.load("tree", file);
        String expected =
                "The model 'tree' did not load. Cannot read %s: not a MagicaVoxel file: it does not start with 'VOX '"
                        .formatted(file);
        assertEquals(
                expected,
                assertThrows(CompletionException.class, future::join).getCause().getMessage());
        assertEquals(expected, failure(() -> library.poll("tree")));
        assertEquals(expected, failure(() -> library.awaitPalette(Palette.of())));
        VoxFile.write(cubeOf("oak"), file);
        assertEquals(1, library.load("tree", file).join().parts().size());
    }

    @Test
    void aResourceIsLookedUpBesideItsClassAndNamedOnFailure() {
        var _ = library.load("absent", AssetLibraryTest.class, "absent.vox");
        var _ = library.load("foreign", AssetLibraryTest.class, "AssetLibraryTest.class");
        assertTrue(failure(() -> library.await("absent")).contains("resource absent.vox of"));
        assertTrue(failure(() -> library.await("foreign")).contains("not a MagicaVoxel file"));
    }

    @Test
    void namesAreUniqueAndMustBeKnown() {
        library.add("oak", cubeOf("wood"));
        assertThrows(IllegalArgumentException.class, () -> library.add("oak", cubeOf("wood")));
        assertEquals(
                "The library has no model named 'elm'; it has [oak]",
                assertThrows(IllegalArgumentException.class, () -> library.await("elm"))
                        .getMessage());
        assertTrue(library.remove("oak"));
        assertFalse(library.remove("oak"));
    }

    private static String failure(Executable call) {
        return assertThrows(AssetException.class, call).getMessage();
    }

    private static Model cubeOf(String material) {
        Palette palette = Palette.of(Material.of(material, 0x804020));
        return Model.of(new VolumeBuilder(palette, Region.cube(0, 0, 0, 0, 8)).fill(1).build());
    }
}
