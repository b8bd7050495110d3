package org.ragnavoxel.work.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.ragnavoxel.render.Camera;

/** Where the world is seen from, as far as it decides what is wanted and how soon. */
public final class Viewpoint {
    private final Vector3d position = new Vector3d();
    private final Vector3f forward = new Vector3f(0, 0, -1);

    /** The sine and cosine of the angle from the middle of the picture to a corner. */
    private double sine = 1;

    private double cosine;

    /** Copies a camera whose picture is {@code aspect} times as wide as high. */
    public void set(Camera camera, double aspect) {
        position.set(camera.position());
        forward.set(camera.forward());
        double tangent = Math.tan(camera.fieldOfView() / 2) * Math.sqrt(1 + aspect * aspect);
        cosine = 1 / Math.sqrt(1 + tangent * tangent);
        sine = tangent * cosine;
    }

    public Vector3dc position() {
        return position;
    }

    /** Returns the distance to a cube, given its lowest corner; all in metres. */
    public double distanceTo(double x, double y, double z, double edge) {
        double dx = gap(position.x, x, edge);
        double dy = gap(position.y, y, edge);
        double dz = gap(position.z, z, edge);
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    /** Returns the distance to a square column of endless height. */
    public double distanceToColumn(double x, double z, double edge) {
        return distanceTo(x, position.y, z, edge);
    }

    /** Returns whether the sphere around a cube meets the cone around the picture. */
    public boolean mayShow(double x, double y, double z, double edge) {
        double dx = x + edge / 2 - position.x;
        double dy = y + edge / 2 - position.y;
        double dz = z + edge / 2 - position.z;
        double along = dx * forward.x + dy * forward.y + dz * forward.z;
        double across = Math.sqrt(Math.max(0, dx * dx + dy * dy + dz * dz - along * along));
        return across * cosine - along * sine <= edge * Math.sqrt(3) / 2;
    }

    private static double gap(double point, double min, double edge) {
        return Math.max(0, Math.max(min - point, point - min - edge));
    }
}
