package org.ragnavoxel.physics;

import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.character.PlacedLadder;

/** Tells a simulation's characters where a world's ladders are. */
final class LadderSync implements SimulationFeature {
    private final Query2<Transform, Ladder> ladders;
    private final Simulation simulation;

    LadderSync(World world, Simulation simulation) {
        ladders = world.query(Transform.class, Ladder.class);
        this.simulation = simulation;
    }

    @Override
    public void exchange() {
        simulation.stepper.ladders.clear();
        if (!simulation.characters.isEmpty()) {
            ladders.forEach(
                    (entity, at, ladder) -> {
                        if (BodyPose.canBe(at)) {
                            simulation.stepper.ladders.add(
                                    new PlacedLadder(
                                            entity,
                                            new BodyPose().set(at),
                                            at.scale() * ladder.widthMetres(),
                                            at.scale() * ladder.heightMetres()));
                        }
                    });
        }
    }
}
