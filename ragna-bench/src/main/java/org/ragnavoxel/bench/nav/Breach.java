package org.ragnavoxel.bench.nav;

import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.nav.NavStatus;
import org.ragnavoxel.nav.Navigation;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A guard in a walled yard in the streamed reference world, whose wall is blasted in real time. */
final class Breach implements AutoCloseable {
    private static final double STEP_SECONDS = 1 / 60.0;

    private final ReferenceWorld land = new ReferenceWorld(1);
    private final Engine engine =
            new Engine(
                    EngineSettings.builder()
                            .plugins(
                                    all ->
                                            all.with(new PhysicsPlugin())
                                                    .with(new NavigationPlugin()))
                            .build());
    private final Vector3d middle =
            new Vector3d(
                    Woods.CENTRE_X,
                    land.heightAt(Woods.CENTRE_X, Woods.CENTRE_Z) + 1,
                    Woods.CENTRE_Z);
    private final ChunkStreamer streamer;
    private long firstEdit;

    Breach() {
        engine.start();
        streamer =
                engine.terrain()
                        .set(
                                new ChunkStreamer(
                                        land,
                                        StreamingConfig.builder().rings(16, 32, 64, 128).build()));
        streamer.addFocus(middle);
        streamer.subscribe(_ -> firstEdit = firstEdit == 0 ? System.nanoTime() : firstEdit);
        int rock = land.palette().idOf("rock");
        box(-3, 14, 6, rock);
        box(3, 14, 6, Palette.AIR);
        box(2, 7, 4, rock);
        box(2, 6, 4, Palette.AIR);
        engine.resource(Physics.class);
        engine.awaitSettled();
    }

    private void box(double lift, double edge, double height, int id) {
        streamer.stamp(
                        Primitive.box(
                                middle.add(0, lift, 0, new Vector3d()),
                                new Vector3d(edge, height, edge),
                                id))
                .join();
    }

    /** Returns the milliseconds from the first edit of a blast until the guard has a way out. */
    double millis(int side) {
        Vector3d out = new Vector3d(1, 0, 0).rotateY(side * Math.PI / 2);
        NavAgent order =
                NavAgent.of(NavProfile.person()).withGoal(middle.fma(6, out, new Vector3d()));
        Entity guard =
                engine.world()
                        .create(
                                Transform.at(middle),
                                CharacterController.person(),
                                order.withSpeed(0));
        engine.awaitSettled();
        Navigation navigation = Navigation.of(engine.world());
        Suite.requireSame("a closed yard", NavStatus.UNREACHABLE, navigation.statusOf(guard));
        streamer.checkpoint();
        firstEdit = 0;
        long start = System.nanoTime();
        engine.resource(Physics.class)
                .blast(middle.fma(3.25, out, new Vector3d()).add(0, 1.2, 0), 1.5);
        for (int step = 0; navigation.statusOf(guard) != NavStatus.MOVING; step++) {
            Suite.requireSame("a breach", true, step < 6000);
            LockSupport.parkNanos(start + (long) (step * STEP_SECONDS * 1e9) - System.nanoTime());
            engine.step(STEP_SECONDS);
        }
        double millis = (System.nanoTime() - firstEdit) / 1e6;
        engine.world().destroy(guard);
        engine.awaitSettled();
        streamer.undo();
        return millis;
    }

    @Override
    public void close() {
        engine.close();
    }
}
