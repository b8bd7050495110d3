package org.ragnavoxel.render;

import java.util.Objects;
import java.util.Optional;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.ThreadGuard;

/**
 * A perspective camera in world metres. With no yaw, pitch or roll it looks along -Z, with +X to
 * its right. For one thread at a time. An application's camera belongs to the thread that runs it
 * and to that thread's systems, and throws on any other.
 */
public final class Camera {
    private static final double MAX_PITCH = Math.toRadians(89.9);

    private final Vector3d position = new Vector3d();
    private final Vector3d forward = new Vector3d(0, 0, -1);
    private final Vector3d right = new Vector3d(1, 0, 0);
    private final Vector3d up = new Vector3d(0, 1, 0);
    private final @Nullable ThreadGuard guard;
    private double yaw;
    private double pitch;
    private double roll;
    private double fieldOfView = Math.toRadians(70);

    /** Makes a camera at zero with a vertical field of view of 70°. */
    public Camera() {
        guard = null;
    }

    /** Makes such a camera for the thread of a guard, and for the systems that it waits for. */
    public Camera(ThreadGuard guard) {
        this.guard = Objects.requireNonNull(guard, "guard");
    }

    /** Returns a live view of the position. */
    public Vector3dc position() {
        checkThread();
        return position;
    }

    /** Moves the camera, and throws for a position that is NaN or outside the world. */
    public Camera setPosition(double x, double y, double z) {
        checkThread();
        double furthest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
        if (!(furthest <= Units.WORLD_LIMIT_METRES)) {
            throw new IllegalArgumentException(
                    "Camera position (%s, %s, %s) is not within 33,000 km of zero"
                            .formatted(x, y, z));
        }
        position.set(x, y, z);
        return this;
    }

    /** Moves the camera, and throws for a position that is NaN or outside the world. */
    public Camera setPosition(Vector3dc metres) {
        return setPosition(metres.x(), metres.y(), metres.z());
    }

    /** Returns the turn to the left about +Y, in radians from -π to π. */
    public double yaw() {
        checkThread();
        return yaw;
    }

    /** Returns the tilt upwards, in radians. */
    public double pitch() {
        checkThread();
        return pitch;
    }

    /**
     * Turns the camera, which keeps its roll. The pitch is kept just short of straight up and down.
     */
    public Camera setRotation(double yawRadians, double pitchRadians) {
        checkThread();
        if (!Double.isFinite(yawRadians) || !Double.isFinite(pitchRadians)) {
            throw new IllegalArgumentException(
                    "Camera yaw %s and pitch %s must be finite"
                            .formatted(yawRadians, pitchRadians));
        }
        yaw = Math.IEEEremainder(yawRadians, 2 * Math.PI);
        pitch = Math.clamp(pitchRadians, -MAX_PITCH, MAX_PITCH);
        double level = Math.cos(pitch);
        forward.set(-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);
        right.set(Math.cos(yaw), 0, -Math.sin(yaw));
        right.cross(forward, up);
        if (roll != 0) {
            right.mul(Math.cos(roll)).fma(Math.sin(roll), up).cross(forward, up);
        }
        return this;
    }

    /** Returns the lean to the left about the line of sight, in radians from -π to π. */
    public double roll() {
        checkThread();
        return roll;
    }

    /** Leans the camera to the left, so that the picture's right edge rises in the world. */
    public Camera setRoll(double radians) {
        checkThread();
        if (!Double.isFinite(radians)) {
            throw new IllegalArgumentException("Camera roll must be finite, not " + radians);
        }
        roll = Math.IEEEremainder(radians, 2 * Math.PI);
        return setRotation(yaw, pitch);
    }

    /** Turns the camera towards a point in world metres. */
    public Camera lookAt(double x, double y, double z) {
        checkThread();
        double dx = x - position.x;
        double dy = y - position.y;
        double dz = z - position.z;
        double level = Math.hypot(dx, dz);
        return setRotation(level == 0 ? yaw : Math.atan2(-dx, -dz), Math.atan2(dy, level));
    }

    /** Turns the camera towards a point in world metres. */
    public Camera lookAt(Vector3dc metres) {
        return lookAt(metres.x(), metres.y(), metres.z());
    }

    /**
     * Returns the unit vector from the camera through a place in a picture, as a new vector. All
     * four lengths are in the same pixels, counted from the top left corner.
     *
     * @see org.ragnavoxel.app.Application#pointerDirection
     */
    public Vector3d directionThrough(double x, double y, double width, double height) {
        checkThread();
        double focal = focalPixels(width, height);
        return new Vector3d(forward)
                .fma((x - width / 2) / focal, right)
                .fma((height / 2 - y) / focal, up)
                .normalize();
    }

    /**
     * Returns where a point in world metres appears in a picture of a size, in its pixels from the
     * top left corner. That may be outside the picture. A point behind the camera gives nothing.
     */
    public Optional<Vector2d> project(Vector3dc metres, double width, double height) {
        checkThread();
        var to = new Vector3d(metres).sub(position);
        double depth = to.dot(forward);
        double scale = focalPixels(width, height) / depth;
        return depth > 0
                ? Optional.of(
                        new Vector2d(
                                width / 2 + scale * to.dot(right), height / 2 - scale * to.dot(up)))
                : Optional.empty();
    }

    /** A minimised window's picture has no pixels, and counts as one pixel high. */
    private double focalPixels(double width, double height) {
        if (!(width >= 0 && height >= 0 && Double.isFinite(width + height))) {
            throw new IllegalArgumentException(
                    "A picture cannot be %s x %s pixels".formatted(width, height));
        }
        return (height == 0 ? 1 : height) / (2 * Math.tan(fieldOfView / 2));
    }

    /** Returns a live view of the unit vector that the camera looks along. */
    public Vector3dc forward() {
        checkThread();
        return forward;
    }

    /** Returns a live view of the unit vector to the right of the picture. */
    public Vector3dc right() {
        checkThread();
        return right;
    }

    /** Returns a live view of the unit vector to the top of the picture. */
    public Vector3dc up() {
        checkThread();
        return up;
    }

    /** Returns the vertical field of view in radians. */
    public double fieldOfView() {
        checkThread();
        return fieldOfView;
    }

    /** Sets the vertical field of view, above 0 and below π. */
    public Camera setFieldOfView(double radians) {
        checkThread();
        if (!(radians > 0 && radians < Math.PI)) {
            throw new IllegalArgumentException(
                    "The field of view is in radians, above 0 and below π, not " + radians);
        }
        fieldOfView = radians;
        return this;
    }

    private void checkThread() {
        if (guard != null) {
            guard.requireOwnerOrSystem("The camera");
        }
    }
}
