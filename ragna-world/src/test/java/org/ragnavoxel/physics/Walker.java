package org.ragnavoxel.physics;

import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/** A character in a lab. */
record Walker(Lab lab, Entity entity, CharacterController legs) {
    static Walker person(Lab lab, double x, double y, double z) {
        return of(lab, x, y, z, CharacterController.builder());
    }

    static Walker of(Lab lab, double x, double y, double z, CharacterController.Builder builder) {
        CharacterController legs = builder.build();
        return new Walker(lab, lab.world.create(Transform.at(x, y, z), legs), legs);
    }

    Walker move(double x, double y, double z) {
        legs.move(Lab.at(x, y, z));
        return this;
    }

    Vector3d feet() {
        return lab.position(entity);
    }
}
