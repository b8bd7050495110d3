package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Site.BRICK;
import static org.ragnavoxel.physics.Site.CONCRETE;
import static org.ragnavoxel.physics.Site.RIGID;

import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;
import org.ragnavoxel.world.Edit;

/** What counts as damage to a structure: through many cuts, building, undo and saves. */
class UndamagedStateTest {
    private static final double VOXEL = 1.0 / 64;

    /** Of the 32 voxels across the root of {@link #balcony}, 8.5 carry it. */
    private static final int CUTS_IT_BEARS = 23;

    @Test
    void whatWasMadeOverloadedStandsThroughChipsAndBuildingButNotThroughANotch() {
        try (var site = new Site()) {
            site.fill(9, 2, 15, 10, 6, 17, RIGID);
            site.fill(10, 5, 16, 18, 5.5, 16.5, BRICK);
            site.run(0.1);
            assertTrue(site.load(10, 5, 16, 1).worst().orElseThrow().utilisation() > 10);
            site.cut(10.2, 5.45, 16, 10.3, 5.5, 16.1);
            site.cut(17.9, 5, 16, 18, 5.5, 16.5);
            site.fill(17, 5.4, 16, 17.5, 9, 16.5, BRICK);
            site.run(0.1);
            site.cut(17, 8.9, 16, 17.5, 9, 16.5);
            assertEquals(0, site.collapses);
            site.cut(10.2, 5.3, 16, 10.3, 5.5, 16.5);
            assertFalse(site.isSolid(12, 5.25, 16.25));
        }
    }

    @Test
    void aLedgeThatWasJustThickEnoughToBeGroundStandsThroughAScratchButNotThroughANotch() {
        try (var site = new Site()) {
            site.fill(4, 2, 12, 8, 8, 16, RIGID);
            site.fill(8, 6, 12, 14, 7.5, 15, Site.CHALK);
            site.physics.awaitSettled();
            site.cut(8.7, 7.5 - VOXEL, 12, 8.8, 7.5, 15);
            assertEquals(0, site.collapses);
            site.cut(8.7, 6.7, 12, 8.8, 7.5, 15);
            assertFalse(site.isSolid(12, 6.5, 13));
        }
    }

    @Test
    void whatIsBuiltWhereSomethingFellDoesNotInheritItsLimits() {
        try (var site = new Site()) {
            balcony(site);
            site.cut(14.45, 5, 16, 14.55, 5.5, 16.45);
            assertEquals(1, site.collapses);
            site.pieces().forEach(site.world::destroy);
            site.cut(14, 5, 16, 15, 5.5, 16.5);
            site.fill(14, 5, 16, 22, 5.5, 16.5, BRICK);
            site.physics.awaitSettled();
            site.cut(14.45, 5.45, 16, 14.55, 5.5, 16.5);
            assertEquals(1, site.collapses);
            assertTrue(site.isSolid(21, 5.25, 16.25));
        }
    }

