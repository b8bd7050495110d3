package org.ragnavoxel.physics.internal.body;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.physx.PhysxScene;

/** Keeps the origin of PhysX's floats near what matters most. */
final class SimulationOrigin {
    private static final double REBASE_METRES = 512;

    /** Further from the origin, a float's steps pass 2 mm, and things wait for it to come back. */
    private static final double RANGE_METRES = 16_000;

    private SimulationOrigin() {}

    /**
     * Follows the camera or else the first focus, the first character, or whichever body is left.
     */
    static void follow(PhysxScene scene, List<Vector3dc> foci, Simulation simulation) {
        Vector3dc lead = leadOf(scene, foci, simulation);
        if (lead != null && isFar(scene, lead)) {
            scene.moveOrigin(lead);
            // What was far away has lost digits in PhysX, and none here.
            if (simulation.terrain != null) {
                simulation.terrain.ground.originMoved(scene);
            }
            simulation.bodies.forEach(body -> body.replace(scene));
            simulation.characters.forEach(character -> character.teleported = true);
        }
    }

    static boolean isInRange(PhysxScene scene, SimulationMember member) {
        return member.pose.position.distance(scene.origin()) < RANGE_METRES && member.isInWorld();
    }

    private static @Nullable Vector3dc leadOf(
            PhysxScene scene, List<Vector3dc> foci, Simulation simulation) {
        if (!foci.isEmpty()) {
            return foci.getFirst();
        }
        if (!simulation.characters.isEmpty()) {
            return simulation.characters.getFirst().pose.position;
        }
        List<Body> bodies = simulation.bodies;
        return !bodies.isEmpty()
                        && bodies.stream().allMatch(body -> isFar(scene, body.pose.position))
                ? bodies.getFirst().pose.position
                : null;
    }

    private static boolean isFar(PhysxScene scene, Vector3dc point) {
        return point.distance(scene.origin()) >= REBASE_METRES;
    }
}
