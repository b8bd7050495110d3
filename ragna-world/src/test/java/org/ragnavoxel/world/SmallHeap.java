package org.ragnavoxel.world;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.primitives.Primitive;

/** Programs that ask a world for more than their JVM has. Each prints how it ended. */
public final class SmallHeap {
    private SmallHeap() {}

    /** Every voxel at random, so that one chunk takes 150 MB. */
    private record Noise(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            Region all = out.region();
            var random = new SplittableRandom(all.hashCode());
            long[] mask = new long[8];
            out.grid()
                    .bricks()
                    .touched(3)
                    .forEach(
                            (x, y, z) -> {
                                out.grid()
                                        .bricks()
                                        .inBlock(x, y, z)
                                        .forEach(
                                                (i, j, k) -> {
                                                    Arrays.setAll(mask, _ -> random.nextLong());
                                                    out.grid().paintBrick(i, j, k, mask, 1);
                                                });
                                out.grid().pack(x, y, z);
                            });
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(1, 15);
        }
    }

    /** Stands for a disk, in a program that reads nothing back. */
    private static final class Sink implements ChunkStore {
        @Override
        public void bind(WorldMeta world) {}

        @Override
        public Optional<WorldMeta> readMeta() {
            return Optional.empty();
        }

        @Override
        public Set<ChunkCoord> chunks() {
            return Set.of();
        }

        @Override
        public VoxelVolume read(ChunkCoord coord, int level) {
            return new VolumeBuilder(Flat.PALETTE, Region.ofChunk(coord, level)).build();
        }

        @Override
        public Optional<byte[]> readData(String name) {
            return Optional.empty();
        }

        @Override
        public void write(SaveBatch batch) {}
    }

    public static void main(String[] args) {
        try (var ecs = new World()) {
            switch (args[0]) {
                case "edits" -> edits(ecs);
                case "noise" -> noise(ecs);
                case "foci" -> foci(ecs);
                case "backlog" -> backlog(ecs);
                case "undo" -> undo();
                case "voxels" -> voxels();
                case "copy" -> copy();
                default -> teleports(ecs);
            }
        }
    }

    private static void expectRefusal(String words, Runnable work) {
        try {
            work.run();
            System.out.println("made");
        } catch (IllegalStateException refusal) {
            System.out.println(refusal.getMessage().contains(words) ? "refused" : refusal);
        }
    }

    private static void edits(World ecs) {
        try (var streamer = new ChunkStreamer(new Flat(0), Flat.small().build());
                var scene = new VoxelScene(Flat.PALETTE, 512, 64, 512)) {
            streamer.addFocus(new Vector3d(8, 8, 8));
            streamer.awaitSettled(ecs);
            for (VoxelWorld world : List.of(streamer, scene)) {
                expectRefusal(
                        "heap", () -> world.stamp(Primitive.sphere(new Vector3d(200), 120, 2)));
                expectRefusal(
                        "heap",
                        () ->
                                world.stamp(
                                        Primitive.sphere(new Vector3d(20), 15, 2).thinned(0.5, 1)));
                expectRefusal(
                        "heap",
                        () ->
                                world.edit(
                                        new Vector3i(),
                                        new Vector3i(1024),
                                        (x, y, z, _) -> (x * 31 + y * 7 + z * 3) % 5 & 3));
                System.out.println(world.version());
            }
            expectRefusal("heap", () -> scene.fillBox(new Vector3i(), scene.sizeVoxels(), 1));
            expectRefusal("heap", () -> scene.fillBox(new Vector3i(), scene.sizeVoxels(), 0));
        }
    }

    /** The updates come seldom, as on a busy machine, and the workers run on meanwhile. */
    private static void noise(World ecs) {
        for (double playRadius : new double[] {0, 16}) {
            try (var streamer =
                    new ChunkStreamer(
                            new Noise(Flat.PALETTE),
                            StreamingConfig.builder().playRadiusMetres(playRadius).build())) {
                Focus focus = streamer.addFocus(new Vector3d(8, playRadius > 0 ? 8 : 30, 8));
                expectRefusal(
                        "playRadiusMetres",
                        () -> {
                            for (int slow = 0; slow < 4; slow++) {
                                streamer.update(ecs);
                                LockSupport.parkNanos(300_000_000);
                            }
                            streamer.awaitSettled(ecs);
                            if (playRadius > 0) {
                                readRing(streamer);
                                streamer.update(ecs);
                            }
                        });
                focus.close();
                streamer.awaitSettled(ecs);
                System.out.println(streamer.stats().residentChunks());
            }
        }
    }

    /** Reads a voxel of each tile in nine chunks, with no update in between. */
    private static void readRing(ChunkStreamer streamer) {
        for (int z = -1024; z < 2048; z += 128) {
            for (int x = -1024; x < 2048; x += 128) {
                var _ = streamer.voxelAt(x, 512, z);
            }
        }
    }

    private static void foci(World ecs) {
        try (var streamer = new ChunkStreamer(new Flat(6), StreamingConfig.defaults())) {
            for (int i = 0; i < 100; i++) {
                streamer.addFocus(new Vector3d(5000 * i, 2, 0));
            }
            streamer.awaitSettled(ecs);
            System.out.println(
                    streamer.stats().ringScale() < 0.5
                            && streamer.canEdit(
                                    new Vector3i(-900, -400, -64), new Vector3i(900, 400, 64)));
            expectRefusal(
                    "focus",
                    () ->
                            IntStream.range(0, 100_000)
                                    .forEach(i -> streamer.addFocus(new Vector3d(0, 2, 300 * i))));
        }
    }

    /** Far more chunks are edited than the heap holds, with no update to let them go. */
    private static void backlog(World ecs) {
        try (var streamer = new ChunkStreamer(new Flat(0), Flat.small().build(), new Sink())) {
            List<CompletableFuture<Integer>> sizes = new ArrayList<>();
            for (int i = 0; i < 240; i++) {
                var ball = Primitive.sphere(new Vector3d(8 + 16 * i, 8, 8), 3, 2);
                sizes.add(streamer.stamp(ball).thenApply(List::size));
                if (i == 119) {
                    streamer.flushEdits();
                }
            }
            streamer.awaitSettled(ecs);
            System.out.println(sizes.stream().mapToInt(CompletableFuture::join).sum());
        }
    }

    /** An undo has to make such a backlog first. */
    private static void undo() {
        try (var streamer = new ChunkStreamer(new Flat(0), Flat.small().build(), new Sink())) {
            List<CompletableFuture<Integer>> sizes = new ArrayList<>();
            for (int i = 0; i < 120; i++) {
                var ball = Primitive.sphere(new Vector3d(8 + 16 * i, 8, 8), 3, 2);
                sizes.add(streamer.stamp(ball).thenApply(List::size));
            }
            streamer.checkpoint();
            streamer.setVoxel(0, 0, 5000, 1);
            System.out.println(streamer.undo());
            System.out.println(sizes.stream().mapToInt(CompletableFuture::join).sum());
        }
    }

    /** Nearly each voxel starts a block of its own. */
    private static void voxels() {
        try (var scene = new VoxelScene(Flat.PALETTE, 4, 2, 4)) {
            var random = new SplittableRandom(1);
            expectRefusal(
                    "heap",
                    () -> {
                        for (int i = 0; i < 1_000_000; i++) {
                            scene.setVoxel(
                                    random.nextInt(4096),
                                    random.nextInt(2048),
                                    random.nextInt(4096),
                                    1);
                        }
                    });
            expectRefusal("heap", () -> scene.fillBox(new Vector3i(), scene.sizeVoxels(), 0));
            expectRefusal("heap", () -> scene.setVoxel(0, 0, 0, 1));
        }
    }

    private static void copy() {
        try (var streamer = new ChunkStreamer(new Noise(Flat.PALETTE), Flat.small().build())) {
            expectRefusal(
                    "heap", () -> streamer.copy(new Vector3i(), new Vector3i(16000, 64, 16000)));
        }
    }

    private static void teleports(World ecs) {
        try (var streamer =
                new ChunkStreamer(new Flat(6), StreamingConfig.builder().budgetMs(0.1).build())) {
            Focus focus = streamer.addFocus(new Vector3d());
            long most = 0;
            for (int i = 0; i < 3000; i++) {
                focus.setPosition(new Vector3d(3000.0 * i, 2, 0));
                streamer.update(ecs);
                most = Math.max(most, streamer.stats().memoryBytes());
            }
            System.out.println(most < 16 << 20 && streamer.stats().ringScale() == 1);
        }
    }
}
