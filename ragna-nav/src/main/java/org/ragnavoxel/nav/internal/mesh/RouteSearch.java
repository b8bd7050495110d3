package org.ragnavoxel.nav.internal.mesh;

import java.util.List;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.Voxels;

/** One attempt at a route, which can stop after any polygon and go on in a later step. */
public final class RouteSearch {
    /** A goal that is on no floor is approached by way of a floor this near, if there is one. */
    private static final double APPROACH_METRES = 3;

    /** Of ways that are within 1% of each other, this prefers the one that has got further. */
    private static final double TIE_BREAK = 1.01;

    private static final int MOST_POLYGONS = 400_000;

    /** How far from a {@link Goal#MARK} its floor may be, and how near a route comes to that. */
    private static final double MARK_METRES = 4;

    private static final double MARK_SLACK_METRES = 1;
    private static final double AREA_METRES = 16;

    /** Where a route ends. */
    public enum Goal {
        POINT,
        /** By the floor nearest to the point, so closely that no wall of a course lies between. */
        MARK,
        /** Anywhere near the point as seen from above. */
        AREA
    }

    /** Which tiles a search may ask for, besides those at its two ends. */
    public enum Builds {
        NONE,
        /** Those within its detour. */
        NEARBY,
        /** Also those along the {@link Barrier} that stops it, and from there to the goal. */
        AROUND
    }

    /**
     * What to search for.
     *
     * @param detour how far to the side of the straight line tiles are built
     * @param provisional whether to note how far it has got if it lacks tiles
     */
    public record Query(
            Vector3dc from,
            Vector3dc to,
            Goal goal,
            double detour,
            Builds builds,
            boolean provisional) {}

    final Mesh mesh;
    final Query query;

    private final long asOf;
    private final Nearest start;
    private Nearest goal;
    private Nearest nearest;
    private int nearestNode = Nodes.NONE;

    /** How many of the visited nodes have been offered to {@link #nearest}. */
    private int offered;

    private boolean known;
    private boolean onFloor;
    private boolean done;
    private double widest;
    private @Nullable Route route;
    private @Nullable Route provisional;

    RouteSearch(Mesh mesh, Query query, long asOf) {
        this.mesh = mesh;
        this.query = query;
        this.asOf = asOf;
        double height = Voxels.metres(mesh.gait.height());
        double beside = mesh.gait.radius() * Patch.CELL_METRES + 0.5;
        start =
                new Nearest(
                        query.from,
                        MeshSearch.START_METRES + beside,
                        MeshSearch.START_METRES + height);
        goal =
                switch (query.goal) {
                    case POINT -> new Nearest(query.to, beside, height + 0.5);
                    case MARK -> new Nearest(query.to, MARK_METRES + beside, MARK_METRES + height);
                    case AREA -> new Nearest(query.to, AREA_METRES, Double.POSITIVE_INFINITY);
                };
        nearest = goal;
        boolean located = mesh.locate(start, asOf);
        done = start.polygon == null;
        if (done) {
            route = located ? Route.NOWHERE : null;
            return;
        }
        known = query.goal == Goal.AREA || mesh.locate(goal, asOf);
        onFloor = query.goal != Goal.POINT || goal.polygon != null;
        if (query.goal == Goal.MARK && goal.polygon != null) {
            goal = new Nearest(goal.point, MARK_SLACK_METRES, 2 * MARK_SLACK_METRES);
        } else if (known && !onFloor) {
            goal = new Nearest(query.to, beside + APPROACH_METRES, Double.POSITIVE_INFINITY);
            known = mesh.locate(goal, asOf);
        }
    }

    public boolean isDone() {
        return done;
    }

    /** Returns the route, or null if it is not done or tiles have to be built first. */
    public @Nullable Route route() {
        return route;
    }

    /** Returns how far it has got, if it wanted that and only lacks new tiles. */
    public @Nullable Route provisional() {
        return provisional;
    }

