package org.ragnavoxel.nav.internal.mesh;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The searches of a mesh, on the world's thread. A search that needs tiles asks for them and gives
 * up, to be run again when some have come. Each takes the number of the last change that it must
 * see, so that a place that changes all the time does not hold it up for ever.
 */
public final class MeshSearch {
    /** How far from the mesh a search may start. */
    static final double START_METRES = 2;

    /** The most that a search for a route does in one call, in polygons. */
    private static final int SLICE = 2500;

    /** What starting a search costs, in polygons. */
    private static final int SEARCH_WORK = 20;

    private final Mesh mesh;
    private final AStar quick;
    private final AStar sliced;
    private final Vector3d scratch = new Vector3d();

    /** The one search that is between two slices. */
    private @Nullable RouteSearch running;

    public MeshSearch(Mesh mesh) {
        this.mesh = mesh;
        quick = new AStar(mesh, false);
        sliced = new AStar(mesh, true);
    }

    /** Returns how many polygons all searches have visited, as a measure of their time. */
    public long work() {
        return quick.work + sliced.work;
    }

    /** Starts a search. One that is not done on return needs calls of {@link #resume}. */
    public RouteSearch route(RouteSearch.Query query, long asOf) {
        quick.work += SEARCH_WORK;
        var search = new RouteSearch(mesh, query, asOf);
        if (!search.isDone()) {
            search.begin(quick);
            search.advance(quick, SLICE);
            quick.end();
        }
        return search;
    }

    /** Returns whether a search is of this mesh, and of that kind. */
    public boolean canResume(RouteSearch search, RouteSearch.Builds builds) {
        return search.mesh == mesh && search.query.builds() == builds;
    }

    /** Does a slice of a long search, or of the one that is ahead of it, which may be abandoned. */
    public void resume(RouteSearch search) {
        if (search.isDone()) {
            return;
        }
        if (running == null) {
            running = search;
            search.begin(sliced);
        }
        running.advance(sliced, SLICE);
        if (running.isDone()) {
            sliced.end();
            running = null;
        }
    }

    /** Returns the nearest point of the mesh within some metres, or null if tiles are lacking. */
    @SuppressWarnings("NullableOptional") // Null is "not yet", as in the other searches.
    public @Nullable Optional<Vector3d> nearest(Vector3dc point, double metres, long asOf) {
        quick.work += SEARCH_WORK;
        // It looks ever further, so that no tile is built beyond the answer.
        for (double reach = Math.min(metres, START_METRES); ; reach = Math.min(metres, 2 * reach)) {
            var nearest = new Nearest(point, reach, reach);
            if (!mesh.locate(nearest, asOf)) {
                return null;
            }
            boolean found = nearest.polygon != null && nearest.point.distance(point) <= reach;
            if (found || reach == metres) {
                return found ? Optional.of(nearest.point) : Optional.empty();
            }
        }
    }

    /** Returns a point that can be reached within a circle, or null if tiles are lacking. */
    @SuppressWarnings("NullableOptional")
    public @Nullable Optional<Vector3d> random(
            Vector3dc from, double metres, RandomGenerator random, long asOf) {
        quick.work += SEARCH_WORK;
        var start = new Nearest(from, START_METRES, START_METRES);
        if (!mesh.want(from.x(), from.z(), metres, asOf) || !mesh.locate(start, asOf)) {
            return null;
        }
        if (start.polygon == null) {
            return Optional.empty();
        }
        double startX = start.point.x;
        double startZ = start.point.z;
        quick.begin(start.polygon, start.point, start.point, 0, asOf);
        List<Polygon> visited = new ArrayList<>();
        for (int next = quick.next(); next != Nodes.NONE; next = quick.next()) {
            Polygon polygon = quick.nodes.polygon(next);
            if (polygon.nearest(startX, startZ, scratch).distance(startX, scratch.y, startZ)
                    <= metres) {
                quick.expand(next, polygon);
                visited.add(polygon);
            }
        }
        // Points are thrown at the circle, and each floor under one has the same chance.
        Vector3d found = new Vector3d(start.point);
        int floors = 0;
        for (int attempt = 0; attempt < 200 && floors == 0; attempt++) {
            double x = startX + metres * random.nextDouble(-1, 1);
            double z = startZ + metres * random.nextDouble(-1, 1);
            for (int i = 0;
                    i < visited.size() && Math.hypot(x - startX, z - startZ) <= metres;
                    i++) {
                Polygon polygon = visited.get(i);
                if (polygon.tile.slot.distance(x, z) == 0
                        && polygon.nearest(x, z, scratch).x == x
                        && scratch.z == z
                        && random.nextInt(++floors) == 0) {
                    found.set(scratch);
                }
            }
        }
        if (floors == 0) {
            // It is shut in, in a small part of the circle.
            visited.get(random.nextInt(visited.size()))
                    .nearest(
                            startX + random.nextDouble(-1, 1) * metres / 2,
                            startZ + random.nextDouble(-1, 1) * metres / 2,
                            scratch);
            found.set(scratch.distance(startX, scratch.y, startZ) <= metres ? scratch : found);
        }
        quick.end();
        return Optional.of(found);
    }
}
