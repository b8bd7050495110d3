package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Yard.BRICK;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.internal.load.UnfinishedDamage;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** How a building breaks up as it lands, and how its heap comes to rest. */
class CollapseTest {
    @Test
    void aHutBreaksUpAsItLandsOutwardsFromWhereItHitsAndAlikeOnAnyNumberOfThreads() {
        List<Set<Transform>> runs = new ArrayList<>();
        for (int workers : new int[] {1, 4}) {
            try (var jobs = new JobSystem(workers);
                    var lab = new Lab(jobs, Yard.PALETTE)) {
                Entity hut = fellHut(lab);
                long voxels = Yard.accounted(lab);
                double sinking = 0;
                while (lab.world.alive(hut)) {
                    assertTrue(
                            -lab.body(hut).velocity().y > sinking - 0.5 || lands(lab, hut),
                            "it lies whole");

                    sinking = lab.world.alive(hut) ? -lab.body(hut).velocity().y : 0;
                    lab.step();
                }
                List<BreakEvent> events = Yard.events(lab);
                int before = 0;
                for (int step = 0; step < 30; step++) {
                    assertTrue(lab.debris().size() - before < 80, "in step " + step);
                    before = lab.debris().size();
                    lab.step();
                }
                assertTrue(before > 100, "pieces: " + before);
                assertTrue(events.getFirst().point().x() > 17.5, events.getFirst().toString());
                assertTrue(events.stream().anyMatch(event -> event.point().x() < 16));
                lab.run(1.5);
                assertEquals(voxels, Yard.accounted(lab));
                runs.add(
                        Set.copyOf(
                                lab.debris().stream()
                                        .map(piece -> lab.world.get(piece, Transform.class))
                                        .toList()));
                lab.debris().forEach(lab.world::destroy);
            }
        }
        assertEquals(runs.getFirst(), runs.getLast());
    }

    @Test
    void aTowerThatDropsAHandsBreadthOntoItsHingeDoesNotBurst() {
        try (var lab = Yard.open()) {
            lab.fill(14, 2, 14, 16.25, 14, 16.25, BRICK);
            lab.fill(14.25, 2, 14.25, 16, 14, 16, AIR);
            lab.settle();
            lab.fill(14, 2, 14.625, 16.25, 3.5, 16.25, AIR);
            lab.fill(14, 3.375, 14, 16.25, 3.5, 16.25, AIR);
            lab.settle();
            double kg = lab.body(lab.onlyPiece()).massKg();
            lab.run(0.6);
            double heaviest =
                    lab.debris().stream()
                            .mapToDouble(piece -> lab.body(piece).massKg())
                            .max()
                            .orElseThrow();
            assertTrue(heaviest > 0.8 * kg, heaviest + " of " + kg + ": " + lab.physics.stats());
        }
    }

    @Test
    void aHutThatIsCaughtOrUndoneInItsFallDoesNotBreakAndLeavesNoBodyBehind() {
        try (var lab = Yard.open()) {
            Entity hut = fellHut(lab);
            lab.run(0.2);
            lab.physics.configure(lab.physics.config().withGravity(0));
            lab.body(hut).setVelocity(at(0, 0.1, 0)).setSpin(at(0, 0, 0));
            lab.run(1.3);
            assertTrue(lab.world.alive(hut));
            assertEquals(lab.debris().size(), lab.physics.stats().bodies());

            lab.physics.configure(lab.physics.config().withGravity(9.81));
            lab.run(0.15);
            assertTrue(lab.scene.undo());
            lab.run(0.05);
            assertEquals(0, lab.physics.stats().bodies());
        }
    }

