package org.ragnavoxel.bench.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.bench.harness.Report;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * Times quick-saves of a running game whose 10,000 entities have all moved, with 1,000 loose
 * pieces.
 */
final class QuickSaveBenchmark {
    private static final int ENTITIES = 10_000;
    private static final int PIECES_A_ROW = 40;
    private static final int PIECES = 25 * PIECES_A_ROW;
    private static final int PIECE_VOXELS = 16;
    private static final double TARGET_MS = 4;
    private static final Palette PALETTE =
            Palette.of(Material.of("ground", 0x556B2F), Material.of("stone", 0x808080));

    private record Health(int points, float regeneration) {}

    private record Mind(String goal, Entity target) {}

    private record Pack(List<String> items) {}

    private record Flat(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(0, 1);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-1, 1);
        }
    }

    private QuickSaveBenchmark() {}

    static void measure(Report report, Path folder, int rounds) {
        var settings =
                EngineSettings.builder().plugins(all -> all.with(new PhysicsPlugin())).build();
        try (Engine engine = new Engine(settings)) {
            engine.start();
            var config =
                    StreamingConfig.builder().rings(16, 160, 160, 160).saveSeconds(3600).build();
            ChunkStreamer streamer =
                    engine.terrain()
                            .open(
                                    WorldStore.open(folder),
                                    store -> new ChunkStreamer(new Flat(PALETTE), config, store));
            streamer.addFocus(new Vector3d());
            populate(engine.world());
            breakPiecesLoose(engine, streamer);

            World world = engine.world();
            QuickSaves saves = engine.resource(QuickSaves.class);
            double[] mainMs = new double[rounds];
            double[] totalMs = new double[rounds];
            for (int round = 0; round < rounds; round++) {
                world.query(Transform.class)
                        .with(Health.class)
                        .update(t -> t.withPosition(t.x() + 0.1, t.y(), t.z()));
                engine.frame(1.0 / 60);
                long start = System.nanoTime();
                CompletableFuture<SaveSlot> slot = saves.save("quick");
                streamer.update(world);
                mainMs[round] = (System.nanoTime() - start) / 1e6;
                slot.join();
                totalMs[round] = (System.nanoTime() - start) / 1e6;
            }
            long start = System.nanoTime();
            ChunkStreamer loaded = (ChunkStreamer) saves.load("quick");
            loaded.addFocus(new Vector3d());
            engine.awaitSettled();
            double loadMs = (System.nanoTime() - start) / 1e6;
            Suite.requireSame("the entities loaded", ENTITIES, world.query(Health.class).count());
            Suite.requireSame("the pieces loaded", PIECES, world.query(Debris.class).count());
            report.note(
                    String.format(
                            Locale.ROOT,
                            "A quick-save of %,d entities and %,d pieces takes the main thread %.2f ms (median; first %.2f, most %.2f; target %.0f, %s), and is durable after %.0f ms. Loading it and settling take %.0f ms.",
                            ENTITIES,
                            PIECES,
                            median(mainMs),
                            mainMs[0],
                            Arrays.stream(mainMs).max().orElseThrow(),
                            TARGET_MS,
                            median(mainMs) < TARGET_MS ? "met" : "missed",
                            median(totalMs),
                            loadMs));
        }
    }

    /** Every entity has a model and a reference, and one in five a list, which must be copied. */
    private static void populate(World world) {
        ComponentRegistry registry = ComponentRegistry.of(world);
        registry.register("health", Health.class);
        registry.register("mind", Mind.class);
        registry.register("pack", Pack.class);
        var box = PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(0.5), 2));
        VoxelObject look =
                VoxelObject.of(registry.assets().put("creature", ObjectModel.of(PALETTE, box)));
        var random = new SplittableRandom(1);
        Entity last = Entity.NONE;
        for (int i = 0; i < ENTITIES; i++) {
            Transform place =
                    Transform.at(random.nextDouble(-80, 80), 1, random.nextDouble(-80, 80));
            last = world.create(place, look, new Health(100, 0.5f), new Mind("wander", last));
            if (i % 5 == 0) {
                world.add(last, new Pack(new ArrayList<>(List.of("rope", "torch", "bread"))));
            }
        }
    }

    /** Cuts the feet off posts, no two of which are alike. */
    private static void breakPiecesLoose(Engine engine, ChunkStreamer streamer) {
        Physics physics = engine.resource(Physics.class);
        physics.configure(physics.config().withMaxDebris(2 * PIECES));
        int pitch = 2 * PIECE_VOXELS;
        for (int i = 0; i < PIECES; i++) {
            var foot = new Vector3i(i % PIECES_A_ROW * pitch, 0, i / PIECES_A_ROW * pitch);
            streamer.fillBox(
                            foot,
                            new Vector3i(foot).add(PIECE_VOXELS, 4 + PIECE_VOXELS, PIECE_VOXELS),
                            2)
                    .join();
            var notch = new Vector3i(foot).add(1 + i % 10, 6 + i / 10 % 10, 1 + i / 100);
            streamer.fillBox(notch, new Vector3i(notch).add(2, 2, 2), 1).join();
        }
        engine.awaitSettled();
        streamer.fillBox(
                        new Vector3i(),
                        new Vector3i(PIECES_A_ROW * pitch, 4, PIECES / PIECES_A_ROW * pitch),
                        Palette.AIR)
                .join();
        engine.awaitSettled();
        Suite.requireSame("the loose pieces", PIECES, engine.world().query(Debris.class).count());
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
