package org.ragnavoxel.net.internal.entities;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.place;
import static org.ragnavoxel.net.testing.Playground.replica;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.Owner;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.net.testing.Playground.Diary;
import org.ragnavoxel.net.testing.Playground.Health;
import org.ragnavoxel.net.testing.Playground.Pack;
import org.ragnavoxel.net.testing.Playground.Target;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class EntityReplicationTest {
    @Test
    void interestComesAndGoesWithHysteresisAndReferencesHold() {
        try (NetRig rig = Playground.bare().start()) {
            World world = rig.server().world();
            Entity far = world.create(Transform.at(1000, 0, 0), new Health(7));
            Entity near = world.create(Transform.at(5, 0, 0), new Target(far));
            Entity beacon =
                    world.create(
                            Transform.at(90_000, 0, 0),
                            new PointLight(0xFF0000, 1, 5),
                            Relevance.ALWAYS);
            Entity score = world.create(new Health(1));
            Entity hidden = world.create(Transform.at(1, 0, 0), new Health(2), Relevance.NEVER);
            Engine client = rig.join();
            World there = client.world();
            assertNull(replica(client, far));
            assertNull(replica(client, hidden));
            assertEquals(
                    world.get(beacon, PointLight.class),
                    there.get(replica(client, beacon), PointLight.class));
            assertEquals(new Health(1), there.get(replica(client, score), Health.class));
            Entity reference = there.get(replica(client, near), Target.class).entity();
            assertFalse(there.alive(reference));

            world.set(far, Transform.at(127, 0, 0));
            rig.run(0.2);
            assertEquals(new Health(7), there.get(reference, Health.class));
            for (int swing = 0; swing < 4; swing++) {
                rig.peer(client).setPosition(new Vector3d(swing % 2 * -60, 0, 0));
                rig.run(0.2);
                assertTrue(there.alive(reference));
            }
            rig.peer(client).setPosition(new Vector3d(-100, 0, 0));
            rig.run(0.2);
            assertFalse(there.alive(reference));
            rig.peer(client).setPosition(new Vector3d());
            rig.run(0.2);
            assertTrue(there.alive(reference));

            NetRig.session(client).disconnect();
            assertEquals(0, there.query(Remote.class).count());
            assertFalse(there.isReserved(reference));
        }
    }

    @Test
    void whatIsAnOwnersGoesToThemAlone() {
        try (NetRig rig = Playground.bare().start()) {
            Engine first = rig.join();
            Engine second = rig.join();
            World world = rig.server().world();
            Entity chest =
                    world.create(
                            Transform.at(1, 0, 0),
                            new Pack(List.of("rope")),
                            Owner.of(rig.peer(first)));
            Entity note = world.create(new Health(3), Relevance.OWNER);
            world.setParent(note, chest);
            for (Engine owner : List.of(first, second)) {
                world.set(chest, Owner.of(rig.peer(owner)));
                rig.run(0.2);
                for (Engine client : rig.clients()) {
                    assertEquals(
                            client.equals(owner),
                            client.world().has(replica(client, chest), Pack.class));
                    assertEquals(client.equals(owner), replica(client, note) != null);
                }
            }
        }
    }

    @Test
    void aModelIsSentOnceAndAnAssetNever() {
        ObjectModel known = Playground.cube(1);
        try (NetRig rig =
                Playground.bare()
                        .onEach(
                                engine ->
                                        ComponentRegistry.of(engine.world())
                                                .assets()
                                                .put("cube", known))
                        .start()) {
            Engine client = rig.join();
            World world = rig.server().world();
            ObjectModel ball =
                    ObjectModel.of(
                            Playground.PALETTE,
                            PrimitiveSet.of(Primitive.sphere(new Vector3d(), 0.6, 1)));
            List<Long> bytes = new ArrayList<>();
            List<ObjectModel> copies = new ArrayList<>();
            for (ObjectModel model : List.of(ball, ball, known)) {
                long before = written(rig, client);
                Entity entity = world.create(Transform.at(1, 2, 3), VoxelObject.of(model));
                rig.until(() -> replica(client, entity) != null);
                bytes.add(written(rig, client) - before);
                copies.add(client.world().get(replica(client, entity), VoxelObject.class).model());
            }
            assertTrue(
                    bytes.get(0) > 2000 && bytes.get(1) < 80 && bytes.get(2) < 80,
                    bytes.toString());
            assertArrayEquals(ball.frame(0).toBytes(), copies.get(0).frame(0).toBytes());
            assertSame(copies.get(0), copies.get(1));
            assertSame(known, copies.get(2));

            Entity lost =
                    world.create(
                            Transform.at(0, 0, 0),
                            VoxelObject.of(
                                    ComponentRegistry.of(world)
                                            .assets()
                                            .put("new", Playground.cube(0.1))));
            assertTrue(
                    rig.awaitDisconnect(client).message().contains("asset id \"new\""),
                    lost.toString());
        }
    }

    @Test
    void aNarrowLineGetsTheNearestFirst() {
        try (NetRig rig =
                Playground.bare()
                        .serverSettings(settings -> settings.maxBitsPerSecond(200_000))
                        .start()) {
            Engine client = rig.join();
            List<Entity> row = new ArrayList<>();
            for (int i = 1000; i > 0; i--) {
                row.addFirst(
                        rig.server().world().create(Transform.at(i * 0.1, 0, 0), new Health(i)));
            }
            rig.run(0.5);
            long count = row.stream().takeWhile(entity -> replica(client, entity) != null).count();
            assertTrue(count > 50 && count < 500, count + " have come");
            assertEquals(count, client.world().query(Health.class).count());
            rig.until(() -> client.world().query(Health.class).count() == 1000);
        }
    }

    @Test
    void aFigurePlaysInStepAtNoCostAndABurstComesOnce() {
        try (NetRig rig =
                Playground.bare()
                        .conditions(NetworkConditions.PERFECT.withDelaySeconds(0.05))
                        .start()) {
            World world = rig.server().world();
            Rig signal =
                    Rig.builder()
                            .bone("arm", Rig.ROOT, LocalTransform.at(0, 2, 0), Playground.cube(0.2))
                            .clip(
                                    AnimationClip.builder("rise", 20)
                                            .position("arm", 0, 0, 0, 0)
                                            .position("arm", 20, 0, 20, 0)
                                            .build())
                            .build();
            Entity figure = signal.spawn(world, Transform.at(4, 0, 0));
            Entity arm = Bone.find(world, figure, "arm").orElseThrow();
            Engine early = rig.join();
            world.get(figure, AnimationPlayer.class).play("rise");
            double start = rig.serverSession().tick() * NetRig.TICK_SECONDS;
            world.add(figure, ParticleEmitter.once(ParticleEffect.DUST, 30));
            rig.run(1);
            Engine late = rig.join();
            rig.run(1);
            long before = written(rig, early);
            rig.server()
                    .fixedSystems()
                    .add(
                            "repeat",
                            Stage.UPDATE,
                            (_, _) ->
                                    world.ref(figure, AnimationPlayer.class)
                                            .crossFade("rise", 0.2));
            rig.run(2);
            assertEquals(before, written(rig, early));
            for (Engine client : rig.clients()) {
                assertEquals(
                        client.resource(LocalPlayer.class).viewSeconds() - start,
                        place(client, replica(client, arm)).y,
                        0.03);
                assertEquals(
                        client.equals(late) ? 0 : 30,
                        client.world().get(replica(client, figure), ParticleEmitter.class).burst());
            }
        }
    }

    @Test
    void aLargeModelOnANarrowLineHoldsUpNoChangeAndATinyBodyStopsNoClient() {
        try (NetRig rig =
                Playground.bare()
                        .serverSettings(settings -> settings.maxBitsPerSecond(200_000))
                        .start()) {
            World world = rig.server().world();
            Entity speck =
                    world.create(
                            Transform.at(9, 0, 0),
                            RigidBody.builder(Collider.sphere(1)).kinematic(true).build());
            rig.run(0.1);
            world.set(speck, Transform.at(9, 0, 0).withScale(1e-4f));
            Engine client = rig.join();
            ObjectModel ball =
                    ObjectModel.of(
                            Playground.PALETTE,
                            PrimitiveSet.of(Primitive.sphere(new Vector3d(), 2, 1)));
            Entity large = world.create(Transform.at(20, 0, 0), VoxelObject.of(ball));
            rig.run(0.2);
            world.add(speck, new Health(5));
            rig.run(0.2);
            assertEquals(new Health(5), client.world().get(replica(client, speck), Health.class));
            assertNull(replica(client, large));
            rig.until(() -> replica(client, large) != null);
            assertEquals(
                    ball.frame(0),
                    client.world().get(replica(client, large), VoxelObject.class).model().frame(0));
        }
    }

    @Test
    void handlesThatNothingRefersToAreGivenUp() {
        try (NetRig rig = Playground.bare().start()) {
            Engine client = rig.join();
            World world = rig.server().world();
            List<Entity> holders =
                    IntStream.range(0, 200)
                            .mapToObj(_ -> world.create(new Target(world.create())))
                            .toList();
            rig.run(0.2);
            Entity kept =
                    client.world().get(replica(client, holders.getFirst()), Target.class).entity();
            Entity dropped =
                    client.world().get(replica(client, holders.getLast()), Target.class).entity();
            for (int round = 0; round < 25; round++) {
                holders.stream()
                        .skip(1)
                        .forEach(holder -> world.set(holder, new Target(world.create())));
                rig.step();
            }
            assertTrue(client.world().isReserved(kept));
            assertFalse(client.world().isReserved(dropped));
        }
    }

    @Test
    void whatMovesInAPauseArrives() {
        try (NetRig rig = Playground.bare().start()) {
            Engine client = rig.join();
            World world = rig.server().world();
            Entity lamp = world.create(Transform.at(0, 0, 0), new Health(1));
            for (int x = 1; x < 6; x++) {
                rig.server().setPaused(x > 1 && x < 5);
                world.set(lamp, Transform.at(x, 0, 0));
                rig.run(1);
                assertEquals(x, place(client, replica(client, lamp)).x);
            }
        }
    }

    @Test
    void randomChangesOnABadLineEndEqual() {
        for (int seed = 0; seed < Integer.getInteger("ragna.seeds", 3); seed++) {
            try (NetRig rig =
                    Playground.bare()
                            .conditions(Playground.BAD)
                            .serverSettings(settings -> settings.maxBitsPerSecond(200_000))
                            .start()) {
                var random = new SplittableRandom(seed);
                World world = rig.server().world();
                List<Entity> all = new ArrayList<>();
                rig.join();
                for (int tick = 0; tick < 300; tick++) {
                    for (int i = 0; i < 8; i++) {
                        change(world, all, random);
                    }
                    if (tick == 150) {
                        rig.connect();
                    }
                    rig.serverSession()
                            .peers()
                            .getFirst()
                            .setPosition(
                                    new Vector3d(tick % 100 < 80 || tick >= 290 ? 0 : 5000, 0, 0));
                    rig.step();
                }
                rig.run(21);
                for (Engine client : rig.clients()) {
                    assertEqualWorlds(rig, client, all, "seed " + seed);
                }
            }
        }
    }

    private static void change(World world, List<Entity> all, SplittableRandom random) {
        all.removeIf(entity -> !world.alive(entity));
        if (all.size() < 40) {
            all.add(world.create(somewhere(random), new Health(0)));
            return;
        }
        Entity one = all.get(random.nextInt(all.size()));
        Entity other = all.get(random.nextInt(all.size()));
        switch (random.nextInt(14)) {
            case 0 -> world.destroy(one);
            case 1 -> world.add(one, new Health(random.nextInt(100)));
            case 2 -> world.remove(one, Health.class);
            case 3 -> world.add(one, new Target(other));
            case 4 -> {
                if (!world.subtree(one).contains(other)) {
                    LocalTransform.attach(world, one, other);
                }
            }
            case 5 -> world.removeParent(one);
            case 6 -> world.remove(one, LocalTransform.class);
            case 7 -> world.add(one, random.nextInt(3) == 0 ? Relevance.NEVER : Relevance.NEARBY);
            case 8 -> world.remove(one, Relevance.class);
            case 9 -> {
                if (world.has(one, Diary.class)) {
                    world.get(one, Diary.class).lines.add("x");
                } else {
                    world.add(one, new Diary());
                }
            }
            case 10 -> world.add(one, LocalTransform.at(random.nextDouble(), 0, 0));
            default -> world.set(one, somewhere(random));
        }
    }

    private static Transform somewhere(SplittableRandom random) {
        return Transform.at(
                        random.nextDouble(-60, 60),
                        random.nextDouble(9),
                        random.nextDouble(-60, 60))
                .withYaw(random.nextDouble(7));
    }

    private static void assertEqualWorlds(
            NetRig rig, Engine client, List<Entity> all, String seed) {
        World world = rig.server().world();
        World there = client.world();
        int count = 0;
        for (Entity entity : all.stream().filter(world::alive).toList()) {
            Entity copy = replica(client, entity);
            assertEquals(isReplicated(world, entity), copy != null, seed);
            if (copy == null) {
                continue;
            }
            count++;
            assertEquals(
                    world.parent(entity).map(parent -> replica(client, parent)),
                    there.parent(copy),
                    seed);
            assertEquals(
                    find(world, entity, Transform.class), find(there, copy, Transform.class), seed);
            assertEquals(find(world, entity, Health.class), find(there, copy, Health.class), seed);
            assertEquals(
                    find(world, entity, Diary.class).map(diary -> diary.lines),
                    find(there, copy, Diary.class).map(diary -> diary.lines),
                    seed);
            assertEquals(
                    find(world, entity, Target.class)
                            .map(target -> replica(client, target.entity())),
                    find(there, copy, Target.class).map(Target::entity).filter(there::alive),
                    seed);
        }
        assertEquals(count, there.query(Remote.class).count(), seed);
    }

    private static boolean isReplicated(World world, Entity entity) {
        return world.subtree(entity).stream()
                .anyMatch(
                        member ->
                                !isHidden(world, member)
                                        && Stream.of(
                                                        Health.class,
                                                        Target.class,
                                                        Diary.class,
                                                        Relevance.class)
                                                .anyMatch(type -> world.has(member, type)));
    }

    private static boolean isHidden(World world, Entity entity) {
        return find(world, entity, Relevance.class).equals(Optional.of(Relevance.NEVER))
                || world.parent(entity).filter(parent -> isHidden(world, parent)).isPresent();
    }

    private static <T> Optional<T> find(World world, Entity entity, Class<T> type) {
        return world.has(entity, type) ? Optional.of(world.get(entity, type)) : Optional.empty();
    }

    private static long written(NetRig rig, Engine client) {
        return rig.peer(client).connection().bytesWritten(Channel.ENTITIES);
    }
}