    @Test
    void aBeamThatIsLongerThanASolveReachesStandsThroughChipsButNotThroughManyAtOnePlace() {
        try (var site = new Site(Site.scene(4), JobSystem.global())) {
            site.fill(2, 2, 15, 4, 6, 17, RIGID);
            site.fill(4, 5, 16, 60, 5.5, 16.5, BRICK);
            site.fill(60, 2, 15, 62, 6, 17, RIGID);
            site.physics.awaitSettled();
            for (double x : new double[] {5.95, 31.95, 56.95, 19.95, 43.95, 4.2}) {
                site.cut(x, 5.45, 16, x + 0.1, 5.5, 16.1);
            }
            assertEquals(0, site.collapses);
            for (int voxel = 0; voxel < 24 && site.collapses == 0; voxel++) {
                site.cut(4.2, 5, 16 + voxel * VOXEL, 4.3, 5.5, 16 + (voxel + 1) * VOXEL);
            }
            assertTrue(site.collapses > 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void manySmallCutsCountAsOneAlsoAcrossASaveAndAReload(boolean streamed) {
        ChunkStore store = new FakeDisk(true);
        try (var site = streamed ? stream(store) : new Site()) {
            balcony(site);
            for (int cut = 0; cut < CUTS_IT_BEARS; cut++) {
                nick(site, cut);
            }
            assertEquals(0, site.collapses);
            if (site.terrain instanceof VoxelScene scene) {
                scene.save(store);
            }
        }
        try (var site =
                streamed ? stream(store) : new Site(VoxelScene.load(store), JobSystem.global())) {
            site.run(0.1);
            site.cut(15.2, 5.48, 16, 15.25, 5.5, 16.1);
            assertEquals(0, site.collapses);
            nick(site, CUTS_IT_BEARS);
            assertFalse(site.isSolid(16, 5.25, 16.25));
        }
    }

    @Test
    void anUndoPutsACollapseBackAndItFollowsAgainFromTheSameCut() {
        try (var site = new Site()) {
            balcony(site);
            site.cut(14.2, 5, 16, 14.3, 5.5, 16 + CUTS_IT_BEARS * VOXEL);
            for (int turn = 1; turn <= 2; turn++) {
                site.terrain.checkpoint();
                nick(site, CUTS_IT_BEARS);
                site.run(0.1);
                assertEquals(turn, site.collapses);
                assertTrue(site.terrain.undo());
                site.run(0.1);
                assertTrue(site.isSolid(16, 5.25, 16.25));
                assertEquals(List.of(), site.pieces());
            }
            assertTrue(site.terrain.redo());
            site.physics.awaitSettled();
            assertEquals(1, site.pieces().size());
        }
    }

    @Test
    void aCollapseThatLandsInALaterStepHappensAgainWhenThatIsUndone() {
        try (var site = new Site()) {
            balcony(site);
            site.terrain.checkpoint();
            site.fill(14.2, 5, 16, 14.3, 5.5, 16.45, Palette.AIR);
            site.terrain.checkpoint();
            site.cut(3, 1.9, 3, 4, 2, 4);
            assertTrue(site.terrain.undo());
            site.physics.awaitSettled();
            assertEquals(2, site.collapses);
            assertEquals(1, site.pieces().size());
        }
    }

    @Test
    void aSaveAtTheEndHasTheCollapseOfTheLastCut() {
        ChunkStore store = new FakeDisk(true);
        var site = stream(store);
        balcony(site);
        site.fill(14.2, 5, 16, 14.3, 5.5, 16.45, Palette.AIR);
        site.terrain.close();
        site.world.close();
        site.physics.close();
        try (var next = stream(store)) {
            assertFalse(next.isSolid(16, 5.25, 16.25));
            assertEquals(1, next.pieces().size());
        }
    }

    /** The beam is in the air after 20 steps, and has broken on the sill after 48. */
    @ParameterizedTest
    @ValueSource(ints = {20, 44, 48})
    void anExitInMidCollapseLosesNoVoxel(int steps) {
        ChunkStore store = new FakeDisk(true);
        var site = stream(store);
        site.physics.configure(site.physics.config().withDustCubicMetres(0));
        site.fill(13, 2, 15, 14, 6, 17, RIGID);
        site.fill(14, 5, 16, 18, 5.25, 16.25, CONCRETE);
        site.fill(15.5, 2, 15, 16, 2.5, 17, RIGID);
        site.physics.awaitSettled();
        site.cut(14, 5 + VOXEL, 16, 14.25, 5.25, 16.25);
        site.run(steps * Lab.STEP);
        site.physics.step(Lab.STEP);
        site.terrain.close();
        long destroyed = site.physics.stats().destroyedVoxels();
        site.world.close();
        site.physics.close();
        try (var next = stream(store)) {
            long standing = 0;
            for (int at = 0; at < 256 * 16 * 16; at++) {
                int id = next.terrain.voxelAt(896 + at / 256, 320 + at / 16 % 16, 1024 + at % 16);
                standing += id == CONCRETE ? 1 : 0;
            }
            long loose = next.pieces().stream().mapToLong(next::voxelsOf).sum();
            assertTrue(loose > standing);
            assertEquals(256 * 16 * 16 - 16 * 15 * 16, standing + loose + destroyed);
        }
    }

    @Test
    void aClosedSceneLeavesNoLimitsToTheNext() {
        var site = new Site();
        balcony(site);
        site.cut(14.2, 5, 16, 14.3, 5.5, 16 + CUTS_IT_BEARS * VOXEL);
        assertEquals(1, site.world.query(Transform.class).entities().size());
        site.terrain.close();
        assertEquals(List.of(), site.world.query(Transform.class).entities());
        site.physics.close();
        site.world.close();
    }

    /** {@code -Dragna.digs=20} digs in more places. */
    @Test
    void generatedGroundAndTreesStayUpWhereAPlayerDigs() {
        var terrain = new ReferenceWorld(1);
        for (int seed = 0; seed < Integer.getInteger("ragna.digs", 1); seed++) {
            var random = new Random(seed);
            Vector3d trunk = StreamedTest.trunkNear(terrain, terrain.spawn().add(150 * seed, 0, 0));
            var streamer = new ChunkStreamer(terrain, Plain.SMALL);
            try (var site = new Site(streamer, JobSystem.global())) {
                var _ = streamer.addFocus(trunk);
                site.physics.awaitSettled();
                for (int dig = 0; dig < 12; dig++) {
                    Vector3d place =
                            at(1.8 + 5 * random.nextDouble(), 0, 0)
                                    .rotateY(7 * random.nextDouble())
                                    .add(trunk);
                    place.y = terrain.heightAt(place.x, place.z) - 0.5 * random.nextDouble();
                    carve(site, place, 0.3 + 0.6 * random.nextDouble());
                }
                carve(site, trunk, 0.08);
                site.run(Lab.STEP);
                assertTrue(
                        site.pieces().stream().allMatch(piece -> site.voxelsOf(piece) < 262_144),
                        "seed " + seed);
                assertTrue(
                        site.collapsedCubicMetres < 0.5,
                        site.collapsedCubicMetres + " m³ fell with seed " + seed);
            }
        }
    }

    @Test
    void aCaveRoofThatCouldNeverStandStaysWhereAPlayerDigsAtItsWallsAndItsTop() {
        var scene = Site.scene(2);
        var _ = scene.submit(Edit.fillBox(Lab.voxel(8, 2, 12), Lab.voxel(24, 7, 18), Site.CHALK));
        scene.stamp(
                Primitive.ellipsoid(at(16, 2, 15), at(6, 4.2, 20), Palette.AIR)
                        .withPriority(Priority.CARVE));
        try (var site = new Site(scene, JobSystem.global())) {
            assertTrue(site.load(16, 6, 15, 4).worst().orElseThrow().utilisation() > 1);
            var random = new Random(1);
            for (int dig = 0; dig < 3; dig++) {
                carve(site, at(10.2, 3, 12 + 6 * random.nextDouble()), 0.4);
                carve(
                        site,
                        at(9 + 14 * random.nextDouble(), 7, 12 + 6 * random.nextDouble()),
                        0.25);
            }
            assertEquals(0, site.collapses);
        }
    }

    /** A beam over a border of chunks, which is to be notched near its root. */
    private static void balcony(Site site) {
        site.fill(13, 2, 15, 14, 6, 17, RIGID);
        site.fill(14, 5, 16, 16.58, 5.5, 16.5, CONCRETE);
        site.physics.awaitSettled();
    }

    private static void nick(Site site, int voxel) {
        site.cut(14.2, 5, 16 + voxel * VOXEL, 14.3, 5.5, 16 + (voxel + 1) * VOXEL);
    }

    private static void carve(Site site, Vector3d centre, double radius) {
        var _ =
                site.terrain.submit(
                        Edit.stamp(
                                Primitive.sphere(centre, radius, Palette.AIR)
                                        .withPriority(Priority.CARVE)));
        site.physics.awaitSettled();
    }

    private static Site stream(ChunkStore store) {
        var source =
                new Plain() {
                    @Override
                    public Palette palette() {
                        return Site.PALETTE;
                    }
                };
        var streamer = new ChunkStreamer(source, Plain.SMALL, store);
        var site = new Site(streamer, JobSystem.global());
        var _ = streamer.addFocus(at(15, 3, 15));
        site.physics.awaitSettled();
        return site;
    }
}
