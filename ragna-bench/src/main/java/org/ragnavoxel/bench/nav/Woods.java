package org.ragnavoxel.bench.nav;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.bench.harness.Suite;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.nav.NavPath;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.nav.Navigation;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;

/** Wooded hills of the reference world, with their tiles built, and a grid of the same floor. */
final class Woods implements AutoCloseable {
    static final double CENTRE_X = 4;
    static final double CENTRE_Z = -508;

    private static final double CELL_METRES = 0.25;

    /** The grid has no jumps and no water. */
    private static final NavProfile WALKER =
            NavProfile.person().withJumps(0, 0, 0).withSwimming(false);

    private record Trip(int start, int goal, Vector3dc from, Vector3dc to) {}

    final double tileMillis;

    private final ReferenceWorld land = new ReferenceWorld(1);
    private final World world = new World();
    private final ChunkStreamer streamer = new ChunkStreamer(land, StreamingConfig.defaults());
    private final Navigation navigation = new Navigation(world).attach(streamer);
    private final GridSearch grid;
    private final List<Trip> trips = new ArrayList<>();
    private double ourMetres;
    private double theirMetres;

    /**
     * Picks trips of a length through the centre, in so many directions, and compares the sides.
     */
    Woods(double metres, int directions) {
        double reach = metres / 2 + 7;
        long start = System.nanoTime();
        navigation.prepare(WALKER, new Vector3d(CENTRE_X, 0, CENTRE_Z), reach);
        navigation.awaitSettled();
        tileMillis = (System.nanoTime() - start) / 1e6 / navigation.stats().tiles();
        var walkable = new BitSet();
        int cells = (int) ((reach - 1) / CELL_METRES);
        for (int z = -cells; z <= cells; z++) {
            for (int x = -cells; x <= cells; x++) {
                Vector3d point = pointOf(cell(x, z));
                walkable.set(
                        cell(x, z),
                        navigation
                                .nearestPoint(WALKER, point, 0.5)
                                .join()
                                .filter(
                                        floor ->
                                                floor.distance(point.x, floor.y, point.z)
                                                        < CELL_METRES / 2)
                                .isPresent());
            }
        }
        grid = new GridSearch(walkable::get);
        for (int i = 0; i < directions; i++) {
            int x = (int) (Math.cos(Math.TAU * (i + 0.5) / directions) * metres / 2 / CELL_METRES);
            int z = (int) (Math.sin(Math.TAU * (i + 0.5) / directions) * metres / 2 / CELL_METRES);
            var trip =
                    new Trip(cell(x, z), cell(-x, -z), pointOf(cell(x, z)), pointOf(cell(-x, -z)));
            int[] theirs = grid.path(trip.start, trip.goal);
            if (theirs.length > 0) {
                compare(trip, theirs);
            }
        }
        Suite.requireSame("most trips have a way", true, 2 * trips.size() > directions);
        Suite.requireSame("our paths are no longer", true, ourMetres <= theirMetres);
    }

    private void compare(Trip trip, int[] theirs) {
        NavPath ours = navigation.findPath(WALKER, trip.from, trip.to).join();
        Suite.requireSame("reaching " + trip.to, true, ours.reachesGoal());
        trips.add(trip);
        for (int i = 1; i < theirs.length; i++) {
            int offset = Math.abs(theirs[i] - theirs[i - 1]);
            theirMetres +=
                    CELL_METRES * (offset == 1 || offset == GridSearch.EDGE ? 1 : Math.sqrt(2));
        }
        for (int i = 1; i < ours.waypoints().size(); i++) {
            Vector3dc from = ours.waypoints().get(i - 1).position();
            Vector3dc to = ours.waypoints().get(i).position();
            ourMetres += from.distance(to.x(), from.y(), to.z());
        }
    }

    private static int cell(int x, int z) {
        return (z + GridSearch.EDGE / 2) * GridSearch.EDGE + x + GridSearch.EDGE / 2;
    }

    private Vector3d pointOf(int cell) {
        double x = CENTRE_X + (cell % GridSearch.EDGE - GridSearch.EDGE / 2.0 + 0.5) * CELL_METRES;
        double z =
                CENTRE_Z
                        + (Math.floorDiv(cell, GridSearch.EDGE) - GridSearch.EDGE / 2.0 + 0.5)
                                * CELL_METRES;
        return new Vector3d(x, land.heightAt(x, z), z);
    }

    /** Returns how long our paths are on the map, for each metre of the grid's. */
    double lengthRatio() {
        return ourMetres / theirMetres;
    }

    /** Returns the mean microseconds of a path. */
    double timeOurs() {
        long start = System.nanoTime();
        for (Trip trip : trips) {
            Suite.requireSame(
                    "a path",
                    true,
                    navigation.findPath(WALKER, trip.from, trip.to).join().reachesGoal());
        }
        return (System.nanoTime() - start) / 1e3 / trips.size();
    }

    double timeTheirs() {
        long start = System.nanoTime();
        for (Trip trip : trips) {
            Suite.requireSame("a path", true, grid.path(trip.start, trip.goal).length > 0);
        }
        return (System.nanoTime() - start) / 1e3 / trips.size();
    }

    @Override
    public void close() {
        try (world;
                streamer) {
            navigation.close();
        }
    }
}
