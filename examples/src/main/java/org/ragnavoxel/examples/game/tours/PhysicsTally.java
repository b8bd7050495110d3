package org.ragnavoxel.examples.game.tours;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.world.ChunkChange;

/** Counts what falls through the ground, by the terrain's own voxels, and what breaks loose. */
final class PhysicsTally {
    private static final int STEPS_BETWEEN_LOOKS = 10;

    /** No cave is this deep. */
    private static final double ABYSS_METRES = 150;

    private final Sandbox game;
    private final Physics physics;
    private final Set<Entity> fallen = new HashSet<>();
    private final List<ChunkChange> merges = new ArrayList<>();
    private int mostLoose;

    PhysicsTally(Sandbox game) {
        this.game = game;
        physics = game.physics();
        var _ =
                game.streamer()
                        .subscribe(
                                changes -> {
                                    if (changes.cause().equals(DestructionCauses.MERGE)) {
                                        merges.addAll(changes.chunks());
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
     * What lies in a hollow under merged pieces has not fallen through, but what is in them has.
     */
    private boolean isBuried(Transform at) {
        boolean inside = isInGround(at, 0, true);
        return isInGround(at, 0.1, inside) && isInGround(at, 0.5, inside);
    }

    private boolean isInGround(Transform at, double above, boolean rubbleToo) {
        int x = Units.voxelAt(at.x());
        int y = Units.voxelAt(at.y() + above);
        int z = Units.voxelAt(at.z());
        VoxelSample sample = game.streamer().sample(x, y, z);
        return sample.accuracy() == VoxelSample.Accuracy.EXACT
                && game.streamer().palette().isOpaque(sample.id())
                && (rubbleToo || !isRubble(x, y, z));
    }

    private boolean isRubble(int x, int y, int z) {
        ChunkCoord chunk = ChunkCoord.ofVoxel(x, y, z);
        return merges.stream()
                .anyMatch(
                        merge ->
                                merge.coord().equals(chunk)
                                        && merge.before().voxels().get(x, y, z)
                                                != merge.after().voxels().get(x, y, z));
    }
}
