package org.ragnavoxel.examples.game.tours;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Units;

/** Counts what falls through the ground, by the terrain's own voxels, and what breaks loose. */
final class PhysicsTally {
    private static final int STEPS_BETWEEN_LOOKS = 10;

    /** No cave is this deep. */
    private static final double ABYSS_METRES = 150;

    private final Sandbox game;
    private final Physics physics;
    private final Set<Entity> fallen = new HashSet<>();
    private int mostLoose;

    PhysicsTally(Sandbox game) {
        this.game = game;
        physics = game.physics();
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
        if (depth > ABYSS_METRES || (depth > 0.5 && isInGround(at, 0.1) && isInGround(at, 0.5))) {
            fallen.add(entity);
        }
    }

    private boolean isInGround(Transform at, double above) {
        VoxelSample sample =
                game.streamer()
                        .sample(
                                Units.voxelAt(at.x()),
                                Units.voxelAt(at.y() + above),
                                Units.voxelAt(at.z()));
        return sample.accuracy() == VoxelSample.Accuracy.EXACT
                && game.streamer().palette().isOpaque(sample.id());
    }
}
