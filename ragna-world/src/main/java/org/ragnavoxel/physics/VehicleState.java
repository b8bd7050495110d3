package org.ragnavoxel.physics;

import java.util.Collections;
import java.util.List;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component in which the physics says what a {@link Vehicle} did in the last step. A vehicle
 * that is loaded goes on from it.
 *
 * @param speed forwards over what it stands on, in metres a second
 * @param steer where the steering has got to, from −1 for left to 1
 * @param wheels in the vehicle's order
 */
public record VehicleState(double speed, double steer, List<WheelState> wheels) {
    /** Checks the speed and the steering, and copies the list. */
    public VehicleState {
        Checks.within("A vehicle's speed", speed, -1e6, 1e6);
        Checks.within("A vehicle's steer", steer, -1, 1);
        wheels = List.copyOf(wheels);
    }

    /** Returns that of an entity with a vehicle, which is all zero before its first step. */
    public static VehicleState of(World world, Entity vehicle) {
        int count = world.get(vehicle, Vehicle.class).wheels().size();
        VehicleState state =
                world.has(vehicle, VehicleState.class)
                        ? world.get(vehicle, VehicleState.class)
                        : null;
        return state != null && state.wheels.size() == count
                ? state
                : new VehicleState(0, 0, Collections.nCopies(count, WheelState.AT_REST));
    }
}
