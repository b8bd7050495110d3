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

    /** The outward normals of the frustum's four sides, which are zero until there is a view. */
    private final Vector3d[] sides = {
        new Vector3d(), new Vector3d(), new Vector3d(), new Vector3d()
    };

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
    public boolean look(Vector3dc direction, Vector3dc up, double fieldOfView, double aspect) {
        boolean turned = !forward.equals(direction, 0);
        forward.set(direction);
        double tangent = Math.tan(fieldOfView / 2);
        sides[0].set(up).fma(-tangent, forward);
        sides[1].set(up).negate().fma(-tangent, forward);
        sides[2].set(forward).cross(up).fma(-tangent * aspect, forward);
        sides[3].set(up).cross(forward).fma(-tangent * aspect, forward);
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

    /** Returns false if a cube lies wholly beyond a side of the frustum. */
    public boolean mayShow(double x, double y, double z, double edge) {
        double dx = x + edge / 2 - position.x;
        double dy = y + edge / 2 - position.y;
        double dz = z + edge / 2 - position.z;
        for (Vector3d side : sides) {
            double reach = edge / 2 * (Math.abs(side.x) + Math.abs(side.y) + Math.abs(side.z));
            if (side.dot(dx, dy, dz) > reach) {
                return false;
            }
        }
        return true;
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
