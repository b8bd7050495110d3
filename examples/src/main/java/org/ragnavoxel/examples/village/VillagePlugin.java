package org.ragnavoxel.examples.village;

import java.util.Optional;
import java.util.Set;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Village;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.terrain.Landscape;

/**
 * Runs the village and the animals. Call {@link #populate} once the terrain is open. It needs the
 * plugins for physics, liquids and navigation.
 */
public record VillagePlugin(Landscape land) implements Plugin {
    /** The save's global entity, which is made with all else at the first start. */
    static final String GLOBAL = "game:village";

    @Override
    public void install(PluginContext context) {
        World world = context.require(Engine.class).world();
        ComponentRegistry registry = ComponentRegistry.of(world);
        registry.register("game:wanderer", Wanderer.class);
        registry.register("game:ride", Ride.class);
        registry.register("game:jobs", Jobs.Done.class);
        Models.offerTo(registry.assets());

        var wanderers = context.provide(Wanderers.class, new Wanderers(world));
        context.addSystem(Phase.FIXED_STEP, "wander", wanderers::step);
        context.addSystem(Phase.FIXED_STEP, "drive boats", (ecs, _) -> Ride.driveBoats(ecs));
        var jobs = context.provide(Jobs.class, new Jobs(world, villageOf(land).orElse(null)));
        context.addSystem(Phase.FIXED_STEP, "check jobs", (_, seconds) -> jobs.check(seconds));
        context.provide(VillagePlugin.class, this);
    }

    /** Fills a new world with its things. One that was saved has them already. */
    public static void populate(Engine engine) {
        World world = engine.world();
        Landscape land = engine.resource(VillagePlugin.class).land;
        Destruction.of(engine.resource(Physics.class))
                .onBreak(broken -> engine.resource(Wanderers.class).startle(broken.point()));
        SavedEntities.of(world)
                .global(
                        GLOBAL,
                        () -> {
                            var population = new Population(world);
                            villageOf(land)
                                    .ifPresent(village -> village.spots().forEach(population::add));
                            population.addWildlife(land);
                            return world.create(new Jobs.Done(Set.of()));
                        });
    }

    private static Optional<Village> villageOf(Landscape land) {
        return land instanceof Valley valley ? valley.village() : Optional.empty();
    }
}
