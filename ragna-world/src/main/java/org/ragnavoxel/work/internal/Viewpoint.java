package org.ragnavoxel.work.internal;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A point that the world is wanted around: where it is, where it is heading and what it sees. */
public final class Viewpoint {
    /** A faster move, in metres a second, is a teleport and says nothing about the path ahead. */
    private static final double MAX_SPEED = 2000;

    private static final double SMOOTHING_SECONDS = 0.15;

    /** A metre along the path counts for this much of a metre away from it. */
    private static final double ALONG_PATH = 0.25;

    private final Vector3d position = new Vector3d();
    private final Vector3d velocity = new Vector3d();

    /** From the position to the end of the path ahead. */
    private final Vector3d path = new Vector3d();

    private final Vector3d forward = new Vector3d(0, 0, -1);
    private final double aheadSeconds;
    private final double aheadMetres;

    /** The sine and cosine of the angle from the middle of the picture to a corner. */
    private double sine;

    private double cosine = -1;
    private boolean placed;
    private final Vector3d milestone = new Vector3d();

    /** The path ahead ends after so many seconds or so many metres, whichever comes first. */
    public Viewpoint(double aheadSeconds, double aheadMetres) {
        this.aheadSeconds = aheadSeconds;
        this.aheadMetres = aheadMetres;
    }

    /** Moves the point, some seconds after the last move, and returns whether anything changed. */
    public boolean moveTo(Vector3dc to, double seconds) {
        double metres = to.distance(position);
        if (placed && metres == 0 && (seconds == 0 || path.lengthSquared() == 0)) {
            return false;
        }
        if (placed && seconds > 0 && metres <= MAX_SPEED * seconds) {
            double share = Math.min(1, seconds / SMOOTHING_SECONDS);
            velocity.mul(1 - share).fma(share / seconds, to.sub(position, path));
        } else {
            velocity.zero();
        }
        double speed = velocity.length();
        velocity.mul(speed < 0.1 ? 0 : Math.min(aheadSeconds, aheadMetres / speed), path);
        position.set(to);
        placed = true;
        return true;
    }

    /** Takes the view of a camera, and returns whether it turned. Without one, all is in view. */
    public boolean look(Vector3dc direction, double fieldOfView, double aspect) {
        boolean turned = !forward.equals(direction, 0);
        forward.set(direction);
        double tangent = Math.tan(fieldOfView / 2) * Math.sqrt(1 + aspect * aspect);
        cosine = 1 / Math.sqrt(1 + tangent * tangent);
        sine = tangent * cosine;
        return turned;
    }

    /** Returns true once for each time that it has got some metres away from where it last did. */
    public boolean passedMilestone(double metres) {
        boolean passed = milestone.distance(position) > metres;
        if (passed) {
            milestone.set(position);
        }
        return passed;
    }

    /** Returns how fast it has lately moved, in metres a second. */
    public double speed() {
        return velocity.length();
    }

    public Vector3dc position() {
        return position;
    }

    /** Returns the distance to a cube, given its lowest corner; all in metres. */
    public double distanceTo(double x, double y, double z, double edge) {
        return distanceFromPath(0, x, y, z, edge);
    }

    /** Returns the distance to a square column of endless height. */
    public double distanceToColumn(double x, double z, double edge) {
        return distanceTo(x, position.y, z, edge);
    }

    /** Like {@link #distanceTo}, but what lies along the path ahead counts as nearer. */
    public double nearness(double x, double y, double z, double edge) {
        double lengthSquared = path.lengthSquared();
        double direct = distanceTo(x, y, z, edge);
        if (lengthSquared == 0) {
            return direct;
        }
        double towards =
                path.dot(
                        x + edge / 2 - position.x,
                        y + edge / 2 - position.y,
                        z + edge / 2 - position.z);
        double share = Math.clamp(towards / lengthSquared, 0, 1);
        double along = ALONG_PATH * share * Math.sqrt(lengthSquared);
        return Math.min(direct, along + distanceFromPath(share, x, y, z, edge));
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

    private double distanceFromPath(double share, double x, double y, double z, double edge) {
        double dx = gap(position.x + share * path.x, x, edge);
        double dy = gap(position.y + share * path.y, y, edge);
        double dz = gap(position.z + share * path.z, z, edge);
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    static double gap(double point, double min, double edge) {
        return Math.max(0, Math.max(min - point, point - min - edge));
    }
}
