package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.terrain.Terrains.ball;
import static org.ragnavoxel.net.internal.terrain.Terrains.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.world.VoxelWorld;

/** Damages the terrain's frames on their way. Their receiver may hang up, and nothing else. */
class TerrainMutationTest {
    private static final int ROUNDS = 30 * Integer.getInteger("ragna.mutations", 1);

    /** Changes each of a packet's terrain frames by chance, and keeps the framing. */
    private static byte[] mutated(byte[] packet, SplittableRandom random) {
        var in = new ByteReader(packet);
        ByteWriter out = new ByteWriter().unsigned(in.unsigned());
        while (in.remaining() > 0) {
            long header = in.unsigned();
            byte[] frame = in.slice((int) (header >>> 4)).rest();
            if (List.of(Channel.values()).get((int) header & 15) == Channel.TERRAIN
                    && random.nextInt(8) == 0) {
                frame = Mutations.mutate(frame, random);
            }
            out.unsigned((long) frame.length << 4 | (header & 15)).raw(frame);
        }
        return out.toArray();
    }

    @Test
    void damagedFramesHarmNoEngineAndNoOtherPlayer() {
        try (NetRig rig = Terrains.rig().start()) {
            VoxelWorld server = world(rig.server());
            server.stamp(ball(8, 4, 8, 0.3, 0));
            server.stamp(ball(40, 4, 8, 0.3, 0));
            server.stamp(ball(400, 4, 8, 0.3, 0));
            Engine client = rig.newClient();
            NetClient net = NetRig.session(client);
            Map<Boolean, Integer> dropped = new HashMap<>();
            for (int round = 0; round < 2 * ROUNDS; round++) {
                var random = new SplittableRandom(round);
                boolean up = round % 2 == 0;
                rig.network()
                        .setTap(
                                (toServer, lane, bytes) ->
                                        toServer == up && lane != Lane.DATAGRAM && net.isConnected()
                                                ? mutated(bytes, random)
                                                : bytes);
                net.connect(rig.player("Player " + round).reconnectSeconds(0).build());
                for (int tick = 0;
                        tick < 45 && net.state() != ConnectionState.DISCONNECTED;
                        tick++) {
                    if (tick % 6 == 0) {
                        play(
                                random.nextBoolean() || !world(client).isReplica()
                                        ? server
                                        : world(client),
                                random);
                    }
                    rig.step();
                }
                dropped.merge(
                        up, net.state() == ConnectionState.DISCONNECTED ? 1 : 0, Integer::sum);
                net.disconnect();
                rig.network().setTap((_, _, bytes) -> bytes);
                rig.until(() -> rig.serverSession().peers().isEmpty());
            }
            assertTrue(dropped.get(true) > 5 && dropped.get(false) > 5, dropped::toString);

            // Whatever the damage has left in the client is put right when it joins again.
            net.connect(rig.player("Last").build());
            rig.awaitPlaying(client);
            Terrains.settle(rig);
            assertEquals(List.of(), Terrains.mismatches(rig, client));
        }
    }

    @Test
    void aDamagedDescriptionIsRefusedOrCompared() {
        try (VoxelWorld endless = new Plain(0).stream();
                var scene = new VoxelScene(Plain.PALETTE, 1, 2, 3)) {
            List<byte[]> valid = new ArrayList<>();
            for (VoxelWorld world : List.of(endless, scene)) {
                var out = new ByteWriter();
                TerrainDescription.of(world).write(out);
                valid.add(out.toArray());
            }
            assertTrue(
                    Mutations.check(
                                    valid,
                                    1000,
                                    in -> TerrainDescription.read(in).differenceOf(scene))
                            > 100);
        }
    }

    private static void play(VoxelWorld world, SplittableRandom random) {
        world.checkpoint();
        world.stamp(ball(random.nextBoolean() ? 8 : 40, 4, 8, 0.2, random.nextInt(4)));
        world.setVoxel(500, 300, random.nextInt(500), 1);
        if (random.nextBoolean()) {
            var _ = world.undo();
        }
    }
}
