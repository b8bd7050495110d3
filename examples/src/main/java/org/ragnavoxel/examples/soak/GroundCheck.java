package org.ragnavoxel.examples.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;

/** Finds the host's bodies and characters that have fallen through the ground. */
final class GroundCheck {
    /** No cave is this deep. */
    private static final double ABYSS_METRES = 150;

    private static final double BURIED_METRES = 0.5;

    /** Where the ground is solid around one that is buried, in metres from it. */
    private static final List<Vector3dc> AROUND =
            List.of(
                    new Vector3d(),
                    new Vector3d(0, 0.1, 0),
                    new Vector3d(0, BURIED_METRES, 0),
                    new Vector3d(0.1, 0, 0),
                    new Vector3d(-0.1, 0, 0),
                    new Vector3d(0, 0, 0.1),
                    new Vector3d(0, 0, -0.1));

    private final Application host;
    private final Land land;

    GroundCheck(Application host, Land land) {
        this.host = host;
        this.land = land;
    }

    /** Lists those that are too deep to be in a cave or a hole. */
    List<String> fallen() {
        return below(ABYSS_METRES, _ -> true);
    }

    /**
     * Lists those inside the ground. One that the ground has just closed around is among them, and
     * one in a gap under rubble is not.
     */
    List<String> buried() {
        return below(
                BURIED_METRES,
                at -> AROUND.stream().allMatch(way -> isSolid(at.add(way, new Vector3d()))));
    }

    private List<String> below(double metres, Predicate<Vector3dc> test) {
        World world = host.world();
        List<String> found = new ArrayList<>();
        for (Class<?> kind : List.of(RigidBody.class, CharacterController.class)) {
            for (Entity entity : world.query(Transform.class).with(kind).entities()) {
                Vector3d at =
                        world.has(entity, RigidBody.class)
                                ? world.get(entity, RigidBody.class).centreOfMass()
                                : world.get(entity, Transform.class).position();
                double depth = land.heightAt(at.x, at.z) - at.y;
                if (depth > metres && test.test(at)) {
                    found.add(
                            "%s at %.2f, %.2f, %.2f is %.1f m under the ground"
                                    .formatted(
                                            ReplicaCheck.describe(world, entity),
                                            at.x,
                                            at.y,
                                            at.z,
                                            depth));
                }
            }
        }
        return found;
    }

    private boolean isSolid(Vector3dc at) {
        VoxelSample sample =
                host.streamer()
                        .sample(
                                Units.voxelAt(at.x()),
                                Units.voxelAt(at.y()),
                                Units.voxelAt(at.z()));
        Palette palette = host.streamer().palette();
        return sample.accuracy() == VoxelSample.Accuracy.EXACT
                && palette.isOpaque(sample.id())
                && palette.material(sample.id()).density()
                        >= host.physics().config().foliageDensity();
    }
}
