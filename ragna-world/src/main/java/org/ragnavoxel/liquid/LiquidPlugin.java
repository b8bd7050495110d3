package org.ragnavoxel.liquid;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.FrameTime;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.liquid.internal.Flow;
import org.ragnavoxel.liquid.internal.FlowDriver;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquid.internal.Tap;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Lets the {@linkplain Material#flowing flowing} materials of each terrain flow, runs {@link
 * LiquidSource}s and {@link LiquidDrain}s, and provides {@link LiquidFlow}. It needs no renderer.
 */
public final class LiquidPlugin implements Plugin {
    private static final int DEFAULT_TILES = 512;

    /** An edit wakes up to nine tiles at once. */
    private static final int FEWEST_TILES = 16;

    private final int maxTiles;
    private final @Nullable JobSystem jobs;

    /** Makes the plugin with at most 512 tiles of each liquid, on the shared job system. */
    public LiquidPlugin() {
        this(DEFAULT_TILES, null);
    }

    private LiquidPlugin(int maxTiles, @Nullable JobSystem jobs) {
        this.maxTiles = maxTiles;
        this.jobs = jobs;
    }

    /**
     * Returns a copy with another limit on the tiles of 4 × 4 m in which one liquid moves at once.
     * Liquid waits at the edge of those until some have come to rest.
     *
     * @param tiles at least 16
     */
    public LiquidPlugin withMaxTiles(int tiles) {
        if (tiles < FEWEST_TILES) {
            throw new IllegalArgumentException("A liquid needs at least 16 tiles, not " + tiles);
        }
        return new LiquidPlugin(tiles, jobs);
    }

    /** Returns a copy that steps on another job system, which it does not close. */
    public LiquidPlugin withJobs(JobSystem system) {
        return new LiquidPlugin(maxTiles, system);
    }

    @Override
    public void install(PluginContext context) {
        World world = context.world();
        ComponentRegistry registry = ComponentRegistry.of(world);
        registry.register("ragna:liquid_source", LiquidSource.class);
        registry.register("ragna:liquid_drain", LiquidDrain.class);
        FlowEntity.register(registry);
        ActiveTerrain terrain = context.require(ActiveTerrain.class);
        MovingLiquids moving = context.provide(MovingLiquids.class, new MovingLiquids());
        LiquidFlow flow =
                context.provide(
                        LiquidFlow.class,
                        new LiquidFlow(moving, terrain, context.require(ThreadGuard.class)));
        var runner = new Runner(world, moving, context.require(FrameTime.class));
        terrain.subscribe(runner);
        var _ = SavedEntities.of(world).beforeSave(runner::beforeSave);
        // Results come in at one point of a frame, so that its steps all start from the same one.
        context.addSystem(Phase.INPUT, "take in", (_, _) -> runner.beginFrame());
        context.addSystem(Phase.PHYSICS, "flow", (_, seconds) -> runner.step(seconds));
        context.addSystem(Phase.PHYSICS, "watch", (_, seconds) -> flow.advance(seconds));
        context.addWork(runner);
    }

    private final class Runner implements TerrainListener, BackgroundWork {
        private final MovingLiquids moving;
        private final FrameTime time;
        private final FlowEntity entity;
        private final Taps taps;
        private @Nullable Palette palette;
        private @Nullable FlowDriver own;
        private Subscription changes = () -> {};
        private double owedSteps;

        Runner(World world, MovingLiquids moving, FrameTime time) {
            this.moving = moving;
            this.time = time;
            entity = new FlowEntity(world);
            taps = new Taps(world);
        }

        @Override
        public void opened(VoxelWorld terrain) {
            palette = terrain.palette();
            if (palette.materials().stream().anyMatch(Material::flowing)) {
                var driver =
                        new FlowDriver(
                                terrain,
                                entity,
                                jobs == null ? JobSystem.global() : jobs,
                                maxTiles);
                changes = terrain.subscribe(driver);
                own = driver;
                moving.source = driver;
            }
        }

        @Override
        public void saving(VoxelWorld terrain) {
            FlowDriver driver = open();
            if (driver != null) {
                driver.flushFollowUps();
            }
        }

        @Override
        public void closed(VoxelWorld terrain) {
            own = null;
            moving.source = null;
            palette = null;
            entity.forget();
        }

        /** A stream of edits can outlast the saver's patience, and may be displacing liquid. */
        void beforeSave() {
            FlowDriver driver = open();
            if (driver != null) {
                driver.prepareSave();
            }
        }

        void beginFrame() {
            FlowDriver driver = open();
            if (driver != null) {
                driver.update(1);
                if (time.isPaused()) {
                    driver.catchUp();
                }
            }
        }

        void step(double seconds) {
            FlowDriver driver = open();
            owedSteps += seconds * Flow.STEPS_A_SECOND;
            for (; owedSteps > 0.5; owedSteps--) {
                // A source of what does not flow is refused also where nothing does.
                List<Tap> next = palette == null ? List.of() : taps.next(palette);
                if (driver != null) {
                    driver.step(next);
                }
            }
        }

        @Override
        public void update() {
            FlowDriver driver = open();
            if (driver != null) {
                driver.restore();
                driver.update(Integer.MAX_VALUE);
            }
        }

        @Override
        public boolean isSettled() {
            FlowDriver driver = open();
            return driver == null || driver.isSettled();
        }

        @Override
        public void awaitProgress() {
            FlowDriver driver = open();
            if (driver != null) {
                driver.awaitProgress();
            }
        }

        private @Nullable FlowDriver open() {
            if (own == null || own.terrain().isClosed()) {
                return null;
            }
            if (own.terrain().isReplica()) {
                // Another engine moves this terrain's liquid from now on.
                if (own.equals(moving.source)) {
                    moving.source = null;
                    own.terrain().setLiquidOverlay(null);
                }
                changes.close();
                own = null;
                palette = null;
                entity.forget();
            }
            return own;
        }
    }
}