    /** Returns the longest way from start to goal by a tile that it has looked at in vain. */
    public double widestMetres() {
        return widest;
    }

    void begin(AStar star) {
        Vector3dc aim = goal.polygon == null ? goal.place : goal.point;
        star.begin(Objects.requireNonNull(start.polygon), start.point, aim, TIE_BREAK, asOf);
        star.range =
                AStar.length(aim.x() - start.point.x, aim.z() - start.point.z) + 2 * query.detour;
        star.barrier = query.builds == Builds.AROUND ? new Barrier() : null;
        nearest = new Nearest(query.to, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        nearestNode = Nodes.NONE;
        offered = 0;
    }

    /** Searches on, until it is done or has done so much work. */
    void advance(AStar star, int work) {
        long limit = star.work + work;
        while (star.work < limit) {
            int next = star.visitedCount < MOST_POLYGONS ? star.next() : Nodes.NONE;
            if (next == Nodes.NONE) {
                stopShort(star);
                done = true;
                return;
            }
            Polygon polygon = star.nodes.polygon(next);
            if (isGoal(polygon)) {
                var found =
                        new Route(Funnel.pull(start.point, star.nodes, next, goal.point), onFloor);
                provisional = star.metUnderWay && query.provisional ? found.onFoot() : null;
                route = star.metUnderWay ? null : found;
                done = true;
                return;
            }
            star.expand(next, polygon);
        }
        offerVisited(star);
    }

    private boolean isGoal(Polygon polygon) {
        Polygon target = goal.polygon;
        if (query.goal != Goal.POINT && known) {
            goal.offer(polygon, 0);
        } else if (target != null && polygon.slot == target.slot && polygon.tile != target.tile) {
            // The goal's tile has been rebuilt since the search began.
            goal = goal.anew();
            goal.offer(polygon.tile);
        }
        return polygon == goal.polygon;
    }

    private void stopShort(AStar star) {
        if (star.visitedCount < MOST_POLYGONS && (!known || star.lacksTiles())) {
            if (query.builds != Builds.NONE) {
                star.wantMissing();
            }
            provisional = query.provisional && !star.metStale ? nearestRoute(star).onFoot() : null;
            return;
        }
        Route near = nearestRoute(star);
        List<TileSlot> along =
                star.barrier == null || nearestNode == Nodes.NONE
                        ? List.of()
                        : star.barrier.follow(star.nodes.polygon(nearestNode).tile.slot);
        if (!along.isEmpty()) {
            // Both ways keep step, or the quicker worker would decide which way around is found.
            if (!star.metUnderWay) {
                along.forEach(slot -> mesh.want(slot, asOf));
            }
            provisional = query.provisional ? near.onFoot() : null;
            return;
        }
        // The goal may lie where its polygon touches another at a corner alone.
        boolean touches =
                onFloor
                        && goal.polygon != null
                        && near.stops().getLast().position().distance(goal.point)
                                < Patch.CELL_METRES;
        route = new Route(near.stops(), touches);
    }

    /** A drop with no way back is not worth getting a little nearer, and nor is a long walk. */
    private void offerVisited(AStar star) {
        for (; offered < star.visitedCount; offered++) {
            int node = star.visited[offered];
            Polygon polygon = star.nodes.polygon(node);
            TileSlot slot = polygon.slot;
            widest =
                    Math.max(
                            widest,
                            slot.distance(start.point.x, start.point.z)
                                    + slot.distance(query.to.x(), query.to.z()));
            if (!star.nodes.committed[node]) {
                nearest.offer(polygon, star.nodes.spent[node] / 200);
                nearestNode = nearest.polygon == polygon ? node : nearestNode;
            }
        }
    }

    private Route nearestRoute(AStar star) {
        offerVisited(star);
        return nearestNode == Nodes.NONE
                ? Route.NOWHERE
                : new Route(
                        Funnel.pull(start.point, star.nodes, nearestNode, nearest.point), false);
    }
}
