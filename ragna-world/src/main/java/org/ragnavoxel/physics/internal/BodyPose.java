package org.ragnavoxel.physics.internal;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A position in world metres and a rotation, both of which can be changed. */
public final class BodyPose {
    public final Vector3d position = new Vector3d();
    public final Quaterniond rotation = new Quaterniond();

    public BodyPose set(BodyPose other) {
        position.set(other.position);
        rotation.set(other.rotation);
        return this;
    }

    public Vector3d toWorld(Vector3dc local, Vector3d out) {
        return rotation.transformUnit(local, out).add(position);
    }

    public Vector3d toLocal(Vector3dc world, Vector3d out) {
        return rotation.transformInverseUnit(world.sub(position, out));
    }
}
