package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Primitive;

/** What breaks in one place waits for nothing in another. */
class SeparatePlacesTest {
    @Test
    void aSlowBlastHoldsUpNoneElsewhere() {
        var gate = new CompletableFuture<Void>();
        var slowFarAway =
                new Plain() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        if (out.region().minX() * out.region().cellMetres() > 900) {
                            gate.join();
                        }
                        super.generate(out);
                    }
                };
        try (var jobs = new JobSystem(2);
                var lab = new Lab(new ChunkStreamer(slowFarAway, Plain.SMALL), jobs)) {
            try {
                var _ = lab.streamer.addFocus(at(8, 3, 8));
                lab.settle();
                lab.physics.carve(at(1000, 2, 8), 0.3);
                lab.physics.carve(at(8, 2, 8), 0.3);
                long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
                while (lab.physics.stats().destroyedVoxels() == 0) {
                    assertTrue(System.nanoTime() < end, "The second waits for the first");
                    lab.physics.step(Lab.STEP);
                    LockSupport.parkNanos(1_000_000);
                }
                assertEquals(0, lab.streamer.voxelAt(512, 120, 512));
            } finally {
                gate.complete(null);
            }
        }
    }

    @Test
    void beamsFailInSeveralPlacesWhileDiggingNeverStopsInAnother() {
        var land =
                new Plain() {
                    @Override
                    public Palette palette() {
                        return Site.PALETTE;
                    }
                };
        var streamer = new ChunkStreamer(land, Plain.SMALL);
        try (var jobs = new JobSystem(3);
                var site = new Site(streamer, jobs)) {
            var _ = streamer.addFocus(at(-200, 3, 8));
            for (int x = 0; x < 600; x += 200) {
                var _ = streamer.addFocus(at(x + 8, 3, 8));
                site.fill(x + 1, 2, 7, x + 2, 4, 9, Site.RIGID);
                site.fill(x + 2, 3, 8, x + 12, 3.125, 8.25, Site.CONCRETE);
                site.fill(x + 11.75, 2, 8, x + 12, 3, 8.25, Site.RIGID);
            }
            site.physics.awaitSettled();
            for (int x = 0; x < 600; x += 200) {
                site.fill(x + 11.75, 2, 8, x + 12, 3, 8.25, Palette.AIR);
            }
            long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
            for (int step = 0;
                    site.isSolid(5, 3.05, 8.1)
                            || site.isSolid(205, 3.05, 8.1)
                            || site.isSolid(405, 3.05, 8.1);
                    step++) {
                assertTrue(System.nanoTime() < end, site.collapses + " have failed");
                site.fill(-200, 1.75, 8, -199.75, 2, 8.25, step % 2);
                streamer.update(site.world);
                site.physics.step(Lab.STEP);
                LockSupport.parkNanos(1_000_000);
            }
            assertTrue(site.collapses >= 3);
        }
    }

    @Test
    void amongManyPlayersABlastMakesFewerShardsWhileManyBodiesMove() {
        assertTrue(2 * shardsOfABlast(16) < shardsOfABlast(15));
    }

    private static long shardsOfABlast(int foci) {
        try (var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL))) {
            lab.physics.configure(lab.physics.config().withMaxDebris(16));
            for (int i = 0; i < foci; i++) {
                var _ = lab.streamer.addFocus(at(8, 3, 8));
                lab.crate(i, 30, 8);
            }
            lab.run(0.2);
            lab.physics.blast(at(8, 2, 8), 1);
            lab.settle();
            return lab.physics.stats().piecesBroken();
        }
    }

    @Test
    void piecesComeInTheOrderOfTheirCutsAndAreMergedInAllPlacesAtOnce() {
        List<Integer> places = List.of(3, 0, 2, 1);
        try (var jobs = new JobSystem(4);
                var lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL), jobs)) {
            for (int place : places) {
                var _ = lab.streamer.addFocus(at(200 * place + 8, 3, 8));
                double side = 0.1 + 0.1 * place;
                var _ =
                        lab.streamer.stamp(
                                Primitive.box(
                                        at(200 * place + 8, 2.5, 8), at(side, 1, side), WOOD));
            }
            lab.settle();
            places.forEach(place -> lab.physics.carve(at(200 * place + 8, 2, 8), 0.4));
            lab.settle();
            List<Integer> came = new ArrayList<>();
            lab.debris().forEach(piece -> came.add((int) lab.position(piece).x / 200));
            assertEquals(places, came);

            lab.rest();
            lab.physics.configure(lab.physics.config().withMaxDebris(0));
            for (int step = 0; step < 60 && lab.debris().size() == 4; step++) {
                lab.run(Lab.STEP);
            }
            lab.settle();
            assertEquals(List.of(), lab.debris());
        }
    }
}