    @Test
    void aHeapSleepsInPartsAndStillFallsWhenItsSupportGoesAndGivesWayToABall() {
        try (var lab = new Lab()) {
            lab.fill(9, 2, 9, 13, 3, 13, Lab.ROCK);
            // Six by six stacks of four, which touch each other.
            Entity[] lowest = new Entity[36];
            for (int i = 0; i < 144; i++) {
                double x = 10 + 0.265625 * (i % 6);
                double z = 10 + 0.265625 * (i / 6 % 6);
                double y = 3.015625 + 0.265625 * Math.floorDiv(i, 36);
                lab.fill(x, y, z, x + 0.25, y + 0.265625, z + 0.25, Lab.WOOD);
                lab.fill(x, y + 0.25, z, x + 0.25, y + 0.265625, z + 0.25, AIR);
                lab.settle();
                if (i < lowest.length) {
                    lowest[i] = nearest(lab, at(x, y, z));
                }
            }
            assertEquals(144, lab.debris().size());
            lab.debris()
                    .forEach(
                            piece -> lab.body(piece).setSpin(at(0, 0, 0)).setVelocity(at(0, 0, 0)));
            for (int step = 0; step < 45; step++) {
                lab.body(lowest[0]).applyImpulse(at(0.5, 0, 0.5));
                lab.step();
            }
            assertTrue(lab.physics.stats().movingBodies() < 30, lab.physics.stats().toString());

            Entity top = nearest(lab, at(10.65, 4, 10.65));
            lab.world.destroy(lowest[14]);
            lab.run(1.2);
            assertEquals(3.625, lab.position(top).y, 0.05);

            RigidBody ball = RigidBody.builder(Collider.sphere(0.3)).massKg(3000).build();
            Entity rolling =
                    lab.world.create(Transform.at(9.3, 3.3, 10.15), ball.setVelocity(at(4, 0, 0)));
            lab.run(0.35);
            assertTrue(ball.velocity().x > 2, ball.velocity().toString());
            lab.world.destroy(rolling);
            lab.run(1.5);

            Map<Entity, Double> heights = new HashMap<>();
            lab.debris().forEach(piece -> heights.put(piece, lab.position(piece).y));
            lab.fill(9, 2, 9, 13, 3, 13, AIR);
            lab.run(2);
            for (Entity piece : lab.debris()) {
                Vector3d place = lab.position(piece);
                assertTrue(
                        place.y < Math.max(2.5, heights.get(piece) - 0.8),
                        () -> heights.get(piece) + " to " + place);
                Transform lowered =
                        lab.world
                                .get(piece, Transform.class)
                                .withPosition(place.x, place.y - 0.05, place.z);
                OverlapResult under =
                        lab.physics.overlap(
                                lab.body(piece).collider(),
                                lowered,
                                QueryFilter.ALL.ignoring(piece));
                assertTrue(
                        under.terrain() || !under.entities().isEmpty(),
                        () -> "It floats at " + place);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSaveThatCouldNotWaitForWhatACutBringsDownHasItFallWhenItIsLoaded(boolean onAPost) {
        var disk = new FakeDisk(true);
        var release = new CompletableFuture<@Nullable Void>();
        var source =
                new Plain() {
                    @Override
                    public Palette palette() {
                        return Yard.PALETTE;
                    }
                };
        try (var jobs = new JobSystem(1);
                var lab =
                        new Lab(
                                new ChunkStreamer(
                                        source,
                                        Plain.SMALL.toBuilder().saveSeconds(0.01).build(),
                                        disk),
                                jobs)) {
            var _ = lab.streamer.addFocus(at(8, 3, 8));
            lab.fill(7, 2, 7, 9, 4, 9, BRICK);
            lab.settle();
            lab.streamer.saver().flush();
            var _ = jobs.submit(release::join);
            try {
                lab.fill(onAPost ? 7.05 : 7, 2, 7, 9, 3, 9, AIR);
                lab.fill(7, 2, 7.05, 9, 3, 9, AIR);
                int commits = disk.batches.size();
                while (disk.batches.size() == commits) {
                    lab.streamer.update(lab.world);
                    lab.physics.update();
                    LockSupport.parkNanos(5_000_000);
                }
                var copy = ChunkStore.inMemory();
                copy.bind(disk.readMeta().orElseThrow());
                disk.batches.forEach(copy::write);
                try (var loaded = new Lab(new ChunkStreamer(source, Plain.SMALL, copy))) {
                    var _ = loaded.streamer.addFocus(at(8, 3, 8));
                    loaded.settle();
                    assertEquals(AIR, Yard.idAt(loaded, 8, 3.5, 8));
                    assertTrue(
                            loaded.debris().stream()
                                            .mapToDouble(piece -> loaded.body(piece).massKg())
                                            .sum()
                                    > 7500);
                }
            } finally {
                release.complete(null);
            }
            lab.settle();
            assertEquals(0, lab.world.query(UnfinishedDamage.class).count());
        }
    }

    /** Leaves a hut on a post at its corner, which it crushes. */
    private static Entity fellHut(Lab lab) {
        lab.fill(14, 2, 14, 20, 5.5, 16.5, BRICK);
        lab.fill(14.15, 2, 14.15, 19.85, 5.35, 16.35, AIR);
        lab.settle();
        lab.scene.checkpoint();
        lab.fill(14.06, 2, 14, 20, 3, 16.5, AIR);
        lab.fill(14, 2, 14.06, 20, 3, 16.5, AIR);
        lab.settle();
        return Collections.max(
                lab.debris(), Comparator.comparingDouble(piece -> lab.body(piece).massKg()));
    }

    /** Returns whether a piece that has just been stopped is gone within two steps. */
    private static boolean lands(Lab lab, Entity piece) {
        lab.step();
        return !lab.world.alive(piece);
    }

    private static Entity nearest(Lab lab, Vector3d point) {
        return Collections.min(
                lab.debris(),
                Comparator.comparingDouble(piece -> lab.position(piece).distance(point)));
    }
}
