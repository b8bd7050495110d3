package org.ragnavoxel.net.internal.destruction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.destruction.Yard.at;
import static org.ragnavoxel.net.internal.destruction.Yard.cellsOf;
import static org.ragnavoxel.net.internal.destruction.Yard.replicaOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.internal.entities.NetIds;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointBreak;
import org.ragnavoxel.physics.Joints;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

final class ObjectsAndJointsTest {
    private static final Material CLAY =
            Material.builder("clay").preset(MaterialPreset.BRICK).build();
    private static final ObjectModel BLOCK =
            ObjectModel.of(
                    new VolumeBuilder(Palette.of(CLAY), Region.cube(0, 0, 0, 0, 64))
                            .fill(1)
                            .build(),
                    at(0.5, 0, 0.5));

    @Test
    void anObjectLosesItsShardsGetsThemBackAndIsDestroyed() {
        try (var yard = new Yard()) {
            Entity block = breakableBlock(yard);
            Engine client = yard.rig.join();
            awaitSame(yard, client, block);
            Entity copy = replicaOf(client, block);
            RigidBody body = client.world().get(copy, RigidBody.class);
            List<BreakEvent> heard = new ArrayList<>();
            var _ = Destruction.of(client.resource(Physics.class)).onBreak(heard::add);
            yard.rest();
            long before = yard.bytesTo(client, Channel.ENTITIES);

            yard.terrain.checkpoint();
            Destruction.of(yard.physics)
                    .damage(Damage.sphere(at(8.5, 3, 8.5), 0.3, Damage.HAMMER).withSpeed(0));
            yard.rig.until(() -> !heard.isEmpty());
            assertEquals(Optional.of(copy), heard.getFirst().entity());
            assertEquals(CLAY, heard.getFirst().material());
            assertTrue(
                    yard.bytesTo(client, Channel.ENTITIES) - before
                            < cellsOf(yard.server, block).toBytes().length);
            awaitSame(yard, client, block);
            assertTrue(Yard.debrisOf(client).size() > 1);
            assertSame(body, client.world().get(copy, RigidBody.class));

            Engine late = yard.rig.join();
            awaitSame(yard, late, block);

            assertTrue(yard.terrain.undo());
            awaitSame(yard, client, block);
            awaitSame(yard, late, block);
            assertEquals(BLOCK.frame(0), cellsOf(client, copy));

            // This one's cut cannot fit, so it is repaired.
            late.world().remove(replicaOf(late, block), Breakable.class);
            Destruction.of(yard.physics).damage(Damage.sphere(at(7.5, 3, 8.5), 0.3, Damage.HAMMER));
            yard.rig.until(() -> !Yard.debrisOf(yard.server).isEmpty());
            awaitSame(yard, late, block);

            yard.terrain.checkpoint();
            yard.physics.blast(yard.world.get(block, RigidBody.class).centreOfMass(), 0.6);
            yard.rig.until(() -> !yard.world.alive(block) && !client.world().alive(copy));
            yard.awaitSame(client);
        }
    }

    @Test
    void aClientThatKeepsAskingForObjectsCostsTheOthersNothingAndIsDropped() {
        try (var yard = new Yard()) {
            Entity block = breakableBlock(yard);
            Engine beggar = yard.rig.join();
            Engine other = yard.rig.join();
            yard.rest();
            yard.rig.run(0.5);
            long before = yard.bytesTo(other, Channel.ENTITIES);
            for (int tick = 0; tick < 60 && NetRig.session(beggar).isConnected(); tick++) {
                NetRig.session(beggar)
                        .connection()
                        .send(
                                Lane.WORLD,
                                Channel.DESTRUCTION,
                                Wire.write(
                                        Wire.frame(Wire.Up.ENTITIES_LOST),
                                        Collections.nCopies(4000, block.bits()),
                                        (id, out) -> NetIds.write(out, id)));
                yard.rig.step();
            }
            assertEquals(before, yard.bytesTo(other, Channel.ENTITIES));
            assertEquals(List.of(yard.rig.peer(other)), yard.rig.serverSession().peers());
        }
    }

