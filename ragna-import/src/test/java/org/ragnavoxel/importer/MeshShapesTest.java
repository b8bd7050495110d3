package org.ragnavoxel.importer;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Intersectiond;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.importer.MeshImporter.Fill;
import org.ragnavoxel.importer.internal.work.HeapBudget;
import org.ragnavoxel.importer.internal.work.Progress;
import org.ragnavoxel.voxel.models.Bounds;
import org.ragnavoxel.voxel.models.Model;

/** Which voxels a mesh gets. */
class MeshShapesTest extends ImportCase {
    /** A slab with a post on one corner, which no turn or mirror leaves the same. */
    private static final Shape STEP = Shape.ofBox(12, 3, 8).box(0, 3, 0, 4, 10, 3);

    @Test
    void everyFormatGivesTheSameUprightModel() {
        Set<Vector3i> expected = new HashSet<>();
        for (int i = 0; i < 12 * 10 * 8; i++) {
            var at = new Vector3i(i % 12, i / 96, i / 12 % 8);
            if (at.y < 3 || (at.x < 4 && at.z < 3)) {
                expected.add(at);
            }
        }
        String windows = "\uFEFF" + STEP.obj().replace("\n", "\r\n");
        String blender =
                STEP.zUp()
                        .asciiPly()
                        .replace("1.0\nelement", "1.0\ncomment Created in Blender\nelement");
        write("data file.bin", STEP.gltf().data());
        for (Path file :
                List.of(
                        write("a.obj", STEP.obj()),
                        write("b.OBJ", windows),
                        write("c.obj", STEP.obj().getBytes(UTF_16)),
                        write("a.stl", STEP.zUp().asciiStl()),
                        write("b.stl", STEP.zUp().binaryStl()),
                        write("c.stl", "\uFEFF" + STEP.zUp().asciiStl().replace("\n", "\r\n")),
                        write("a.ply", STEP.asciiPly()),
                        write("b.ply", STEP.binaryPly()),
                        write("c.ply", "\uFEFF" + blender.replace("\n", "\r\n")),
                        write("d.ply", STEP.asciiPly().strip()),
                        write("a.fbx", STEP.fbx()),
                        write("b.fbx", "\uFEFF" + STEP.fbx().replace("\n", "\r\n")),
                        write("a.gltf", STEP.gltf().text()),
                        write("b.gltf", "\uFEFF" + STEP.gltf().text("Data%20File.bin")),
                        write("a.glb", STEP.gltf().binary()),
                        write("misnamed.gltf", STEP.gltf().binary()))) {
            assertEquals(expected, voxels(UNITS.read(file)).keySet(), "" + file);
        }
    }

    @Test
    void theSizeAndTheTurnAreAsAsked() {
        Path file = write("a.obj", STEP.obj());
        MeshImporter any = MeshImporter.defaults();
        assertEquals(new Bounds(0, 0, 0, 24, 20, 16), any.withLongestSide(24).read(file).bounds(0));
        assertEquals(32, any.withHeight(0.5).read(file).bounds(0).sizeY());
        assertEquals(new Bounds(-12, 0, -8, 0, 10, 0), UNITS.withYaw(Math.PI).read(file).bounds(0));
        assertEquals(
                new Bounds(0, 0, -10, 12, 8, 0),
                UNITS.withUp(MeshImporter.Up.Z).read(file).bounds(0));
        Path far = write("far.obj", STEP.map(at -> at.add(4e6, 0, 0)).obj());
        assertEquals(new Bounds(-6, 0, -4, 6, 10, 4), UNITS.read(far).bounds(0));
    }

    @Test
    void onlyWhatIsClosedAndInsideIsFilled() {
        int shell = 20 * 20 * 20 - 18 * 18 * 18;
        assertEquals(8000, count(UNITS, Shape.ofBox(20, 20, 20)));
        assertEquals(shell, count(UNITS.withFill(Fill.SHELL), Shape.ofBox(20, 20, 20)));
        for (int face = 0; face < 6; face++) {
            assertEquals(shell - 18 * 18, count(UNITS, Shape.ofBox(20, 20, 20).withoutFace(face)));
        }
        assertEquals(8000, count(UNITS, new Shape().box(20, 20, 20, 0, 0, 0)), "inside out");
        assertEquals(
                7000, count(UNITS, Shape.ofBox(20, 20, 20).box(15, 15, 15, 5, 5, 5)), "a room");
        assertEquals(
                shell,
                count(UNITS, Shape.ofBox(20, 20, 20).box(19.9, 19.9, 19.9, 0.1, 0.1, 0.1)),
                "thin walls");
        assertEquals(
                15_000,
                count(UNITS, Shape.ofBox(20, 20, 20).box(10, 10, 10, 30, 30, 30)),
                "overlapping");
    }

    @Test
    void turnedBoxesAreTightAndHoldTogether() {
        var random = new Random(1);
        for (int round = 0; round < Integer.getInteger("ragna.seeds", 12); round++) {
            var turn =
                    round == 0
                            ? new Quaterniond().rotationZ(Math.PI / 4)
                            : new Quaterniond()
                                    .rotationXYZ(
                                            7 * random.nextDouble(),
                                            7 * random.nextDouble(),
                                            7 * random.nextDouble());
            Shape box = new Shape().box(-9, -6, -4, 9, 6, 4).map(turn::transform);
            Path file = write("a.obj", box.obj());
            Set<Vector3i> shell = voxels(UNITS.withFill(Fill.SHELL).read(file)).keySet();
            assertEquals(shell, reach(shell.iterator().next(), shell::contains));
            Set<Vector3i> filled =
                    reach(new Vector3i(), at -> !shell.contains(at) && at.length() < 20);
            assertFalse(filled.stream().anyMatch(at -> at.length() > 12), "It leaks");
            filled.addAll(shell);
            assertEquals(filled, voxels(UNITS.read(file)).keySet());
            for (Vector3i at : shell) {
                // Half a voxel for its own size, and half for the rounding of the origin.
                assertTrue(distance(box, new Vector3d(at).add(0.5, 0.5, 0.5)) < 1.75, "" + at);
            }
        }
    }

