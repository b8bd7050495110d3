package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.terrain.Terrains.assertAlike;
import static org.ragnavoxel.net.internal.terrain.Terrains.at;
import static org.ragnavoxel.net.internal.terrain.Terrains.ball;
import static org.ragnavoxel.net.internal.terrain.Terrains.refusals;
import static org.ragnavoxel.net.internal.terrain.Terrains.settle;
import static org.ragnavoxel.net.internal.terrain.Terrains.shared;
import static org.ragnavoxel.net.internal.terrain.Terrains.world;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.EditHook;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** What one side may make the other spend. */
class TerrainLimitsTest {
    /** Returns the bytes of a patch that fills a row of blocks with air. */
    private static byte[] patch(int level, int blocks) {
        ByteWriter out =
                new ByteWriter().unsigned(4).unsigned(level).unsigned(1).text("").unsigned(blocks);
        for (int i = 0; i < blocks; i++) {
            out.signed(1).signed(0).signed(0).bytes(new byte[] {1});
        }
        return Packing.pack(out);
    }

    @Test
    void aFarUndoIsReadByWorkersAndKeepsItsPlaceAmongTheEdits() {
        ChunkStore memory = ChunkStore.inMemory();
        Thread tick = Thread.currentThread();
        var readsInTick = new AtomicInteger();
        var store =
                (ChunkStore)
                        Proxy.newProxyInstance(
                                getClass().getClassLoader(),
                                new Class<?>[] {ChunkStore.class},
                                (_, method, arguments) -> {
                                    if (method.getName().equals("read")
                                            && Thread.currentThread().equals(tick)) {
                                        readsInTick.incrementAndGet();
                                    }
                                    return method.invoke(memory, arguments);
                                });
        try (NetRig rig =
                Terrains.bare()
                        .onServer(
                                engine ->
                                        Terrains.stream(
                                                engine,
                                                new ChunkStreamer(
                                                        new Plain(0), Plain.config(), store)))
                        .onClient(engine -> Terrains.stream(engine, new Plain(0).stream()))
                        .start()) {
            Engine client = rig.join();
            List<EditRefusal> refusals = refusals(client);
            VoxelWorld server = world(rig.server());
            VoxelWorld world = world(client);
            var far = new ChunkCoord(20, 0, 0);
            rig.peer(client).setPosition(new Vector3d(328, 5, 8));
            world.checkpoint();
            world.stamp(ball(328, 6, 8, 0.3, Plain.GOLD));
            settle(rig);
            rig.peer(client).setPosition(Terrains.HOME);
            rig.until(() -> server.snapshot(far).isEmpty());

            readsInTick.set(0);
            world.undo();
            world.checkpoint();
            world.stamp(ball(8, 6, 8, 0.3, Plain.BRICK));
            settle(rig);
            assertEquals(0, readsInTick.get());
            assertEquals(Plain.BRICK, at(rig.server(), 8, 6, 8));
            rig.peer(client).setPosition(new Vector3d(328, 5, 8));
            assertAlike(rig);
            assertEquals(
                    0, world.snapshot(far).orElseThrow().voxels().get(328 * 64, 6 * 64, 8 * 64));
            assertEquals(List.of(), refusals);
        }
    }

    @Test
    void aBurstIsSpreadOverTicksAndSpecklesCountForMore() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            List<EditRefusal> refusals = refusals(client);
            VoxelWorld server = world(rig.server());
            for (int x = 0; x < 200; x++) {
                world(client)
                        .fillBox(new Vector3i(x, 300, 0), new Vector3i(x + 1, 301, 1), Plain.GOLD);
            }
            for (int tick = 0; tick < 20; tick++) {
                long before = server.version();
                rig.step();
                assertTrue(server.version() - before <= 40);
            }
            assertEquals(Plain.GOLD, server.voxelAt(199, 300, 0));

            Primitive box =
                    Primitive.box(new Vector3d(8, 8, 8), new Vector3d(2.6), Plain.BRICK)
                            .thinned(0.5, 1);
            world(client).stamp(box);
            world(client).stamp(box.withGrain(Grain.BRICK));
            assertAlike(rig);
            assertEquals(List.of(EditRefusal.TOO_LARGE), refusals);
        }
    }

    @Test
    void aPatchOfTooManyBlocksIsRefusedBeforeItIsRead() {
        assertTrue(Operations.read(patch(0, 16_384), Plain.PALETTE) instanceof Edit.Patch);
        assertTrue(Operations.read(patch(6, 256), Plain.PALETTE) instanceof Edit.Patch);
        assertThrows(
                IllegalArgumentException.class,
                () -> Operations.read(patch(0, 16_385), Plain.PALETTE));
        assertThrows(
                IllegalArgumentException.class,
                () -> Operations.read(patch(6, 257), Plain.PALETTE));

        // The bytes of an edit, which a server may send, are bounded by the heap alone.
        ByteReader edit = Packing.unpack(patch(6, 150_000), Operations.MAX_PATCH_BYTES);
        var _ = edit.unsigned();
        assertThrows(
                IllegalArgumentException.class,
                () -> VoxelPatch.read(edit, Plain.PALETTE, Integer.MAX_VALUE));
    }

    @Test
    void aHookThatThrowsEndsOneConnectionAndShowsNothing() {
        try (NetRig rig = Terrains.rig().start()) {
            shared(rig)
                    .setHook(
                            new EditHook() {
                                @Override
                                public Optional<EditRefusal> judge(
                                        NetPlayer player,
                                        Edit edit,
                                        Optional<EditRefusal> verdict) {
                                    throw new IllegalArgumentException("secret");
                                }

                                @Override
                                public Optional<EditRefusal> judgeUndo(
                                        NetPlayer player,
                                        boolean undo,
                                        Optional<EditRefusal> verdict) {
                                    throw new IllegalArgumentException("secret");
                                }
                            });
            Engine editing = rig.join();
            world(editing).stamp(ball(8, 4, 8, 0.1, 0));
            Disconnect first = rig.awaitDisconnect(editing);
            Engine undoing = rig.join();
            assertFalse(world(undoing).undo());
            assertEquals(
                    new Disconnect(
                            Disconnect.Reason.FAILED, "The game has failed to handle an edit"),
                    first);
            assertEquals(first, rig.awaitDisconnect(undoing));
        }
    }

    @Test
    void aClientKeepsNoEndlessListOfChunks() {
        try (NetRig rig = Terrains.rig().start()) {
            ReplicaChunks chunks =
                    NetRig.session(rig.join()).replicator(TerrainClient.class).chunks();
            ReplicaChunks.Entry entry = chunks.fullEntry(new ChunkCoord(0, 0, 0));
            for (int x = 1; x < ReplicaChunks.MAX_ENTRIES; x++) {
                chunks.entries.put(new ChunkCoord(x, 0, 0), entry);
            }
            assertThrows(
                    IllegalArgumentException.class,
                    () -> chunks.fullEntry(new ChunkCoord(0, 0, 1)));
            assertEquals(entry, chunks.fullEntry(new ChunkCoord(0, 0, 0)));
        }
    }
}
