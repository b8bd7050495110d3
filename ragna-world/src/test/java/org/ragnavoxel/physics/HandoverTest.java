package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;

import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.objects.VoxelObjects;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.RecordingRenderer;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/** A block of wood is in the picture exactly once in every frame, as terrain or as an object. */
class HandoverTest {
    private final RecordingRenderer renderer = new RecordingRenderer();
    private final Camera camera = new Camera().setPosition(8, 4, 12);
    private final AtomicBoolean modelsReady = new AtomicBoolean();
    private Lab lab;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fromTheCutUntilItIsStampedBack(boolean streamed) {
        try (var made =
                streamed ? new Lab(new ChunkStreamer(new Plain(), Plain.SMALL)) : new Lab()) {
            lab = made;
            if (!streamed) {
                lab.scene.attach(renderer.backend, camera);
            }
            lab.world.setResource(
                    VoxelObjects.class,
                    (VoxelObjects)
                            Proxy.newProxyInstance(
                                    getClass().getClassLoader(),
                                    new Class<?>[] {VoxelObjects.class},
                                    (_, _, _) -> modelsReady.get()));
            Primitive post = Primitive.box(at(8, 2.5, 8), at(0.5, 1, 0.5), Lab.ROCK);
            stamp(PrimitiveSet.of(post, Primitive.box(at(8, 3.5, 8), at(1, 1, 1), WOOD)));
            while (!draw() || !isWoodInTerrain()) {
                Thread.onSpinWait();
            }

            stamp(PrimitiveSet.of(post.withPriority(Priority.CARVE)));
            playUntil(() -> lab.physics.stats().piecesBroken() == 1 && draw());
            assertEquals(0, lab.debris().size());
            modelsReady.set(true);
            playUntil(() -> lab.debris().size() == 1);

            lab.physics.configure(lab.physics.config().withMaxDebris(0));
            playUntil(() -> lab.physics.stats().piecesStamped() == 1);
            assertTrue(isWoodInTerrain());
        }
    }

    private void playUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            lab.physics.step(Lab.STEP);
            draw();
            lab.physics.update();
            assertEquals(1, lab.debris().size() + (isWoodInTerrain() ? 1 : 0));
            if (lab.streamer != null) {
                lab.streamer.awaitWork();
            } else {
                // Spinning past a slow worker would use up the physics' patience with the models.
                lab.scene.syncAll();
            }
            Thread.onSpinWait();
        }
    }

    /** Returns whether the terrain has nothing left to mesh. */
    private boolean draw() {
        if (lab.streamer == null) {
            return lab.scene.sync() == 0;
        }
        lab.streamer.update(lab.world, renderer.backend, camera);
        return lab.streamer.settled();
    }

    private void stamp(PrimitiveSet shapes) {
        if (lab.streamer == null) {
            lab.scene.stamp(shapes);
        } else {
            var _ = lab.streamer.stamp(shapes);
        }
    }

    private boolean isWoodInTerrain() {
        return renderer.shown().stream()
                .anyMatch(
                        entry ->
                                Arrays.stream(entry.mesh().quads())
                                        .anyMatch(quad -> Quad.id(quad) == WOOD));
    }
}