    @Test
    void aCloudOfPointsGetsAVoxelForEach() {
        String points =
                """
                ply
                format ascii 1.0
                element vertex 2
                property float x
                property float y
                property float z
                property uchar diffuse_red
                property uchar diffuse_green
                property uchar diffuse_blue
                end_header
                0 0 0 255 0 0
                5 5 5 0 0 255
                """;
        assertEquals(
                Set.of(0xFF0000, 0x0000FF),
                Set.copyOf(voxels(UNITS.read(write("a.ply", points))).values()));
    }

    @Test
    void limitsAreNamed() {
        Path file = write("a.obj", STEP.obj());
        assertRefused(
                "7680 voxels long, and the limit is 4,096", () -> UNITS.withScale(10).read(file));
        assertRefused(
                "more than the 1 MiB",
                () -> UNITS.withLongestSide(2000).withMemoryLimitBytes(1 << 20).read(file));
        Path sheets = write("b.obj", STEP.obj().repeat(100));
        assertRefused("the limit is 1,073 million", () -> UNITS.withLongestSide(4096).read(sheets));
        Path slivers =
                write("d.obj", "v 0 0 0\nv 0 0 4000\nv 0.01 0 4000\n" + "f 1 2 3\n".repeat(2000));
        assertRefused(
                "more than the 8 MiB", () -> UNITS.withMemoryLimitBytes(8 << 20).read(slivers));
        Path flat = write("c.obj", Shape.ofBox(1, 0, 1).obj());
        assertRefused("no extent", () -> UNITS.withHeight(1).read(flat));
    }

    @Test
    void anImportThatHasNoRoomBesideAnotherWaitsForIt() throws Exception {
        Path file = write("a.obj", STEP.obj());
        MeshImporter importer = UNITS.withMemoryLimitBytes(64 << 20);
        Model expected = importer.read(file);
        CompletableFuture<Model> second =
                HeapBudget.run(
                        64 << 20,
                        Progress.UNWATCHED,
                        budget -> {
                            budget.spend(64 << 20, "arrays");
                            var waiting =
                                    CompletableFuture.supplyAsync(
                                            () -> importer.read(file), Thread.ofPlatform()::start);
                            assertThrows(
                                    TimeoutException.class,
                                    () -> waiting.get(300, TimeUnit.MILLISECONDS));
                            return waiting;
                        });
        assertEquals(expected.flatten(0), second.join().flatten(0));
    }

    @Test
    void progressRisesAndAnImportCanBeCancelled() {
        Path file = write("a.obj", STEP.obj());
        var whole = new ImportProgress();
        UNITS.read(file, whole);
        assertEquals(1, whole.fraction());

        // An import may end while this thread is off its core, so there are several tries.
        assertTrue(IntStream.range(0, 5).anyMatch(_ -> isCancelledHalfWay(file)));

        Thread.currentThread().interrupt();
        assertThrows(CancellationException.class, () -> UNITS.read(file));
        assertTrue(Thread.interrupted());
    }

    private static boolean isCancelledHalfWay(Path file) {
        var progress = new ImportProgress();
        var running =
                CompletableFuture.supplyAsync(
                        () -> UNITS.withLongestSide(3000).read(file, progress),
                        Thread.ofPlatform()::start);
        while (progress.fraction() <= 0.4 && !running.isDone()) {
            Thread.onSpinWait();
        }
        progress.cancel();
        Throwable failure = running.handle((_, thrown) -> thrown).join();
        if (failure != null) {
            assertInstanceOf(CancellationException.class, failure.getCause());
            assertTrue(progress.fraction() < 1);
        }
        return failure != null;
    }

    private int count(MeshImporter importer, Shape shape) {
        Model model = importer.read(write("count.obj", shape.obj()));
        return voxels(model).size();
    }

    private static double distance(Shape shape, Vector3d p) {
        double least = Double.POSITIVE_INFINITY;
        var near = new Vector3d();
        for (int i = 0; i < shape.corners.size(); i += 3) {
            Vector3d a = shape.corners.get(i);
            Vector3d b = shape.corners.get(i + 1);
            Vector3d c = shape.corners.get(i + 2);
            Intersectiond.findClosestPointOnTriangle(
                    a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, p.x, p.y, p.z, near);
            least = Math.min(least, near.distance(p));
        }
        return least;
    }

    private static Set<Vector3i> reach(Vector3i start, Predicate<Vector3i> passable) {
        Set<Vector3i> seen = new HashSet<>(List.of(start));
        var open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            Vector3i at = open.remove();
            for (int side = 0; side < 6; side++) {
                Vector3i next = new Vector3i().setComponent(side / 2, side % 2 * 2 - 1).add(at);
                if (passable.test(next) && seen.add(next)) {
                    open.add(next);
                }
            }
        }
        return seen;
    }
}
