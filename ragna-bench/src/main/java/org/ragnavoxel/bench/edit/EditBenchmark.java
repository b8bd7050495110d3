package org.ragnavoxel.bench.edit;

import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.query.VoxelHit;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** Sets and reads voxels at random in 8 × 2 × 8 m, and maps 256³ of them. */
public class EditBenchmark {
    static final int WIDTH = 512;
    static final int HEIGHT = 128;
    static final int MAP_EDGE = 256;

    /** The voxels that one call sets or reads. */
    static final int VOXELS = 1 << 16;

    static final int RAYS = 1 << 8;

    /** Places that repeat only after many calls, each as its index in the dense array. */
    @State(Scope.Thread)
    public static class Places {
        final int[] all =
                new SplittableRandom(1).ints(64L * VOXELS, 0, WIDTH * HEIGHT * WIDTH).toArray();
        private int calls;

        /** Returns where the next call's places start. */
        int next() {
            return calls++ * VOXELS % all.length;
        }

        /** Returns an id that differs from the one that the place was last given. */
        int idAt(int index) {
            return (index + calls / 64) & 3;
        }

        /** Turns each solid into the next, and so changes about a third of the voxels each time. */
        CellMapper mapper() {
            return (_, _, _, id) -> (0x1320 >> (4 * id)) & 3;
        }
    }

    /** A scene or a streamer with a large save. */
    @State(Scope.Thread)
    public static class Ours implements AutoCloseable {
        @Param({"scene", "streamer"})
        public String kind = "scene";

        @Param("100000")
        public int savedChunks;

        /** How many voxels are set between two updates. */
        @Param("65536")
        public int perUpdate = VOXELS;

        /** How many times the voxels are set at random before the timing. */
        @Param("0")
        public int scrambles;

        final World ecs = new World();
        private @Nullable VoxelWorld world;

        @Setup(Level.Trial)
        public void open() {
            var save = new LargeSave(savedChunks);
            if (kind.equals("scene")) {
                save.bind(
                        WorldMeta.of(Ground.INSTANCE.palette())
                                .withSizeChunks(
                                        LargeSave.CHUNKS_ACROSS, 1, LargeSave.CHUNKS_ACROSS));
                world = VoxelScene.load(save);
                world.submit(Edit.of(new Edit.Replace(List.of(Ground.INSTANCE.firstChunk()))));
            } else {
                var streamer =
                        new ChunkStreamer(
                                Ground.INSTANCE,
                                StreamingConfig.builder().rings(4, 32, 64, 128).build(),
                                save);
                streamer.addFocus(new Vector3d(8, 2, 8));
                world = streamer;
            }
            world.awaitSettled(ecs);
            var places = new Places();
            for (int i = 0; i < scrambles; i++) {
                new EditBenchmark().set(this, places);
            }
        }

        VoxelWorld world() {
            return Objects.requireNonNull(world);
        }

        @Override
        @TearDown(Level.Trial)
        public void close() {
            world().close();
            ecs.close();
        }
    }

    /** The same ground in arrays. */
    @State(Scope.Thread)
    public static class Dense {
        private final VoxelVolume chunk = Ground.INSTANCE.firstChunk();
        final short[] slab = Ground.dense(chunk, WIDTH, HEIGHT, WIDTH);
        final short[] cube = Ground.dense(chunk, MAP_EDGE, MAP_EDGE, MAP_EDGE);
    }

    @Benchmark
    public long set(Ours ours, Places places) {
        VoxelWorld world = ours.world();
        int first = places.next();
        for (int start = first; start < first + VOXELS; start += ours.perUpdate) {
            for (int i = start; i < start + ours.perUpdate; i++) {
                int at = places.all[i];
                world.setVoxel(at % WIDTH, at / WIDTH / WIDTH, at / WIDTH % WIDTH, places.idAt(i));
            }
            world.update(ours.ecs);
        }
        return world.version();
    }

    @Benchmark
    public short[] denseSet(Dense dense, Places places) {
        int first = places.next();
        for (int i = first; i < first + VOXELS; i++) {
            dense.slab[places.all[i]] = (short) places.idAt(i);
        }
        return dense.slab;
    }

    @Benchmark
    public int get(Ours ours, Places places) {
        VoxelWorld world = ours.world();
        int first = places.next();
        int sum = 0;
        for (int i = first; i < first + VOXELS; i++) {
            int at = places.all[i];
            sum += world.voxelAt(at % WIDTH, at / WIDTH / WIDTH, at / WIDTH % WIDTH);
        }
        return sum;
    }

    @Benchmark
    public int denseGet(Dense dense, Places places) {
        int first = places.next();
        int sum = 0;
        for (int i = first; i < first + VOXELS; i++) {
            sum += dense.slab[places.all[i]];
        }
        return sum;
    }

    @Benchmark
    public long map(Ours ours, Places places) {
        ours.world().edit(new Vector3i(), new Vector3i(MAP_EDGE), places.mapper());
        ours.world().update(ours.ecs);
        return ours.world().version();
    }

    @Benchmark
    public short[] denseMap(Dense dense, Places places) {
        CellMapper function = places.mapper();
        short[] cells = dense.cube;
        for (int y = 0; y < MAP_EDGE; y++) {
            for (int z = 0; z < MAP_EDGE; z++) {
                int row = (y * MAP_EDGE + z) * MAP_EDGE;
                for (int x = 0; x < MAP_EDGE; x++) {
                    cells[row + x] = (short) function.map(x, y, z, cells[row + x]);
                }
            }
        }
        return cells;
    }

    /** Repaints the voxel that a ray hits, so that each ray reads a chunk that has just changed. */
    @Benchmark
    public long rayThenSet(Ours ours, Places places) {
        VoxelWorld world = ours.world();
        int first = places.next();
        var down = new Vector3d(0, -1, 0);
        for (int i = first; i < first + RAYS; i++) {
            int at = places.all[i];
            var from =
                    new Vector3d(at % WIDTH + 0.5, HEIGHT, at / WIDTH % WIDTH + 0.5)
                            .div(Units.VOXELS_PER_METRE);
            VoxelHit hit = world.raycast(from, down, 4).orElseThrow();
            world.setVoxel(hit.x(), hit.y(), hit.z(), hit.id() % 3 + 1);
        }
        world.update(ours.ecs);
        return world.version();
    }
}
