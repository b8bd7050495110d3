package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.internal.load.LoadLimits;
import org.ragnavoxel.destruction.internal.load.UnfinishedDamage;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.checks.Checks;

/** Gives the components of physics their names and saved forms. */
final class PhysicsComponents {
    /** The saved form of a {@link VoxelShape}, whose hulls are fitted again when it is read. */
    record ShapeData(
            VoxelVolume cells, double pivotX, double pivotY, double pivotZ, double foliageDensity) {
        static ShapeData of(VoxelShape shape) {
            Vector3dc pivot = shape.pivot();
            return new ShapeData(
                    shape.cells(),
                    pivot.x(),
                    pivot.y(),
                    pivot.z(),
                    shape.materials().foliageDensity());
        }

        VoxelShape toShape() {
            VoxelShape shape =
                    VoxelShape.of(
                            cells,
                            new PhysicsMaterials(cells.palette(), foliageDensity),
                            Checks.inWorld("A pivot", new Vector3d(pivotX, pivotY, pivotZ)));
            if (shape == null) {
                throw new IllegalArgumentException("A shape has no solid voxel");
            }
            return Collider.requireNearPivot(shape);
        }
    }

    private PhysicsComponents() {}

    /**
     * Registers them, unless that is done. Only a piece and a breakable object are saved for these.
     */
    static void register(ComponentRegistry registry) {
        if (registry.find(Debris.class).isPresent()) {
            return;
        }
        ObjectComponents.register(registry);
        registry.sharedCodec(VoxelShape.class, ShapeData.class, ShapeData::of, ShapeData::toShape);
        registry.sharedCodec(
                Collider.class, Collider.Data.class, Collider::toData, Collider::fromData);
        registry.codec(RigidBody.class, RigidBody.Data.class, RigidBody::toData, RigidBody::new);
        registry.codec(
                CharacterState.class,
                CharacterState.Data.class,
                CharacterState::toData,
                CharacterState::fromData);
        registry.codec(
                CharacterController.class,
                CharacterController.Data.class,
                CharacterController::toData,
                CharacterController::fromData);
        registry.sharedCodec(Debris.class, Debris.Data.class, Debris::toData, Debris::fromData);
        registry.register("ragna:rigid_body", RigidBody.class).passive();
        registry.register("ragna:character_controller", CharacterController.class).passive();
        registry.register("ragna:collision_layer", CollisionLayer.class).passive();
        registry.register("ragna:trigger", Trigger.class).passive();
        registry.register("ragna:joint", Joint.class).passive();
        registry.register("ragna:joint_motor", JointMotor.class).passive();
        registry.register("ragna:joint_state", JointState.class).passive();
        registry.register("ragna:jointed", JointSaving.Jointed.class).passive();
        registry.register("ragna:vehicle", Vehicle.class).passive();
        registry.register("ragna:vehicle_controls", VehicleControls.class).passive();
        registry.register("ragna:vehicle_state", VehicleState.class).passive();
        registry.register("ragna:wheel_mount", WheelMount.class).passive();
        registry.register("ragna:flooding", Flooding.class).passive();
        registry.register("ragna:ladder", Ladder.class).passive();
        registry.register("ragna:breakable", Breakable.class);
        registry.register("ragna:load_limits", LoadLimits.class);
        registry.register("ragna:unfinished_damage", UnfinishedDamage.class);
        registry.register("ragna:debris", Debris.class);
    }
}
