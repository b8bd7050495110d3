package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.ThirdPersonCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.VehicleState;

/**
 * A player in a car or a boat. The camera follows it, and in the first seat the controls drive it.
 */
public final class Driver {
    private final World world;
    private final Controls controls;
    private final Seated seated;

    Driver(Sandbox game, Seated seated) {
        this.seated = seated;
        world = game.world();
        controls = game.controls();
    }

    public Entity entity() {
        return seated.vehicle();
    }

    public Vector3d position() {
        return world.get(entity(), Transform.class).position();
    }

    public Vector3d forward() {
        return world.get(entity(), Transform.class).forward();
    }

    public VehicleState state() {
        return VehicleState.of(world, entity());
    }

    boolean sitsAs(@Nullable Seated now) {
        return seated.equals(now) && world.alive(entity());
    }

    void step() {
        if (!world.has(entity(), ThirdPersonCamera.class)) {
            world.add(entity(), ThirdPersonCamera.chasing(6, 1.4));
        }
        if (seated.driving()) {
            world.add(
                    entity(),
                    VehicleControls.of(controls.ahead.value(), controls.sideways.value())
                            .withHandbrake(controls.jump.held()));
        }
    }

    void getOut() {
        if (world.alive(entity())) {
            world.remove(entity(), ThirdPersonCamera.class);
        }
    }
}
