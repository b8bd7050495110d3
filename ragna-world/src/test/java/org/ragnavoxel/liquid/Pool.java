package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.OptionalDouble;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.world.VoxelWorld;

/** An engine with liquids and no renderer. Places are in voxels. */
final class Pool implements AutoCloseable {
    static final int AIR = 0;
    static final int ROCK = 1;
    static final int WATER = 2;
    static final int OIL = 3;
    static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x808080), liquid("water", 1000), liquid("oil", 900));
    static final double STEP = 1 / 60.0;

    /** Land 1 m high where X is 0 or more, and a sea 2 m deep beside it. */
    record Coast(Palette palette, int finestLevel) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            Region in = out.region();
            out.fillBelow(0, WATER).fillBelow(-2, ROCK);
            int top = Math.min(in.maxY(), Math.ceilDiv(64, 1 << in.level()));
            if (in.maxX() > 0 && top > in.minY()) {
                out.fillBox(
                        Math.max(in.minX(), 0),
                        in.minY(),
                        in.minZ(),
                        in.maxX(),
                        top,
                        in.maxZ(),
                        ROCK);
            }
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-2, 1);
        }

        @Override
        public OptionalDouble seaLevelMetres() {
            return OptionalDouble.of(0);
        }
    }

    /** The coast with a shallow sea, or with a lake 16 m wide that reaches west to some X. */
    private record Shallows(Palette palette, int westX) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            new Coast(palette, 0).generate(out);
            out.fillBelow(-0.25, ROCK);
            if (westX != Integer.MIN_VALUE) {
                int far = 1 << 20;
                land(out, -far, -far, westX, far);
                land(out, -far, -far, 0, 0);
                land(out, -far, 1024, 0, far);
            }
        }

        private static void land(VolumeBuilder out, int x, int z, int toX, int toZ) {
            int level = out.region().level();
            out.fillBox(
                    x >> level,
                    -128 >> level,
                    z >> level,
                    toX >> level,
                    Math.ceilDiv(64, 1 << level),
                    toZ >> level,
                    ROCK);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-2, 1);
        }

        @Override
        public OptionalDouble seaLevelMetres() {
            return OptionalDouble.of(0);
        }
    }

    final Engine engine;
    final LiquidFlow flow;

    private Pool(Plugin... plugins) {
        engine = new Engine(EngineSettings.builder().plugins(all -> all.with(plugins)).build());
        engine.start();
        flow = engine.resource(LiquidFlow.class);
    }

    /** Returns a scene of 32 × 16 × 16 m with a floor of rock 1 m thick. */
    static Pool scene(Plugin... plugins) {
        var pool = plugins.length == 0 ? new Pool(new LiquidPlugin()) : new Pool(plugins);
        pool.engine.terrain().set(new VoxelScene(PALETTE, 2, 1, 1));
        pool.fill(0, 0, 0, 2048, 64, 1024, ROCK);
        return pool;
    }

    /** Returns the coast with no focus, so that none of it is loaded. */
    static Pool coast(ChunkStore store, LiquidPlugin plugin) {
        return coast(store, plugin, 0, 3600);
    }

    static Pool coast(ChunkStore store, LiquidPlugin plugin, int finestLevel, double saveSeconds) {
        return streamed(new Coast(PALETTE, finestLevel), store, plugin, saveSeconds);
    }

    static Pool shallowSea() {
        return lake(Integer.MIN_VALUE);
    }

    /**
     * Returns a lake 25 cm deep at the sea's level, from some X to 0 and from a Z of 0 to 1,024.
     */
    static Pool lake(int westX) {
        return streamed(
                new Shallows(PALETTE, westX), ChunkStore.inMemory(), new LiquidPlugin(), 3600);
    }

    private static Pool streamed(
            TerrainSource source, ChunkStore store, LiquidPlugin plugin, double saveSeconds) {
        var pool = new Pool(plugin);
        var config = StreamingConfig.builder().rings(8, 8, 8, 8).saveSeconds(saveSeconds).build();
        pool.engine.terrain().open(store, own -> new ChunkStreamer(source, config, own));
        return pool;
    }

    VoxelWorld terrain() {
        return engine.terrain().current().orElseThrow();
    }

    void fill(int x, int y, int z, int toX, int toY, int toZ, int id) {
        terrain().fillBox(new Vector3i(x, y, z), new Vector3i(toX, toY, toZ), id);
    }

    /** Builds an open tank around a box, with walls and a floor of one voxel, and fills it. */
    void tank(int x, int y, int z, int toX, int toY, int toZ, int depth) {
        fill(x - 1, y - 1, z - 1, toX + 1, toY, toZ + 1, ROCK);
        fill(x, y, z, toX, toY, toZ, AIR);
        fill(x, y, z, toX, y + depth, toZ, WATER);
    }

    void run(int steps) {
        for (int i = 0; i < steps; i++) {
            engine.step(STEP);
            engine.awaitSettled();
        }
    }

    /** Steps until all is still, and returns how many seconds that took. */
    double settle() {
        int steps = 0;
        for (; steps == 0 || !flow.isStill(); steps++) {
            assertTrue(steps < 120 * 60, "It still moves after two minutes");
            run(1);
        }
        return steps * STEP;
    }

    /** Counts voxels in a box of whole bricks. */
    long count(int id, int x, int y, int z, int toX, int toY, int toZ) {
        return read(x, y, z, toX, toY, toZ).blocks().stream()
                .mapToLong(block -> block.count(id))
                .sum();
    }

    /** Counts voxels in the whole scene. */
    long count(int id) {
        return count(id, 0, 0, 0, 2048, 1024, 1024);
    }

    VoxelVolume read(int x, int y, int z, int toX, int toY, int toZ) {
        return terrain().snapshot().read(new Region(0, x, y, z, toX, toY, toZ));
    }

    /** Returns the height of the surface above a voxel, or NaN if that is dry. */
    double levelAt(int x, int y, int z) {
        return flow.sample(metres(x, y, z))
                .map(sample -> 64 * sample.surfaceY())
                .orElse(Double.NaN);
    }

    static Vector3d metres(int x, int y, int z) {
        return new Vector3d(x + 0.5, y + 0.5, z + 0.5).div(64);
    }

    @Override
    public void close() {
        engine.close();
    }

    private static Material liquid(String name, int density) {
        return Material.builder(name)
                .kind(Material.Kind.LIQUID)
                .density(density)
                .flowing(true)
                .build();
    }
}