    @Test
    void aRopeIsMadeMovesToAPieceAndBreaks() {
        try (var yard = new Yard()) {
            yard.fill(8, 2, 8, 8.5, 4, 8.5, Yard.WOOD);
            Engine client = yard.rig.join();
            List<JointBreak> heard = new ArrayList<>();
            var _ = Joints.of(client.resource(Physics.class)).onBreak(heard::add);
            Entity block =
                    yard.world.create(
                            Transform.at(6, 2, 8),
                            VoxelObject.of(BLOCK),
                            RigidBody.of(Collider.of(BLOCK)),
                            new Breakable());
            Entity rope =
                    yard.world.create(
                            Joint.toTerrain(yard.world, block)
                                    .rope(at(6.5, 2.9, 8.2), at(8, 3.8, 8.2))
                                    .withRest(6));
            yard.rig.until(
                    () -> replicaOf(client, rope) != null && replicaOf(client, block) != null);
            Entity copy = replicaOf(client, rope);
            yard.rig.until(
                    () ->
                            client.world()
                                    .get(copy, Joint.class)
                                    .body()
                                    .entity()
                                    .equals(replicaOf(client, block)));
            assertTrue(client.world().get(copy, Joint.class).base().isInWorld());
            assertEquals(6, client.world().get(copy, Joint.class).rest());

            yard.fill(8, 2, 8, 8.5, 2.1, 8.5, Palette.AIR);
            yard.rig.until(() -> !client.world().get(copy, Joint.class).base().isInWorld());
            Entity post = yard.world.get(rope, Joint.class).base().entity();
            assertTrue(yard.world.has(post, Debris.class));
            assertNotNull(replicaOf(client, post));
            assertEquals(
                    replicaOf(client, post), client.world().get(copy, Joint.class).base().entity());
            assertEquals(
                    yard.world.get(rope, Joint.class).base().frame(),
                    client.world().get(copy, Joint.class).base().frame());

            yard.world.destroy(post);
            yard.rig.until(() -> !client.world().alive(copy) && !heard.isEmpty());
            assertEquals(1, heard.size());
            assertEquals(JointBreak.Why.ENTITY_GONE, heard.getFirst().why());
            assertEquals(copy, heard.getFirst().entity());
        }
    }

    @Test
    void aPieceThatTheGameKeepsStaysWhole() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Entity slab = PiecesTest.loosenSlab(yard);
            yard.awaitSame(client);
            yard.world.remove(slab, Debris.class);
            yard.world.add(slab, new Breakable());
            awaitSame(yard, client, slab);
            yard.world.set(slab, VoxelObject.of(BLOCK));
            yard.rig.until(() -> cellsOf(client, replicaOf(client, slab)).equals(BLOCK.frame(0)));
        }
    }

    @Test
    void aPieceThatIsPickedUpAndDroppedHasItsBodyAgain() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Entity slab = PiecesTest.loosenSlab(yard);
            yard.awaitSame(client);
            Collider collider = yard.world.get(slab, RigidBody.class).collider();
            yard.world.remove(slab, RigidBody.class);
            yard.rig.until(() -> !client.world().has(replicaOf(client, slab), RigidBody.class));
            yard.world.add(slab, RigidBody.of(collider));
            yard.rig.until(() -> client.world().has(replicaOf(client, slab), RigidBody.class));
            yard.physics.blast(at(3.2, 2.4, 3.2), 0.2);
            yard.rig.until(() -> !yard.world.alive(slab));
            yard.awaitSame(client);
        }
    }

    private static void awaitSame(Yard yard, Engine client, Entity object) {
        yard.awaitSame(client);
        yard.rig.until(
                () -> {
                    Entity copy = replicaOf(client, object);
                    return copy != null
                            && client.world().has(copy, VoxelObject.class)
                            && client.world().has(copy, RigidBody.class)
                            && cellsOf(client, copy).equals(cellsOf(yard.server, object))
                            && Math.abs(
                                            client.world().get(copy, RigidBody.class).massKg()
                                                    - yard.world
                                                            .get(object, RigidBody.class)
                                                            .massKg())
                                    < 1e-6;
                });
    }

    private static Entity breakableBlock(Yard yard) {
        return yard.world.create(
                Transform.at(8, 2, 8),
                VoxelObject.of(BLOCK),
                RigidBody.of(Collider.of(BLOCK)),
                new Breakable());
    }
}
