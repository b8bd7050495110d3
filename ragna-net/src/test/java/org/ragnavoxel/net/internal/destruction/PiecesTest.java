package org.ragnavoxel.net.internal.destruction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.destruction.Yard.at;
import static org.ragnavoxel.net.internal.destruction.Yard.debrisOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.TerrainRange;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.terrain.Terrains;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.ObjectSwap;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.physics.Replica;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.ChangeSet;

final class PiecesTest {
    @Test
    void piecesComeWithTheirHoleSplitAreUndoneAndMergeWithoutTheirVoxelsBeingSent() {
        try (var yard = new Yard()) {
            yard.wall();
            Engine client = yard.rig.join();
            yard.awaitSame(client);
            List<ObjectSwap> swaps = new ArrayList<>();
            var _ =
                    ObjectSwaps.of(client.world())
                            .subscribe(
                                    new ObjectSwaps.Listener() {
                                        @Override
                                        public void expected(VoxelVolume cells) {}

                                        @Override
                                        public void swapped(ObjectSwap swap) {
                                            swaps.add(swap);
                                        }
                                    });
            List<ChangeSet> holes = new ArrayList<>();
            List<Integer> piecesThen = new ArrayList<>();
            var _ = Yard.terrainOf(client).subscribe(holes::add);
            client.frameSystems()
                    .add(
                            "count",
                            Stage.UPDATE,
                            (_, _) -> {
                                while (piecesThen.size() < holes.size()) {
                                    piecesThen.add(debrisOf(client).size());
                                }
                            });

            yard.terrain.checkpoint();
            yard.physics.blast(at(8, 2.5, 8), 0.4);
            yard.rig.until(() -> !holes.isEmpty());
            assertEquals(DestructionCauses.BLAST, holes.getFirst().cause());
            assertTrue(piecesThen.getFirst() > 3);
            assertEquals(piecesThen.getFirst(), swaps.getFirst().added().size());
            assertEquals(holes.getFirst().version(), swaps.getFirst().version());
            yard.awaitSame(client);

            Entity slab = loosenSlab(yard);
            yard.awaitSame(client);
            yard.terrain.checkpoint();
            yard.physics.blast(at(3.2, 2.4, 3.2), 0.2);
            yard.rig.until(() -> !yard.world.alive(slab));
            yard.awaitSame(client);
            assertTrue(
                    swaps.stream()
                            .anyMatch(
                                    swap -> swap.removed().size() == 1 && swap.added().size() > 1));

            assertTrue(yard.terrain.undo());
            yard.awaitSame(client);
            assertTrue(yard.terrain.redo());
            yard.awaitSame(client);
            yard.rest();
            yard.awaitSamePlaces(client);

            long before = yard.bytesTo(client, Channel.TERRAIN);
            int count = debrisOf(client).size();
            yard.terrain.checkpoint();
            yard.physics.flushDebris();
            yard.awaitSame(client);
            assertEquals(0, piecesThen.getLast());
            assertTrue(yard.bytesTo(client, Channel.TERRAIN) - before < 100L * count + 200);

            swaps.clear();
            assertTrue(yard.terrain.undo());
            yard.rig.until(() -> !swaps.isEmpty());
            assertEquals(count, swaps.getFirst().added().size());
            assertEquals(holes.getLast().version(), swaps.getFirst().version());
            yard.awaitSame(client);
            assertEquals(0, yard.repairs());
            assertEquals(
                    0, NetRig.session(client).replicator(DestructionClient.class).shapesFetched());
        }
    }

    @Test
    void oldRubbleReachesALateJoinerAndAWalkerAndComesBackFromTheSave() {
        try (var yard = new Yard()) {
            yard.wall();
            yard.physics.blast(at(8, 2.5, 8), 0.4);
            yard.rest();
            Engine client = yard.rig.join();
            yard.awaitSame(client);
            yard.awaitSamePlaces(client);
            int count = debrisOf(client).size();
            assertTrue(count > 3);

            yard.move(client, at(2000, 3, 8));
            yard.rig.until(() -> debrisOf(client).isEmpty());
            Entity slab = loosenSlab(yard);
            yard.rest();
            assertTrue(yard.world.alive(slab));
            yard.moveServerFocus(at(2000, 3, 8));
            yard.rig.until(() -> debrisOf(yard.server).isEmpty());

            yard.move(client, Yard.HOME);
            yard.moveServerFocus(Yard.HOME);
            yard.rig.until(() -> debrisOf(yard.server).size() == count + 1);
            yard.awaitSame(client);
            yard.awaitSamePlaces(client);

            NetRig.session(client).disconnect();
            assertEquals(List.of(), debrisOf(client));
            assertFalse(Replica.of(client.world()).isActive());
        }
    }

