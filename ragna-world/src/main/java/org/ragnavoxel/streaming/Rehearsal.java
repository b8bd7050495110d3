package org.ragnavoxel.streaming;

import org.joml.Vector3d;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.sections.internal.NullRenderer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;
import org.ragnavoxel.work.internal.Task.Need;
import org.ragnavoxel.work.internal.Workers;

/**
 * Streams a patch of flat ground on the calling thread, digs in it and flies over it. A game's
 * first update, edit and move then find their classes loaded and compiled.
 */
final class Rehearsal {
    private static final double GROUND_METRES = 8;
    private static final int DIGS = 6;
    private static final int FLIGHT_STEPS = 120;

    private record Flat(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(GROUND_METRES, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(GROUND_METRES, GROUND_METRES);
        }
    }

    private static final class ThisThread implements Workers {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public void add(Need need, Runnable job) {
            job.run();
        }

        @Override
        public void wake() {}
    }

    private Rehearsal() {}

    static void run() {
        var ground = new Flat(Palette.of(Material.of("ground", 0)));
        var config =
                StreamingConfig.builder()
                        .rings(3, 10, 20, 30)
                        .voxelHeightMetres(1)
                        .viewDistanceMetres(30)
                        .cellPixels(64)
                        .build();
        Renderer renderer = new NullRenderer();
        Camera camera = new Camera().setPosition(8, GROUND_METRES + 0.5, 8);
        var down = new Vector3d(0, -1, 0);
        try (var world = new World();
                var streamer =
                        new ChunkStreamer(
                                ground,
                                config,
                                ChunkStore.inMemory(),
                                new ThisThread(),
                                System::nanoTime)) {
            // The JVM keeps the code that it spins for the codecs' handles.
            ObjectComponents.register(ComponentRegistry.of(world));
            for (int dig = 0; dig < DIGS; dig++) {
                do {
                    streamer.update(world, renderer, camera);
                } while (!streamer.settled());
                double depth =
                        streamer.raycast(camera.position(), down, 16).orElseThrow().distance();
                var centre = new Vector3d(camera.position()).fma(depth, down);
                var _ =
                        streamer.stamp(
                                Primitive.sphere(centre, 1, Palette.AIR)
                                        .withPriority(Priority.CARVE));
            }
            for (int step = 0; step < FLIGHT_STEPS; step++) {
                camera.setPosition(8, GROUND_METRES + 3, 8 - 2.5 * step);
                streamer.update(world, renderer, camera);
            }
        }
    }
}
