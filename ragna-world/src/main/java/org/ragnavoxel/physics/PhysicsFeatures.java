package org.ragnavoxel.physics;

import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.body.Simulation;

/** Lists what takes part in each step besides bodies and characters, in the order of its calls. */
final class PhysicsFeatures {
    private PhysicsFeatures() {}

    static void install(World world, Simulation simulation) {
        simulation.features.add(new LadderSync(world, simulation));
        simulation.features.add(new ContactListeners(world, simulation));
        simulation.features.add(new TriggerSync(world, simulation));
        simulation.features.add(new JointSync(world, simulation));
        simulation.features.add(new VehicleSync(world, simulation));
        simulation.features.add(new Buoyancy(world, simulation));
        simulation.features.add(new UnloadedSupports(world, simulation));
        simulation.features.add(new Outliner(world, simulation));
    }
}