    @Test
    void aPieceThatDiffersOnTheClientIsRepairedAsItSplitsOrMerges() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Entity slab = loosenSlab(yard);
            yard.awaitSame(client);
            client.world().remove(Yard.replicaOf(client, slab), Debris.class);
            yard.physics.blast(at(3.2, 2.4, 3.2), 0.2);
            yard.rig.until(() -> !yard.world.alive(slab));
            yard.awaitSame(client);
            yard.rest();
            yard.awaitSamePlaces(client);
            assertTrue(
                    NetRig.session(client).replicator(DestructionClient.class).shapesFetched() > 1);

            Engine late = yard.rig.connect();
            yard.rig.until(() -> late.world().query(Transform.class).count() > 1);
            yard.physics.flushDebris();
            yard.awaitSame(late);
            yard.awaitSame(client);
            assertEquals(0, late.world().query(VoxelObject.class).count());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMergeIsSentAsPosesOnlyOnceAPlayerHasTheShapes(boolean afterASplit) {
        try (var yard = new Yard(NetworkConditions.PERFECT.withDelaySeconds(0.1), 0)) {
            var _ = yard.rig.join();
            loosenSlab(yard);
            yard.rest();
            mergeUndoably(yard);
            Engine late = yard.rig.join();
            yard.awaitSame(late);

            // The slab is new to one of them, whose request for its shape is still on its way.
            assertTrue(yard.terrain.undo());
            yard.rig.run(0.05);
            if (afterASplit) {
                yard.physics.blast(at(3.2, 2.4, 3.2), 0.2);
                yard.rig.until(() -> debrisOf(yard.server).size() > 1);
            }
            mergeUndoably(yard);
            yard.rig.run(1);
            yard.rig.clients().forEach(yard::awaitSame);
            assertEquals(0, yard.repairs());

            assertTrue(yard.terrain.undo());
            yard.rig.clients().forEach(yard::awaitSame);
            yard.rig.run(0.5);
            long before = yard.bytesTo(late, Channel.TERRAIN);
            int count = debrisOf(late).size();
            yard.physics.flushDebris();
            yard.rig.clients().forEach(yard::awaitSame);
            assertTrue(yard.bytesTo(late, Channel.TERRAIN) - before < 100L * count + 200);
            assertEquals(0, yard.repairs());
        }
    }

    @Test
    void aMergeIsNotSentAsPosesIfTheGroundThatItMetHasChangedSince() {
        try (var yard = new Yard()) {
            yard.fill(7.75, 2, 7.875, 8.25, 2.375, 8.125, Yard.WOOD);
            Engine client = yard.rig.join();
            yard.physics.blast(at(8, 2.25, 8), 0.15);
            yard.rig.until(() -> debrisOf(yard.server).size() > 1);
            yard.fill(7, 2, 7, 9, 3, 9, Palette.AIR);
            yard.rest();
            yard.awaitSame(client);
            yard.server.awaitSettled();

            // The floor ends where a block does, so the merge reads that and writes the next.
            yard.physics.configure(yard.physics.config().withMaxDebris(0));
            while (yard.physics.settled() && yard.physics.stats().piecesStamped() == 0) {
                yard.server.step(1 / 60.0);
            }
            yard.fill(5, 1.9375, 5, 11, 2, 11, Palette.AIR);
            yard.rig.until(() -> yard.physics.stats().piecesStamped() > 0);
            yard.physics.configure(yard.physics.config().withMaxDebris(1000));
            yard.awaitSame(client);
            assertEquals(0, yard.repairs());
        }
    }

    @Test
    void piecesReachClientsWhoseTerrainIsWrongOrCoarse() {
        try (var yard = new Yard()) {
            yard.wall();
            Engine wrong = yard.rig.join();
            Engine far = yard.rig.newClient();
            far.resource(ClientTerrain.class).setRange(new TerrainRange(8, 20, 96, 128, 4000));
            NetRig.session(far).connect(yard.rig.player("Far").build());
            yard.rig.awaitPlaying(far);
            yard.move(far, at(100, 3, 8));
            yard.awaitSame(wrong);
            yard.rig.run(1);
            Terrains.corrupt(wrong, Primitive.sphere(at(8.5, 2.5, 8), 0.2, Palette.AIR));

            yard.physics.blast(at(8, 2.5, 8), 0.4);
            yard.rig.until(() -> debrisOf(yard.server).size() > 3);
            yard.awaitSame(wrong);
            assertTrue(yard.repairs() > 0);
            yard.rest();
            for (Engine client : List.of(wrong, far)) {
                yard.awaitSamePlaces(client);
                assertTrue(
                        NetRig.session(client).replicator(DestructionClient.class).shapesFetched()
                                > 3);
            }
        }
    }

