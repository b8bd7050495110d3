package org.ragnavoxel.nav;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.nav.internal.columns.Columns;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.mesh.MeshSearch;
import org.ragnavoxel.nav.internal.mesh.Route;
import org.ragnavoxel.voxel.Units;

/**
 * Plans the way to one goal. A near one takes one search. For a far one it first finds a course
 * over coarse columns, and then a leg at a time from one mark on that course to the next, so that
 * only the land along the way is ever read in detail.
 */
final class Journey {
    private static final double NEAR_METRES = 96;
    private static final double LEG_METRES = 48;

    /** The next leg is planned from this far before the end of one. */
    static final double OVERLAP_METRES = 24;

    /** How near a leg has to come to its mark. */
    private static final double MARK_SLACK_METRES = 4;

    /** From this distance a course goes by columns of 2 m, and not of 1 m. */
    private static final double VERY_FAR_METRES = 600;

    /** After so many marks in a row that cannot be reached, the course is given up. */
    private static final int MOST_MISSES = 2;

    private enum Course {
        NOT_SOUGHT,
        /** It leads to the goal. */
        WHOLE,
        /** It ends where its search did, and another is needed from there. */
        PARTIAL,
        USELESS
    }

    /** A lattice search that is under way. */
    private static final class Turns {
        final LatticeSearch search;
        final Consumer<Route> then;
        boolean running;

        Turns(LatticeSearch search, Consumer<Route> then) {
            this.search = search;
            this.then = then;
        }
    }

    private final Atlas atlas;
    private final NavProfile profile;
    private final boolean hurried;
    private final Vector3d from = new Vector3d();
    private final ArrayDeque<Vector3d> marks = new ArrayDeque<>();
    private final Vector3d courseGoal = new Vector3d();
    private Vector3dc goal;
    private Course course = Course.NOT_SOUGHT;
    private int misses;
    private long asOf;
    private boolean triedBuilt;
    private @Nullable Turns turns;
    private @Nullable Route found;
    private @Nullable Route provisional;

    /** What a search straight to the goal has given, while a course around is looked for. */
    private @Nullable Route nearest;

    /** Takes whether to keep a {@link #provisional} route while tiles are being built. */
    Journey(Atlas atlas, NavProfile profile, Vector3dc goal, boolean hurried) {
        this.atlas = atlas;
        this.profile = profile;
        this.goal = new Vector3d(goal);
        this.hurried = hurried;
    }

    Vector3dc goal() {
        return goal;
    }

    /** Moves the goal, and keeps the course if that still leads near it. */
    void retarget(Vector3dc next) {
        if (course != Course.NOT_SOUGHT && next.distance(courseGoal) > LEG_METRES) {
            marks.clear();
            course = Course.NOT_SOUGHT;
        }
        goal = new Vector3d(next);
    }

    /** Starts the search for the present leg, over the world as it is now. */
    void plan(Vector3dc start) {
        from.set(start);
        asOf = atlas.change;
        triedBuilt = false;
        turns = null;
        found = null;
        nearest = null;
        provisional = null;
    }

    /** Returns whether the leg that was last found is followed by another. */
    boolean goesOn() {
        return !marks.isEmpty();
    }

    /** Starts the search for the next leg. */
    void planNext(Vector3dc start) {
        marks.poll();
        plan(start);
    }

    /** Returns how far the search has got, on foot, if it lacks only tiles that are new. */
    @Nullable Route provisional() {
        return provisional;
    }

