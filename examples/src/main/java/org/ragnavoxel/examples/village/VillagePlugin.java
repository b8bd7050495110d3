package org.ragnavoxel.examples.village;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.examples.valley.Spot;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Village;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Units;

/**
 * Runs the village, the animals, the day and the crystals of whichever world is open. A client has
 * it too, but decides nothing. It needs the plugins for physics, liquids and navigation.
 */
public final class VillagePlugin implements Plugin {
    @Override
    public void install(PluginContext context) {
        World world = context.world();
        ComponentRegistry registry = ComponentRegistry.of(world);
        registry.register("game:wanderer", Wanderer.class);
        registry.register("game:ride", Ride.class);
        registry.register("game:jobs", Jobs.Done.class);
        registry.register("game:clock", Daytime.Clock.class);
        registry.register("game:hurry", Daytime.Hurry.class);
        registry.register("game:crystals", Crystals.Found.class);
        registry.register("game:torch", Torch.class);
        Models.offerTo(registry.assets());

        var wanderers = new Wanderers(world);
        var jobs = context.provide(Jobs.class, new Jobs(world));
        var day = context.provide(Daytime.class, new Daytime(world));
        var crystals = context.provide(Crystals.class, new Crystals(world));
        context.provide(Felling.class, new Felling(context.engine()));
        Destruction destruction = Destruction.of(context.require(Physics.class));
        var _ = destruction.onBreak(broken -> wanderers.startle(broken.point()));
        context.addSystem(Phase.FIXED_STEP, "wander", wanderers::step);
        context.addSystem(Phase.FIXED_STEP, "drive boats", (ecs, _) -> Ride.driveBoats(ecs));
        context.addSystem(Phase.FIXED_STEP, "check jobs", (_, seconds) -> jobs.check(seconds));
        context.addSystem(Phase.FIXED_STEP, "pass the day", (_, seconds) -> day.pass(seconds));
        context.addSystem(Phase.FIXED_STEP, "find crystals", (_, _) -> crystals.check());
        context.addSystem(Phase.FIXED_STEP, "drop torches", (ecs, _) -> Torch.dropLooseOnes(ecs));
    }

    /** Fills the world that has just been opened, unless its save has all that already. */
    public static void populate(World world) {
        SavedEntities saved = SavedEntities.of(world);
        saved.global(
                "game:village",
                () -> {
                    var population = new Population(world);
                    List<Spot> spots = villageOf(world).map(Village::spots).orElse(List.of());
                    spots.forEach(population::add);
                    population.addWildlife(landOf(world), spots);
                    return world.create(new Jobs.Done(Set.of()));
                });
        saved.global("game:progress", () -> startProgress(world));
    }

    /** Returns what the open terrain is made from. */
    public static Landscape landOf(World world) {
        return (Landscape) world.resource(ChunkStreamer.class).source();
    }

    /** Returns what is known of the open terrain at a point. */
    public static VoxelSample sampleAt(World world, Vector3dc point) {
        Vector3i voxel = Units.voxelAt(point);
        return world.resource(ChunkStreamer.class).sample(voxel.x, voxel.y, voxel.z);
    }

    static Optional<Valley> valleyOf(World world) {
        return world.tryResource(ChunkStreamer.class)
                .map(streamer -> streamer.source() instanceof Valley valley ? valley : null);
    }

    static Optional<Village> villageOf(World world) {
        return valleyOf(world).flatMap(Valley::village);
    }

    /** Starts from nothing, or from what release 0.1.0 has saved. */
    private static Entity startProgress(World world) {
        for (double[] torch : OldNotes.rows(world, "torches", 5)) {
            Torch.place(world, new Vector3d(torch), new Vector3d(torch[3], 0, torch[4]));
        }
        Set<Integer> found = new TreeSet<>();
        OldNotes.rows(world, "crystals", 1).forEach(row -> found.add((int) row[0]));
        return world.create(
                new Crystals.Found(found),
                new Daytime.Clock(
                        OldNotes.number(world, "hours", Daytime.FIRST_HOUR),
                        OldNotes.number(world, "searchedSeconds", 0)));
    }
}
