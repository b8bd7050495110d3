package org.ragnavoxel.nav;

import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.nav.internal.mesh.Crossing;
import org.ragnavoxel.nav.internal.mesh.Link;
import org.ragnavoxel.nav.internal.mesh.Polygon;
import org.ragnavoxel.physics.PhysicsOutlines.LineSink;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The debug view of a navigation, as lines: the mesh of one profile as far as it is built, and the
 * paths of the agents that have that profile.
 *
 * {@snippet :
 * NavOutlines.of(navigation, NavProfile.person()).draw(camera().position(), 20, overlay()::worldLine);
 * }
 */
public final class NavOutlines {
    private static final int WALL = 0xFF20E0FF;
    private static final int INSIDE = 0x6020E0FF;
    private static final int WATER = 0xA02050FF;
    private static final int LEAP = 0xB0FF9020;
    private static final int MARKED = 0xFFFF30FF;
    private static final int PATH = 0xFFFFF020;
    private static final int PARTIAL_PATH = 0xFFFF3020;

    /** Lines lie this far over the floor, and follow it in pieces of this length. */
    private static final double LIFT_METRES = 0.05;

    private static final double PIECE_METRES = 0.5;

    private final Navigation navigation;
    private final NavProfile profile;

    private NavOutlines(Navigation navigation, NavProfile profile) {
        this.navigation = Objects.requireNonNull(navigation, "navigation");
        this.profile = Objects.requireNonNull(profile, "profile");
    }

    /** Returns the view of one profile. */
    public static NavOutlines of(Navigation navigation, NavProfile profile) {
        return new NavOutlines(navigation, profile);
    }

    /**
     * Gives out the lines of what lies near a point. It builds no tile.
     *
     * @param metres how near, at most 1,000
     */
    public void draw(Vector3dc around, double metres, LineSink lines) {
        Vector3d centre = new Vector3d(Checks.inWorld("A point", around));
        Checks.within("metres", metres, 0, 1000);
        Objects.requireNonNull(lines, "lines");
        Atlas atlas = navigation.atlas();
        if (atlas != null && profile.medium() == NavProfile.Medium.GROUND) {
            atlas.layer(profile)
                    .mesh()
                    .forEach(
                            centre,
                            metres,
                            polygon -> draw(polygon, lines),
                            link -> draw(link, lines));
        }
        for (Pilot pilot : navigation.pilots()) {
            if (pilot.agent.profile().equals(profile) && pilot.feet.distance(centre) <= metres) {
                draw(pilot.path(), lines);
            }
        }
    }

    /** Gives out the lines of a path, such as one that a query has found. */
    public static void draw(NavPath path, LineSink lines) {
        List<NavPath.Waypoint> points = path.waypoints();
        for (int i = 1; i < points.size(); i++) {
            lines.line(
                    points.get(i - 1).position().add(0, 4 * LIFT_METRES, 0, new Vector3d()),
                    points.get(i).position().add(0, 4 * LIFT_METRES, 0, new Vector3d()),
                    path.reachesGoal() ? PATH : PARTIAL_PATH);
        }
    }

    private static void draw(Polygon polygon, LineSink lines) {
        var from = new Vector3d();
        var to = new Vector3d();
        for (int edge = 0; edge < polygon.cornerCount(); edge++) {
            double dx = polygon.x(edge + 1) - polygon.x(edge);
            double dz = polygon.z(edge + 1) - polygon.z(edge);
            int pieces = (int) Math.ceil(Math.hypot(dx, dz) / PIECE_METRES);
            for (int i = 0; i <= pieces; i++) {
                from.set(to);
                to.set(polygon.x(edge) + dx * i / pieces, 0, polygon.z(edge) + dz * i / pieces);
                to.y = polygon.heightAt(to.x, to.z) + LIFT_METRES;
                if (i > 0) {
                    lines.line(
                            from,
                            to,
                            polygon.isWall(edge) ? WALL : polygon.isDeepWater() ? WATER : INSIDE);
                }
            }
        }
    }

    private static void draw(Link link, LineSink lines) {
        boolean leaps = link.crossing() == Crossing.JUMP || link.crossing() == Crossing.DROP;
        Vector3d from = link.from().add(0, LIFT_METRES, 0, new Vector3d());
        Vector3d to = link.to().add(0, LIFT_METRES, 0, new Vector3d());
        Vector3d bend = from.lerp(to, 0.5, new Vector3d());
        bend.y = Math.max(from.y + link.jumpMetres(), Math.max(from.y, to.y));
        lines.line(from, bend, leaps ? LEAP : MARKED);
        lines.line(bend, to, leaps ? LEAP : MARKED);
    }
}