    /** Searches on, and returns the leg, or null if it has to wait for workers. */
    @Nullable Route poll() {
        while (true) {
            if (turns != null) {
                takeTurn(turns);
                return null;
            }
            double distance = Math.hypot(goal.x() - from.x, goal.z() - from.z);
            if (marks.isEmpty()
                    && distance > NEAR_METRES
                    && course != Course.USELESS
                    && found == null) {
                Route built = triedBuilt || !walks() ? null : search(goal, 0, false);
                triedBuilt = true;
                if (built != null && (built.reaches() || built.stops().isEmpty())) {
                    return built;
                }
                seekCourse(distance);
                continue;
            }
            // With no course, a very far goal is only approached.
            boolean tooFar = marks.isEmpty() && distance > 4 * atlas.detourMetres();
            Vector3dc to =
                    !marks.isEmpty()
                            ? marks.getFirst()
                            : tooFar
                                    ? from.lerp(goal, LEG_METRES / distance, new Vector3d())
                                    : goal;
            Route leg =
                    found != null
                            ? found
                            : nearest != null && marks.isEmpty()
                                    ? nearest
                                    : search(
                                            to,
                                            marks.isEmpty() && !tooFar ? 0 : MARK_SLACK_METRES,
                                            true);
            found = null;
            if (leg == null) {
                if (turns == null) {
                    return null;
                }
            } else if (tooFar) {
                return new Route(leg.stops(), false);
            } else if (leg.reaches() || leg.stops().isEmpty()) {
                misses = 0;
                return leg;
            } else if (!marks.isEmpty()) {
                marks.remove();
                if (++misses == MOST_MISSES) {
                    marks.clear();
                    course = Course.USELESS;
                }
            } else if (course == Course.NOT_SOUGHT && walks()) {
                // The way around may be longer than a search for a near goal looks.
                nearest = leg;
                provisional = leg;
                seekCourse(distance);
            } else {
                return leg;
            }
        }
    }

    private boolean walks() {
        return profile.medium() == NavProfile.Medium.GROUND;
    }

    private @Nullable Route search(Vector3dc to, double slack, boolean builds) {
        if (!walks()) {
            start(Patch.FINE_LEVEL, to, slack, route -> found = route);
            return null;
        }
        MeshSearch search = atlas.layer(profile).search();
        Route route =
                search.route(
                        new MeshSearch.Query(
                                from, to, slack, atlas.detourMetres(), builds, hurried && builds),
                        asOf);
        provisional = search.provisional();
        return route;
    }

    private void seekCourse(double distance) {
        int level = Units.BLOCK_LEVEL + (distance > VERY_FAR_METRES ? 1 : 0);
        courseGoal.set(goal);
        start(level, goal, MARK_SLACK_METRES, route -> takeCourse(route, distance));
    }

    private void takeCourse(Route route, double distance) {
        boolean doubtful = turns != null && turns.search.passesWalls();
        Vector3d end = route.stops().isEmpty() ? from : route.stops().getLast().position();
        boolean gains = Math.hypot(goal.x() - end.x, goal.z() - end.z) < distance - LEG_METRES;
        // Where walls are in the way, the mesh knows better, if the goal is near enough to ask it.
        if ((!route.reaches() && !gains)
                || (doubtful && walks() && distance <= 4 * atlas.detourMetres())) {
            course = Course.USELESS;
            return;
        }
        course = route.reaches() ? Course.WHOLE : Course.PARTIAL;
        double metres = 0;
        for (int i = 1; i < route.stops().size(); i++) {
            Vector3d point = route.stops().get(i).position();
            metres += point.distance(route.stops().get(i - 1).position());
            if (metres >= LEG_METRES) {
                metres = 0;
                marks.add(point);
            }
        }
        if (course == Course.WHOLE && metres < LEG_METRES / 2) {
            marks.pollLast();
        }
        if (marks.isEmpty()) {
            course = Course.USELESS;
        } else {
            nearest = null;
        }
    }

    private void start(int level, Vector3dc to, double slack, Consumer<Route> then) {
        var lattice =
                new Lattice(
                        profile, level, atlas.terrain.limits().isPresent() ? 0 : Columns.BOTTOM);
        turns =
                new Turns(
                        new LatticeSearch(lattice, new Vector3d(from), new Vector3d(to), slack),
                        then);
        // This only finds out which patches it needs first.
        turns.search.turn();
    }

    private void takeTurn(Turns own) {
        if (own.running || !atlas.jobs.hasRoom(false)) {
            return;
        }
        own.search.lattice.supply(atlas.patches);
        own.running = true;
        atlas.jobs.run(
                false,
                () -> Optional.ofNullable(own.search.turn()),
                route -> {
                    own.running = false;
                    if (route.isPresent() && turns == own) {
                        own.then.accept(route.get());
                        turns = null;
                    }
                },
                thrown -> {
                    own.running = false;
                    turns = turns == own ? null : turns;
                    throw thrown;
                });
    }
}
