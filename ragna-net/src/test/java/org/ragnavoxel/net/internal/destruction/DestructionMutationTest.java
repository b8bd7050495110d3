package org.ragnavoxel.net.internal.destruction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.destruction.Yard.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.ServerDamage;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.terrain.TerrainClient;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

@SuppressWarnings("EnumOrdinal")
final class DestructionMutationTest {
    private record Heard(ByteString bytes, VoxelVolume chunk) {}

    @Test
    void changedFramesOfEveryKindAreRefusedOrHarmless() {
        try (var yard = new Yard()) {
            Engine client = yard.rig.join();
            Engine other = yard.rig.join();
            List<byte[]> up = new ArrayList<>();
            List<byte[]> down = new ArrayList<>();
            yard.rig
                    .network()
                    .setTap(
                            (toServer, lane, bytes) -> {
                                if (lane != Lane.DATAGRAM) {
                                    (toServer ? up : down).addAll(framesOf(bytes));
                                }
                                return bytes;
                            });
            playEveryKind(yard, client);
            yard.rig.network().setTap((_, _, bytes) -> bytes);
            assertEquals(Wire.Up.values().length, kindsOf(up).size());
            assertEquals(Wire.Down.values().length, kindsOf(down).size());

            yard.server.resource(ServerDamage.class).setHook(_ -> Optional.empty());
            var server = yard.rig.serverSession().replicator(DestructionServer.class);
            var peer = yard.rig.peer(client);
            assertTrue(Mutations.check(up, 1000, in -> server.receive(peer, Lane.WORLD, in)) > 100);
            yard.awaitSame(client);

            var session = NetRig.session(client);
            var decoder = session.replicator(DestructionClient.class);
            assertTrue(Mutations.check(down, 1000, in -> decoder.receive(Lane.WORLD, 1, in)) > 100);
            yard.rig.run(1);
            session.lastDisconnect()
                    .ifPresent(
                            why ->
                                    assertEquals(
                                            Disconnect.Reason.MALFORMED,
                                            why.reason(),
                                            why.message()));
            yard.awaitSame(other);
        }
    }

    /** These come inside the terrain's frames. */
    @Test
    void changedCutsMergesAndUndosAreRefusedOrHarmless() {
        try (var yard = new Yard()) {
            yard.fill(3, 2, 3, 3.25, 2.5, 3.25, Yard.WOOD);
            Engine client = yard.rig.join();
            yard.awaitSame(client);
            var session = NetRig.session(client);
            var pieces =
                    new ClientPieces(
                            session,
                            session.replicator(ClientEntities.class),
                            new ShapeFetcher(JobSystem.global()));
            var replay = new ExchangeReplay(session, pieces, JobSystem.global());
            replay.start();
            List<Heard> heard = new ArrayList<>();
            session.replicator(TerrainClient.class)
                    .decodeWith(
                            DestructionServer.RECIPE_KIND,
                            (bytes, before) -> {
                                heard.add(
                                        new Heard(
                                                ByteString.of(bytes),
                                                before.apply(new ChunkCoord(0, 0, 0))));
                                return replay.decode(bytes, before);
                            });
            yard.terrain.checkpoint();
            yard.fill(3, 2, 3, 3.25, 2.0625, 3.25, 0);
            yard.rest();
            yard.physics.flushDebris();
            yard.awaitSame(client);
            assertTrue(yard.terrain.undo());
            yard.awaitSame(client);
            assertEquals(4, heard.size(), "A cut, a merge, and the undo of each");

            for (Heard each : heard) {
                Function<ChunkCoord, VoxelVolume> before =
                        coord ->
                                new VolumeBuilder(Yard.PALETTE, Region.ofChunk(coord, 0))
                                        .paste(each.chunk)
                                        .build();
                assertTrue(
                        Mutations.check(
                                        List.of(each.bytes.toArray()),
                                        150,
                                        in ->
                                                replay.decode(in.rest(), before)
                                                        .applied(yard.terrain.version()))
                                > 50);
            }
        }
    }

    private static void playEveryKind(Yard yard, Engine client) {
        Entity slab = PiecesTest.loosenSlab(yard);
        yard.world.create(
                Joint.toPoint(yard.world, slab).rope(at(3.1, 2.5, 3.1), at(3, 4, 3)).withRest(5));
        yard.awaitSame(client);
        client.world().remove(Yard.replicaOf(client, slab), Debris.class);
        Physics physics = client.resource(Physics.class);
        Destruction.of(physics).damage(Damage.sphere(at(800, 2, 8), 1, Damage.HAMMER));
        yard.terrain.checkpoint(yard.rig.peer(client).author());
        physics.blast(at(3.1, 2.4, 3.1), 0.35);
        yard.rig.until(() -> !yard.world.alive(slab));
        yard.awaitSame(client);
        assertTrue(yard.terrain.undo(yard.rig.peer(client).author()));
        yard.awaitSame(client);
    }

    private static List<byte[]> framesOf(byte[] packet) {
        var in = new ByteReader(packet);
        var _ = in.unsigned();
        List<byte[]> frames = new ArrayList<>();
        while (in.remaining() > 0) {
            int header = in.upTo(Integer.MAX_VALUE);
            byte[] frame = in.slice(header >>> 4).rest();
            if ((header & 15) == Channel.DESTRUCTION.ordinal()) {
                frames.add(frame);
            }
        }
        return frames;
    }

    private static Set<Byte> kindsOf(List<byte[]> frames) {
        return frames.stream().map(frame -> frame[0]).collect(Collectors.toSet());
    }
}
