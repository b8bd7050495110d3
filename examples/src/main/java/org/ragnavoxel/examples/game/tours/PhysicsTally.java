package org.ragnavoxel.examples.game.tours;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.joml.Vector3i;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.world.Edit;

/** Counts what falls through the ground, by the terrain's own voxels, and what breaks loose. */
final class PhysicsTally {
    private static final int STEPS_BETWEEN_LOOKS = 10;

    /** No cave is this deep. */
    private static final double ABYSS_METRES = 150;

    private final Sandbox game;
    private final Physics physics;
    private final Set<Entity> fallen = new HashSet<>();

    /** The voxels that each merge has set. Workers make them, so that no old chunk is kept. */
    private final List<CompletableFuture<Edit>> merges = new ArrayList<>();

    private int mostLoose;

    PhysicsTally(Sandbox game) {
        this.game = game;
        physics = game.physics();
        var _ =
                game.streamer()
                        .subscribe(
                                changes -> {
                                    if (changes.cause().equals(DestructionCauses.MERGE)) {
                                        merges.add(JobSystem.global().submit(changes::toEdit));
                                    }
                                });
    }

    /** Waits for the physics' workers, so that a tour goes the same way on any machine. */
    void awaitColliders() {
        physics.awaitSettled();
    }

    void observe(int step) {
        // Looking at all of them in one step would make the next one late.
        look(entity -> (entity.index() + step) % STEPS_BETWEEN_LOOKS == 0);
        if (step % STEPS_BETWEEN_LOOKS == 0) {
            mostLoose = Math.max(mostLoose, physics.stats().debris());
        }
    }

    void addTo(Report report) {
        look(_ -> true);
        report.put("fellThrough", fallen.size())
                .put("looseBodies", mostLoose)
                .put("movingBodies", physics.stats().movingBodies());
    }

    private void look(Predicate<Entity> due) {
        for (Class<?> kind : List.of(RigidBody.class, CharacterController.class)) {
            game.world()
                    .query(Transform.class)
                    .with(kind)
                    .forEach(
                            (entity, at) -> {
                                if (due.test(entity)) {
                                    check(entity, at);
                                }
                            });
        }
    }

    private void check(Entity entity, Transform at) {
        double depth = game.terrain().heightAt(at.x(), at.z()) - at.y();
        if (depth > ABYSS_METRES || (depth > 0.5 && isBuried(at))) {
            fallen.add(entity);
        }
    }

    /**
     * A piece in a crater may lie under others that are merged before it is. It is then in the air
     * under terrain, and has not fallen through anything.
     */
    private boolean isBuried(Transform at) {
        return isSolid(voxelOver(at, 0.1))
                && isSolid(voxelOver(at, 0.5))
                && (isSolid(voxelOver(at, 0))
                        || !(isRubble(voxelOver(at, 0.1)) || isRubble(voxelOver(at, 0.5))));
    }

    private static Vector3i voxelOver(Transform at, double metres) {
        return new Vector3i(
                Units.voxelAt(at.x()), Units.voxelAt(at.y() + metres), Units.voxelAt(at.z()));
    }

    private boolean isRubble(Vector3i at) {
        var rubble =
                new VolumeBuilder(
                        game.streamer().palette(),
                        Region.cube(0, at.x & -8, at.y & -8, at.z & -8, 8));
        for (CompletableFuture<Edit> merge : merges) {
            ((Edit.Patch) merge.join().operation()).voxels().applyTo(rubble);
        }
        return rubble.build().get(at.x, at.y, at.z) != Palette.AIR;
    }

    private boolean isSolid(Vector3i at) {
        VoxelSample sample = game.streamer().sample(at.x, at.y, at.z);
        return sample.accuracy() == VoxelSample.Accuracy.EXACT
                && game.streamer().palette().isOpaque(sample.id());
    }
}
