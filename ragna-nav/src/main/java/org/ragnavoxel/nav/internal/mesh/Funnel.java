package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3dc;
import org.ragnavoxel.nav.internal.mesh.Route.Stop;

/** Pulls the way that a search has found taut through its portals (the funnel algorithm). */
final class Funnel {
    /** A straight stretch gets a stop where the floor strays this far from it in height. */
    private static final double MOST_SAG_METRES = 0.3;

    /** The floor is looked at where a portal is crossed, and no more often than this. */
    private static final double SAMPLE_METRES = 3;

    private final Polygon origin;
    private final Portal[] portals;
    private final List<Stop> stops;

    private Funnel(Polygon origin, Portal[] portals) {
        this.origin = origin;
        this.portals = portals;
        stops = new ArrayList<>(portals.length + 2);
    }

    /** Follows the parents of a node back to the start. */
    static List<Stop> pull(Vector3dc start, Nodes nodes, int last, Vector3dc end) {
        var funnel = new Funnel(nodes.polygon(Nodes.START), nodes.wayTo(last));
        funnel.stop(funnel.origin, start.x(), start.z());
        int first = 1;
        for (int i = 1; i <= funnel.portals.length; i++) {
            Link link = funnel.portal(i).link();
            if (link != null) {
                funnel.pull(first, i, link.from());
                Vector3dc to = link.to();
                funnel.stops.add(
                        new Stop(
                                to.x(),
                                to.y(),
                                to.z(),
                                link.crossing(),
                                link.jumpMetres(),
                                link.entity()));
                first = i + 1;
            }
        }
        funnel.pull(first, funnel.portals.length + 1, end);
        return funnel.stops;
    }

    /** Returns the portal into a polygon of the corridor. */
    private Portal portal(int index) {
        return portals[index - 1];
    }

    private Polygon polygon(int index) {
        return index == 0 ? origin : Objects.requireNonNull(portal(index).to());
    }

    /** Goes from the last stop through the portals from one up to another, and then to a point. */
    private void pull(int first, int end, Vector3dc goal) {
        for (int from = first; from <= end; ) {
            Stop apex = stops.getLast();
            // The two sides of what can be seen from the apex, and the portals that bound them.
            double ax = 0;
            double az = 0;
            double bx = 0;
            double bz = 0;
            int atA = from;
            int atB = from;
            int corner = end;
            double x = goal.x();
            double z = goal.z();
            for (int i = from; i <= end; i++) {
                Portal portal = i < end ? portal(i) : null;
                double nextAx = (portal == null ? goal.x() : portal.ax()) - apex.x();
                double nextAz = (portal == null ? goal.z() : portal.az()) - apex.z();
                double nextBx = (portal == null ? goal.x() : portal.bx()) - apex.x();
                double nextBz = (portal == null ? goal.z() : portal.bz()) - apex.z();
                if (i == from
                        && portal != null
                        && nextAx * nextBz - nextAz * nextBx > -1e-9
                        && nextAx * nextBx + nextAz * nextBz <= 1e-9) {
                    // The apex lies on this portal, and so is already through it.
                    from++;
                    continue;
                }
                if (i > from && bx * nextAz - bz * nextAx < 0 && ax * nextAz - az * nextAx <= 0) {
                    corner = atB;
                    x = apex.x() + bx;
                    z = apex.z() + bz;
                    break;
                }
                if (i > from && ax * nextBz - az * nextBx > 0 && bx * nextBz - bz * nextBx >= 0) {
                    corner = atA;
                    x = apex.x() + ax;
                    z = apex.z() + az;
                    break;
                }
                if (i == from || ax * nextAz - az * nextAx <= 0) {
                    ax = nextAx;
                    az = nextAz;
                    atA = i;
                }
                if (i == from || bx * nextBz - bz * nextBx >= 0) {
                    bx = nextBx;
                    bz = nextBz;
                    atB = i;
                }
            }
            straightTo(Math.min(from, corner), corner, x, z);
            from = corner + 1;
        }
    }

    /** Adds a stretch that passes some portals, with stops at the shore and on hills. */
    private void straightTo(int first, int end, double x, double z) {
        Polygon last = polygon(end - 1);
        double y = last.heightAt(x, z);
        double lookedX = stops.getLast().x();
        double lookedZ = stops.getLast().z();
        for (int i = first; i < end; i++) {
            Stop from = stops.getLast();
            Portal portal = portal(i);
            double edgeX = portal.bx() - portal.ax();
            double edgeZ = portal.bz() - portal.az();
            double share =
                    ((portal.ax() - from.x()) * edgeZ - (portal.az() - from.z()) * edgeX)
                            / ((x - from.x()) * edgeZ - (z - from.z()) * edgeX);
            if (share > 0 && share < 1) {
                Polygon before = polygon(i - 1);
                double atX = from.x() + share * (x - from.x());
                double atZ = from.z() + share * (z - from.z());
                boolean due = Math.abs(atX - lookedX) + Math.abs(atZ - lookedZ) > SAMPLE_METRES;
                lookedX = due ? atX : lookedX;
                lookedZ = due ? atZ : lookedZ;
                double level = from.y() + share * (y - from.y());
                if (before.isDeepWater() != polygon(i).isDeepWater()
                        || (due && Math.abs(before.heightAt(atX, atZ) - level) > MOST_SAG_METRES)) {
                    stop(before, atX, atZ);
                }
            }
        }
        stop(last, x, z);
    }

    private void stop(Polygon on, double x, double z) {
        if (stops.isEmpty()
                || Math.abs(stops.getLast().x() - x) + Math.abs(stops.getLast().z() - z) > 1e-6) {
            stops.add(
                    new Stop(
                            x,
                            on.heightAt(x, z),
                            z,
                            on.isDeepWater() ? Crossing.SWIM : Crossing.WALK));
        }
    }
}