    @Test
    void aRestingPieceThatTremblesCostsNothingAndOneThatCreepsIsFollowed() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Entity slab = loosenSlab(yard);
            yard.rest();
            yard.rig.run(1);
            long before = yard.bytesTo(client, Channel.ENTITIES);
            for (int nudge = 1; nudge <= 10; nudge++) {
                Transform was = yard.world.get(slab, Transform.class);
                yard.world.set(slab, was.withPosition(was.position().add(0.002, 0, 0)));
                yard.rest();
                assertTrue(nudge > 1 || yard.bytesTo(client, Channel.ENTITIES) == before);
            }
            yard.awaitSamePlaces(client);
        }
    }

    @Test
    void aPieceThatBreaksOffAsTheServerStallsStillFalls() {
        try (var yard = new Yard()) {
            yard.fill(3, 2, 3, 4, 3, 4, Yard.WOOD);
            Engine client = yard.rig.join();
            yard.awaitSame(client);
            yard.fill(3, 2, 3, 4, 2.25, 4, Palette.AIR);
            yard.server.awaitSettled();
            for (int frame = 0; frame < 180; frame++) {
                yard.rig.network().advance(1.0 / 60);
                client.frame(1.0 / 60);
            }
            yard.rest();
            yard.rig.run(5);
            assertEquals(1, debrisOf(yard.server).size());
            yard.awaitSamePlaces(client);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 6})
    void largerCubesBreakOffAndMergeToo(int level) {
        try (var yard = new Yard(NetworkConditions.PERFECT, level)) {
            yard.fill(7, 2, 7, 9, 6, 9, Yard.WOOD);
            Engine client = yard.rig.join();
            yard.fill(7, 2, 7, 9, 3, 9, Palette.AIR);
            yard.rest();
            yard.awaitSame(client);
            assertEquals(1, debrisOf(client).size());
            yard.physics.flushDebris();
            yard.awaitSame(client);
            assertEquals(0, yard.repairs());
        }
    }

    @Test
    void theServersPiecesStopAClientsRaysAndItsOwnBodies() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Entity slab = loosenSlab(yard);
            yard.rest();
            yard.awaitSamePlaces(client);
            Entity crate =
                    client.world()
                            .create(
                                    Transform.at(3.5, 3.2, 3.5),
                                    RigidBody.of(Collider.box(0.25, 0.25, 0.25)));
            yard.rig.until(() -> client.world().get(crate, RigidBody.class).isResting());
            assertEquals(2.625, client.world().get(crate, Transform.class).y(), 0.03);
            assertEquals(
                    Yard.replicaOf(client, slab),
                    client.resource(Physics.class)
                            .raycast(at(1, 2.2, 3.5), at(1, 0, 0), 5)
                            .flatMap(RayHit::entity)
                            .orElseThrow());
            assertEquals(1, yard.world.query(RigidBody.class).count());
        }
    }

    @Test
    void randomBlastsMergesAndUndosEndTheSameOnABadLine() {
        for (int seed = 1; seed <= Integer.getInteger("ragna.seeds", 1); seed++) {
            var random = new Random(seed);
            try (var yard =
                    new Yard(NetworkConditions.PERFECT.withLoss(0.05).withDelaySeconds(0.075), 0)) {
                yard.physics.configure(yard.physics.config().withMaxDebris(4));
                yard.fill(7, 2, 7.5, 9, 4, 8.25, Yard.WOOD);
                Engine early = yard.rig.join();
                for (int round = 0; round < 10; round++) {
                    if (round == 4) {
                        var _ = yard.rig.connect();
                    }
                    var place = at(7 + 2 * random.nextDouble(), 2 + random.nextDouble(), 7.9);
                    switch (random.nextInt(5)) {
                        case 0 -> yard.terrain.undo();
                        case 1 -> early.resource(Physics.class).blast(place, 0.3);
                        default -> {
                            yard.terrain.checkpoint();
                            yard.physics.blast(place, 0.3);
                        }
                    }
                    yard.rig.run(0.4 * random.nextDouble());
                }
                yard.rig.run(1);
                yard.physics.configure(yard.physics.config().withMaxDebris(0));
                yard.physics.blast(at(8, 3.7, 7.9), 0.3);
                long merged = yard.physics.stats().piecesStamped();
                yard.rig.until(() -> yard.physics.stats().piecesStamped() > merged);
                yard.rig.clients().forEach(yard::awaitSame);
            }
        }
    }

    /** A merge joins the step of the last edit, so it makes one first. */
    private static void mergeUndoably(Yard yard) {
        yard.terrain.checkpoint();
        int id = yard.terrain.voxelAt(0, 127, 0) == Yard.WOOD ? Yard.STEEL : Yard.WOOD;
        yard.terrain.setVoxel(0, 127, 0, id).join();
        yard.physics.flushDebris();
    }

    /** Cuts a slab loose, which comes to lie between 3, 2, 3 and 4, 2.5, 4. */
    static Entity loosenSlab(Yard yard) {
        List<Entity> before = debrisOf(yard.server);
        yard.fill(3, 2, 3, 4, 2.5625, 4, Yard.WOOD);
        yard.fill(3, 2, 3, 4, 2.0625, 4, Palette.AIR);
        yard.rig.until(() -> debrisOf(yard.server).size() > before.size());
        return debrisOf(yard.server).stream()
                .filter(each -> !before.contains(each))
                .findAny()
                .orElseThrow();
    }
}
