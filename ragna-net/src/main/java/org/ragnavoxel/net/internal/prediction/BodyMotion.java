package org.ragnavoxel.net.internal.prediction;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** The pose and the velocities of a vehicle, or a difference between two such. */
record BodyMotion(Vector3dc position, Quaterniondc rotation, Vector3dc velocity, Vector3dc spin) {
    static final BodyMotion NONE =
            new BodyMotion(new Vector3d(), new Quaterniond(), new Vector3d(), new Vector3d());

    private static final double MAX_SPEED = 1000;

    static BodyMotion of(Transform pose, RigidBody body) {
        return new BodyMotion(pose.position(), pose.rotation(), body.velocity(), body.spin());
    }

    static BodyMotion read(ByteReader in) {
        Transform pose = Poses.readExact(in);
        var velocity = new Vector3d(in.single(), in.single(), in.single());
        var spin = new Vector3d(in.single(), in.single(), in.single());
        if (!(pose.position().length() < Units.WORLD_LIMIT_METRES
                && velocity.length() + spin.length() < MAX_SPEED)) {
            throw ByteReader.damaged("a vehicle's motion is out of range");
        }
        return new BodyMotion(pose.position(), pose.rotation(), velocity, spin);
    }

    void write(ByteWriter out) {
        Poses.writeExact(out, Transform.at(position).withRotation(rotation));
        for (Vector3dc vector : List.of(velocity, spin)) {
            out.single((float) vector.x()).single((float) vector.y()).single((float) vector.z());
        }
    }

    /** Returns the angle of the rotation, from 0 to pi. */
    double radians() {
        return 2
                * Math.atan2(
                        Vector3d.length(rotation.x(), rotation.y(), rotation.z()),
                        Math.abs(rotation.w()));
    }

    BodyMotion plus(BodyMotion change) {
        return new BodyMotion(
                position.add(change.position, new Vector3d()),
                change.rotation.mul(rotation, new Quaterniond()).normalize(),
                velocity.add(change.velocity, new Vector3d()),
                spin.add(change.spin, new Vector3d()));
    }

    BodyMotion minus(BodyMotion other) {
        return other.times(-1).plus(this);
    }

    BodyMotion times(double share) {
        Quaterniond turn = new Quaterniond().slerp(rotation, Math.abs(share));
        return new BodyMotion(
                position.mul(share, new Vector3d()),
                share < 0 ? turn.conjugate() : turn,
                velocity.mul(share, new Vector3d()),
                spin.mul(share, new Vector3d()));
    }
}
