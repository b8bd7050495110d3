package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Region;

/** A client plays only once it has generated the ground that it stands on. */
class OwnGroundTest {
    private static final int FAR = 50_000;

    private static void spawnAt(NetRig rig, double height) {
        rig.server()
                .resource(Avatars.class)
                .spawnWith(_ -> rig.server().world().create(Transform.at(FAR, height, 8)));
    }

    /** Returns a plain whose workers wait for a signal before they generate the far spawn point. */
    private static TerrainSource heldUntil(CompletableFuture<?> signal) {
        var plain = new Plain(0);
        Thread engine = Thread.currentThread();
        return (TerrainSource)
                Proxy.newProxyInstance(
                        OwnGroundTest.class.getClassLoader(),
                        new Class<?>[] {TerrainSource.class},
                        (_, method, arguments) -> {
                            if (!Thread.currentThread().equals(engine)
                                    && arguments != null
                                    && arguments[0] instanceof Region region
                                    && region.minX() * region.cellMetres() > FAR / 2.0) {
                                signal.join();
                            }
                            return method.invoke(plain, arguments);
                        });
    }

    @Test
    void theGroundIsThereWhenPlayBegins() {
        var signal =
                new CompletableFuture<Boolean>().completeOnTimeout(false, 30, TimeUnit.SECONDS);
        try (NetRig rig =
                Terrains.bare()
                        .settling(false)
                        .onServer(
                                engine ->
                                        engine.terrain()
                                                .set(
                                                        new ChunkStreamer(
                                                                heldUntil(
                                                                        CompletableFuture
                                                                                .completedFuture(
                                                                                        true)),
                                                                Plain.config())))
                        .onClient(
                                engine ->
                                        engine.terrain()
                                                .set(
                                                        new ChunkStreamer(
                                                                heldUntil(signal), Plain.config())))
                        .start()) {
            spawnAt(rig, 4);
            Engine client = rig.connect();
            try {
                rig.until(() -> NetRig.session(client).progress() >= 0.9);
                rig.run(1);
                assertEquals(ConnectionState.LOADING, NetRig.session(client).state());
            } finally {
                signal.complete(true);
            }
            rig.awaitPlaying(client);
            assertEquals(
                    new VoxelSample(Plain.ROCK, VoxelSample.Accuracy.EXACT),
                    client.resource(ChunkStreamer.class).sample(FAR * 64, 255, 8 * 64));
        }
    }

    @Test
    void aPlayerHighInTheSkyWaitsForNoGround() {
        try (NetRig rig = Terrains.rig().start()) {
            spawnAt(rig, 3000);
            assertEquals(1, NetRig.session(rig.join()).progress());
        }
    }
}
