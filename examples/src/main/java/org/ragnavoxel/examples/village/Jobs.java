package org.ragnavoxel.examples.village;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.valley.Village;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Replica;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Palette;

/** Judges the {@link Job}s by the state of the world, so any way of doing one counts. */
public final class Jobs {
    /** The component that is saved and sent. */
    public record Done(Set<Job> jobs) {}

    private static final double SECONDS_BETWEEN_CHECKS = 0.5;

    /** So much rubble must lie on the mark: about a tenth of the tower. */
    private static final double RUBBLE_CUBIC_METRES = 2.5;

    private final World world;
    private double sinceCheck;

    Jobs(World world) {
        this.world = world;
    }

    /** Returns none in a world with no village. */
    public List<Job> all() {
        return VillagePlugin.villageOf(world).isEmpty() ? List.of() : List.of(Job.values());
    }

    public boolean isDone(Job job) {
        return world.query(Done.class).entities().stream()
                .anyMatch(holder -> world.get(holder, Done.class).jobs.contains(job));
    }

    /** Returns where one of {@link #all} is to be done. */
    public Vector3d placeOf(Job job) {
        Village plan = VillagePlugin.villageOf(world).orElseThrow();
        return switch (job) {
            case CAVE -> plan.pool();
            case TOWER -> plan.tower();
            case DAM -> plan.pond();
            case BRIDGE -> plan.bridge();
        };
    }

    void check(float seconds) {
        sinceCheck += seconds;
        if (sinceCheck < SECONDS_BETWEEN_CHECKS || Replica.of(world).isActive()) {
            return;
        }
        sinceCheck = 0;
        for (Job job : all()) {
            if (!isDone(job) && isMet(job, placeOf(job))) {
                world.query(Done.class).update(done -> with(done, job));
            }
        }
    }

    private static Done with(Done done, Job job) {
        Set<Job> jobs = EnumSet.of(job);
        jobs.addAll(done.jobs);
        return new Done(jobs);
    }

    private boolean isMet(Job job, Vector3d place) {
        return VillagePlugin.sampleAt(world, place).accuracy() == VoxelSample.Accuracy.EXACT
                && switch (job) {
                    case CAVE, DAM -> world.resource(LiquidFlow.class).sample(place).isEmpty();
                    case BRIDGE ->
                            IntStream.of(-2, 0, 2)
                                    .allMatch(
                                            along -> isAir(place.add(0, 0, along, new Vector3d())));
                    case TOWER -> rubbleOnTheMark() > RUBBLE_CUBIC_METRES;
                };
    }

    private boolean isAir(Vector3dc point) {
        return VillagePlugin.sampleAt(world, point).id() == Palette.AIR;
    }

    private double rubbleOnTheMark() {
        Vector3d mark = VillagePlugin.villageOf(world).orElseThrow().mark();
        double cubicMetres = 0;
        for (Entity piece : world.query(Debris.class).entities()) {
            if (world.has(piece, RigidBody.class)
                    && world.get(piece, RigidBody.class).centreOfMass().distance(mark)
                            < Village.MARK_RADIUS_METRES) {
                cubicMetres += world.get(piece, Debris.class).cubicMetres();
            }
        }
        return cubicMetres;
    }
}
