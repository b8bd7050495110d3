package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Site.BRICK;
import static org.ragnavoxel.physics.Site.CHALK;
import static org.ragnavoxel.physics.Site.CONCRETE;
import static org.ragnavoxel.physics.Site.DRY_STONE;
import static org.ragnavoxel.physics.Site.RIGID;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** Structures under their own weight, against the answers of statics. */
class StructuralLoadTest {
    private static final double G = 9.81;

    /** The walls lie on, and off, the grid of cells and a border of chunks. */
    @ParameterizedTest
    @CsvSource({"0.125, 14", "0.25, 14.2", "0.5, 13.7"})
    void aCantileverFailsAtItsRootAtTheLengthOfBeamTheory(double depth, double root) {
        Material concrete = Site.PALETTE.material(CONCRETE);
        double strength = concrete.strength().orElseThrow().tensilePascals();
        double critical = Math.sqrt(strength * depth / (3 * concrete.density() * G));
        for (double share : new double[] {0.92, 1.08}) {
            try (var site = new Site()) {
                double tip = root + share * critical;
                site.fill(root - 1, 2, 15, root, 6, 17, RIGID);
                site.fill(root, 5.1, 15.9, tip, 5.1 + depth, 16.2, CONCRETE);
                site.fill(tip - 0.25, 2, 15.9, tip, 5.1, 16.2, RIGID);
                site.cut(tip - 0.25, 2, 15.9, tip, 5.1, 16.2);
                assertEquals(share < 1, site.isSolid(root + 0.55, 5.15, 16), "at " + share);
                assertEquals(share < 1 ? 0 : 1, site.pieces().size());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {2.5, 2.75, 3})
    void aLowBeamFailsAtANotch(double underside) {
        try (var site = new Site()) {
            site.fill(13, 2, 15.75, 14, underside + 0.25, 16.25, RIGID);
            site.fill(14, underside, 15.9, 17.5, underside + 0.25, 16.15, CONCRETE);
            site.cut(15, underside + 0.2, 15, 15.25, underside + 0.25, 17);
            assertEquals(0, site.collapses);
            site.cut(15, underside + 0.03, 15, 15.25, underside + 0.25, 17);
            assertFalse(site.isSolid(17, underside + 0.1, 16));
            assertEquals(1, site.pieces().size());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theStressesOfBeamsAreThoseOfTheory(int alongZ) {
        try (var site = new Site()) {
            Beams beams =
                    (x0, y0, z0, x1, y1, z1, id) -> {
                        if (alongZ == 1) {
                            site.fill(z0, y0, x0, z1, y1, x1, id);
                        } else {
                            site.fill(x0, y0, z0, x1, y1, z1, id);
                        }
                    };
            // Both ends are built in, which statics alone cannot solve: w L² / 12 at each.
            beams.fill(2, 2, 2, 8, 6, 8, RIGID);
            beams.fill(16, 2, 2, 22, 6, 8, RIGID);
            beams.fill(8, 4, 3, 16, 4.25, 3.25, CONCRETE);
            double builtIn = 2400 * G * 64 / (2 * 0.25) / 3e6;
            assertEquals(
                    builtIn,
                    site.load(8, 4, 8, 12).worst().orElseThrow().tension(),
                    0.02 * builtIn);

            // An arm bends its post by a moment that is the same all the way down.
            beams.fill(28, 2, 28, 28.25, 6, 28.25, CONCRETE);
            beams.fill(28.25, 5.75, 28, 30.25, 6, 28.25, CONCRETE);
            double arm = 2400 * G * 2 * 0.0625;
            double bending = arm * 1.125 / (Math.pow(0.25, 3) / 6);
            double pressure = 3 * arm / 0.0625;
            BondLoad foot =
                    site.load(28, 3, 28, 1).near(at(28.125, 2, 28.125), 0.1).bonds().getFirst();
            assertEquals(0.0625, foot.squareMetres());
            assertEquals((bending - pressure) / 3e6, foot.tension(), 1e-4);
            assertEquals((bending + pressure) / 30e6, foot.compression(), 1e-5);
        }
    }

    @Test
    void anArchStandsWithoutItsCentringUntilItsKeystoneGoes() {
        try (var site = new Site()) {
            var scene = (VoxelScene) site.terrain;
            for (int degrees = 25; degrees < 155; degrees += 2) {
                Vector3d from = at(4, 0, 0).rotateZ(Math.toRadians(degrees)).add(16, 1, 16.25);
                Vector3d to = at(4, 0, 0).rotateZ(Math.toRadians(degrees + 2)).add(16, 1, 16.25);
                scene.stamp(
                        Primitive.capsule(from, to, 0.3, DRY_STONE)
                                .withPriority(Priority.INTO_AIR));
            }
            site.fill(11, 2, 15, 12.75, 3, 17.5, RIGID);
            site.fill(19.25, 2, 15, 21, 3, 17.5, RIGID);
            for (double x = 13.5; x < 19; x += 0.5) {
                scene.stamp(
                        Primitive.capsule(
                                        at(x, 2, 16.25),
                                        at(x, 1 + Math.sqrt(16 - (x - 16) * (x - 16)), 16.25),
                                        0.1,
                                        RIGID)
                                .withPriority(Priority.INTO_AIR));
            }
            scene.stamp(
                    Primitive.sphere(at(16, 1, 16.25), 3.68, Palette.AIR)
                            .withPriority(Priority.CARVE));
            site.physics.awaitSettled();
            assertEquals(0, site.collapses);
            assertTrue(site.isSolid(16, 5, 16.25));
            site.cut(15.75, 4, 15, 16.25, 6, 17.5);
            assertFalse(site.isSolid(15, 4.85, 16.25));
            assertFalse(site.isSolid(17, 4.85, 16.25));
        }
    }

    @ParameterizedTest
    @CsvSource({"0.9, false", "1.1, true"})
    void aColumnCrushesAtItsCompressiveStrength(double share, boolean crushes) {
        try (var site = new Site()) {
            double slab = (share * 4e5 - 2000 * G * 2) * 0.25 / (2500 * G * 6.25);
            site.fill(15, 4, 15, 17.5, 4 + slab, 17.5, RIGID);
            site.fill(15, 2, 15, 17.5, 4, 17.5, CHALK);
            site.fill(15, 2, 15, 16, 4, 17.5, Palette.AIR);
            site.fill(16.5, 2, 15, 17.5, 4, 17.5, Palette.AIR);
            site.fill(15, 2, 15, 17.5, 4, 16, Palette.AIR);
            site.cut(15, 2, 16.5, 17.5, 4, 17.5);
            assertEquals(crushes, !site.isSolid(15.5, 4.1, 15.5));
            assertEquals(crushes, site.pieces().size() > 3, "it crumbles");
        }
    }

    @Test
    void aNotchThatLiesWithinOneCellIsWhereABeamBreaks() {
        try (var site = new Site()) {
            site.fill(9, 2, 15, 10, 6, 17, RIGID);
            site.fill(10, 5, 16, 14, 5.5, 16.5, CONCRETE);
            site.cut(11.2, 5.1, 16, 11.25, 5.5, 16.5);
            assertTrue(site.isSolid(11.15, 5.25, 16.25));
            assertFalse(site.isSolid(11.3, 5.25, 16.25));
        }
    }

    @Test
    void whatHasNoStrengthNeverFailsNorAnythingWhileFractureIsOff() {
        try (var site = new Site()) {
            for (int id : new int[] {RIGID, BRICK}) {
                site.physics.configure(site.physics.config().withFracture(id == RIGID));
                site.fill(4 * id, 2, 4, 4 * id + 3, 8, 7, id);
                site.fill(4 * id + 0.02, 3, 4, 4 * id + 3, 4, 7, Palette.AIR);
                site.cut(4 * id, 3, 4.02, 4 * id + 3, 4, 7);
            }
            site.run(0.1);
            assertEquals(List.of(), site.pieces());
        }
    }

    @Test
    void aLongPieceSnapsWhereItLiesAcrossAPostButNotFlatOnTheGround() {
        try (var site = new Site()) {
            for (int z : new int[] {10, 20}) {
                double y = z == 10 ? 2.05 : 4.05;
                site.fill(12, y, z, 20, y + 0.25, z + 0.5, BRICK);
                site.cut(12, y, z, 12.02, y + 0.25, z + 0.5);
            }
            site.fill(15.75, 2, 19, 16.25, 4, 22, RIGID);
            site.run(0.5);
            assertEquals(
                    1,
                    site.pieces().stream().filter(piece -> site.positionOf(piece).z < 15).count());
            assertTrue(
                    site.pieces().stream().filter(piece -> site.positionOf(piece).z > 15).count()
                            >= 2);
        }
    }

    @Test
    void aHouseComesDownInManyPiecesAndTheSameWayOnAnyNumberOfThreads() {
        List<List<String>> runs = new ArrayList<>();
        for (int workers : new int[] {1, 4}) {
            try (var jobs = new JobSystem(workers);
                    var site = new Site(Site.scene(2), jobs)) {
                site.fill(14, 2, 14, 18, 7, 18, BRICK);
                site.cut(14.25, 2, 14.25, 17.75, 6.75, 17.75);
                assertEquals(0, site.collapses);
                site.fill(14.1, 2, 14, 18, 3, 18, Palette.AIR);
                site.cut(14, 2, 14.1, 18, 3, 18);
                long voxels = site.pieces().stream().mapToLong(site::voxelsOf).sum();
                site.run(1);
                assertTrue(site.pieces().size() > 50, "pieces: " + site.pieces().size());
                assertTrue(site.voxelsOf(site.pieces().getFirst()) < voxels / 2);
                runs.add(
                        site.pieces().stream()
                                .map(
                                        piece ->
                                                site.voxelsOf(piece)
                                                        + " at "
                                                        + site.positionOf(piece))
                                .sorted()
                                .toList());
            }
        }
        assertEquals(runs.getFirst(), runs.getLast());
    }

    @Test
    void aBeamFailsInAWorldOfLargeCubes() {
        var source =
                new Plain() {
                    @Override
                    public Palette palette() {
                        return Site.PALETTE;
                    }

                    @Override
                    public int finestLevel() {
                        return 5;
                    }
                };
        var streamer = new ChunkStreamer(source, Plain.SMALL);
        try (var site = new Site(streamer, JobSystem.global())) {
            var _ = streamer.addFocus(at(15, 3, 15));
            site.fill(9, 2, 16, 10, 6, 17, RIGID);
            site.fill(10, 5, 16, 17, 5.5, 16.5, CONCRETE);
            site.fill(16.5, 2, 16, 17, 5, 16.5, RIGID);
            site.physics.awaitSettled();
            site.cut(16.5, 2, 16, 17, 5, 16.5);
            assertEquals(1, site.pieces().size());
            assertFalse(site.isSolid(10.25, 5.25, 16.25));
        }
    }

    @Test
    void theViewFollowsEditsAndBadValuesAreRefused() {
        try (var site = new Site()) {
            StructuralLoad load = StructuralLoad.of(site.physics);
            List<Integer> colours = new ArrayList<>();
            Runnable draw = () -> load.draw(at(10, 4, 16), 8, (_, _, argb) -> colours.add(argb));
            for (double tip : new double[] {10.5, 16}) {
                site.fill(9, 2, 16, 10, 6, 16.5, BRICK);
                site.fill(10, 5, 16, tip, 5.25, 16.5, BRICK);
                draw.run();
                site.physics.awaitSettled();
                colours.clear();
                draw.run();
                assertFalse(colours.isEmpty());
                assertEquals(tip == 16, colours.contains(0xFFFF30FF));
            }
            assertEquals(0, site.collapses);
            assertThrows(IllegalArgumentException.class, () -> load.measure(at(0, 0, 0), 33));
            assertThrows(
                    IllegalArgumentException.class, () -> load.measure(at(Double.NaN, 0, 0), 1));
        }
    }

    private interface Beams {
        void fill(double x0, double y0, double z0, double x1, double y1, double z1, int id);
    }
}
