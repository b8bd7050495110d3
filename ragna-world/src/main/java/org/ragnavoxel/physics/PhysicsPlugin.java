package org.ragnavoxel.physics;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.load.UnfinishedDamage;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.engine.TerrainListener;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.physics.internal.WarmUpDelay;
import org.ragnavoxel.work.BackgroundWork;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Steps and closes an engine's {@link Physics}, and attaches it to each terrain. The physics starts
 * with the first body or character, or with the first {@code engine.resource(Physics.class)}.
 */
public final class PhysicsPlugin implements Plugin {
    private static final double LONGEST_STEP_SECONDS = 0.1;

    /** A frame that lasts less than this share of a step is likely followed by one with no step. */
    private static final double SHORT_FRAME_SHARE = 0.6;

    /** Makes the plugin. */
    public PhysicsPlugin() {}

    @Override
    public void install(PluginContext context) {
        PhysicsComponents.register(ComponentRegistry.of(context.world()));
        var driver = new Driver(context.engine(), context.world());
        context.provideLazily(Physics.class, driver::start);
        context.require(ActiveTerrain.class).subscribe(driver);
        context.addSystem(Phase.PHYSICS, "step", (_, seconds) -> driver.step(seconds));
        // What has broken off leaves the terrain before that is meshed, and edits that the
        // terrain's update has made are searched at once.
        context.addSystem(Phase.STREAMING, Stage.PRE_UPDATE, "break", (_, _) -> driver.update());
        context.addSystem(
                Phase.STREAMING, Stage.POST_UPDATE, "contacts", (_, _) -> driver.workAhead());
        context.addSystem(
                Phase.STREAMING, Stage.POST_UPDATE, "search", (_, _) -> driver.endFrame());
        context.addWork(
                BackgroundWork.of(
                        driver::updateBetweenSteps, driver::isSettled, driver::awaitProgress));
        context.postponeStepsWhile(driver::isBusy);
        context.onClose(driver::close);
    }

    private static final class Driver implements TerrainListener {
        private final Engine engine;
        private final World world;
        private final Query1<RigidBody> bodies;
        private final Query1<CharacterController> characters;
        private final Query1<UnfinishedDamage> damage;
        private final PhysicsWarmUp warmUp = new PhysicsWarmUp();
        private final Predicate<VoxelWorld> endsDelay = new WarmUpDelay()::ends;
        private @Nullable Physics physics;

        /** Whether this frame runs by the wall clock, and has taken no step. */
        private boolean betweenSteps;

        /** The same for the last frame. */
        private boolean followsSpareFrame;

        /** Whether this frame has a heavy step, and leaves damage to a next one that has none. */
        private boolean postponesDamage;

        Driver(Engine engine, World world) {
            this.engine = engine;
            this.world = world;
            bodies = world.query(RigidBody.class);
            characters = world.query(CharacterController.class);
            damage = world.query(UnfinishedDamage.class);
        }

        Physics start() {
            var started = new Physics(world);
            physics = started;
            engine.terrain().current().ifPresent(this::opened);
            return started;
        }

        void step(double seconds) {
            postponesDamage =
                    betweenSteps
                            && followsSpareFrame
                            && physics != null
                            && physics.isStepHeavy()
                            && engine.time().seconds() < SHORT_FRAME_SHARE * seconds;
            betweenSteps = false;
            if (physics == null
                    && (bodies.count() > 0 || characters.count() > 0 || damage.count() > 0)
                    && world.tryResource(Physics.class).isEmpty()) {
                engine.resource(Physics.class);
            }
            if (physics != null) {
                int parts = (int) Math.ceil(seconds / LONGEST_STEP_SECONDS);
                for (int part = 0; part < parts; part++) {
                    physics.step(seconds / parts, part < parts - 1, !postponesDamage);
                }
            }
        }

        @Override
        public void opened(VoxelWorld terrain) {
            if (physics != null) {
                physics.attach(terrain);
            }
        }

        @Override
        public void saving(VoxelWorld terrain) {
            if (physics != null) {
                physics.finishForSave();
            }
        }

        void update() {
            if (physics != null) {
                physics.update(!postponesDamage);
                if (engine.terrain().current().filter(endsDelay).isPresent()) {
                    warmUp.start(
                            ObjectSwaps.of(world)::expect, physics.dispatcher().hasStrengths());
                }
                warmUp.setPaused(!physics.isIdle());
            }
        }

        void endFrame() {
            try {
                update();
            } finally {
                postponesDamage = false;
            }
        }

        /**
         * Ends the step under way before it takes anything in. Otherwise a result would meet the
         * poses before or after that step, as the workers' speed decides.
         */
        void updateBetweenSteps() {
            if (physics != null) {
                physics.finishStep();
                physics.update();
            }
        }

        void workAhead() {
            if (physics != null && betweenSteps) {
                physics.workAhead();
            }
            followsSpareFrame = betweenSteps;
            betweenSteps = false;
        }

        /** The engine asks as a frame by the wall clock begins. */
        boolean isBusy() {
            betweenSteps = true;
            return physics != null && physics.isStepBusy();
        }

        boolean isSettled() {
            return physics == null || physics.settled();
        }

        void awaitProgress() {
            if (physics != null) {
                physics.awaitWork();
            }
        }

        void close() {
            try (warmUp) {
                if (physics != null) {
                    physics.close();
                }
            }
        }
    }
}
