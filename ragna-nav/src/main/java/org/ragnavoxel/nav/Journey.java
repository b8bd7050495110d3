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
import org.ragnavoxel.nav.internal.mesh.RouteSearch;
import org.ragnavoxel.nav.internal.mesh.RouteSearch.Builds;
import org.ragnavoxel.nav.internal.mesh.RouteSearch.Goal;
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

    /** How near a search of a lattice has to come to a mark. */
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

    /** How a walker's leg is sought. Each is tried when the one before has failed. */
    private enum Stage {
        NEARBY,
        /**
         * From the end to the start, only to have the tiles built, as of a tunnel or a long wall.
         */
        BACKWARDS,
        AROUND,
        OVER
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
    private Stage stage = Stage.NEARBY;
    private int misses;

    /** How far from the goal the last mark was that lay on no course. */
    private double approached = Double.POSITIVE_INFINITY;

    private boolean offCourse;
    private double widest;
    private @Nullable RouteSearch unfinished;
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
            approached = Double.POSITIVE_INFINITY;
            stage = Stage.NEARBY;
            unfinished = null;
            nearest = null;
        }
        goal = new Vector3d(next);
    }

    /** Starts the search for the present leg, over the world as it is now. */
    void plan(Vector3dc start) {
        from.set(start);
        asOf = atlas.change;
        triedBuilt = false;
        stage = Stage.NEARBY;
        unfinished = null;
        widest = 0;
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

    /**
     * Returns the longest way by a place that was searched in vain, where a change may open one.
     */
    double widestMetres() {
        return widest;
    }

    /** Searches on, and returns the leg, or null if it has to wait for workers. */
    @Nullable Route poll() {
        while (true) {
            if (turns != null) {
                takeTurn(turns);
                return null;
            }
            double distance = from.distance(goal.x(), from.y, goal.z());
            if (marks.isEmpty()
                    && distance > NEAR_METRES
                    && course != Course.USELESS
                    && found == null
                    && nearest == null) {
                Route built =
                        triedBuilt || !walks() ? null : search(from, goal, Goal.POINT, Builds.NONE);
                if (unfinished != null) {
                    return null;
                }
                triedBuilt = true;
                if (built != null && (built.reaches() || built.stops().isEmpty())) {
                    return built;
                }
                seekCourse(distance);
                continue;
            }
            // With no course, a very far goal is approached along the straight line.
            boolean tooFar = marks.isEmpty() && distance > 4 * atlas.detourMetres();
            double left = Math.max(0, Math.min(distance, approached) - LEG_METRES);
            Vector3dc to =
                    !marks.isEmpty()
                            ? marks.getFirst()
                            : tooFar && left > 0
                                    ? goal.lerp(from, left / distance, new Vector3d())
                                    : goal;
            tooFar &= left > 0;
            Route leg =
                    legTo(
                            to,
                            tooFar || (offCourse && !marks.isEmpty())
                                    ? Goal.AREA
                                    : marks.isEmpty() ? Goal.POINT : Goal.MARK);
            if (leg == null) {
                if (turns == null) {
                    return null;
                }
            } else if (leg.reaches() || leg.stops().isEmpty()) {
                if (tooFar && leg.reaches()) {
                    marks.add(new Vector3d(to));
                    approached = left;
                    offCourse = true;
                    course = Course.PARTIAL;
                }
                misses = 0;
                return leg;
            } else if (!marks.isEmpty() && misses + 1 < MOST_MISSES) {
                misses++;
                marks.remove();
            } else if (marks.isEmpty() && course == Course.NOT_SOUGHT && walks()) {
                // The way around may be longer than a search for a near goal looks.
                nearest = leg;
                provisional = leg;
                seekCourse(distance);
            } else if (stage == Stage.NEARBY && walks()) {
                // It may also lead through a gate that is too small for a course to see.
                nearest = leg;
                provisional = leg;
                stage = Stage.BACKWARDS;
            } else if (!marks.isEmpty()) {
                marks.clear();
                misses = 0;
                course = Course.USELESS;
                stage = Stage.NEARBY;
                nearest = null;
            } else {
                return leg;
            }
        }
    }

    private @Nullable Route legTo(Vector3dc to, Goal kind) {
        if (!walks()) {
            Route leg = found;
            found = null;
            if (leg == null) {
                start(
                        Patch.FINE_LEVEL,
                        to,
                        kind == Goal.POINT ? 0 : MARK_SLACK_METRES,
                        route -> found = route);
            }
            return leg;
        }
        if (stage == Stage.BACKWARDS) {
            Route back = search(to, from, Goal.POINT, Builds.AROUND);
            if (back == null) {
                return null;
            }
            // No way leads to a place that has no floor.
            stage = back.stops().isEmpty() && kind != Goal.AREA ? Stage.OVER : Stage.AROUND;
        }
        if (stage == Stage.AROUND) {
            return search(from, to, kind, Builds.AROUND);
        }
        return nearest != null ? nearest : search(from, to, kind, Builds.NEARBY);
    }

    private boolean walks() {
        return profile.medium() == NavProfile.Medium.GROUND;
    }

    private @Nullable Route search(Vector3dc start, Vector3dc to, Goal kind, Builds builds) {
        MeshSearch searches = atlas.layer(profile).search();
        boolean forwards = stage != Stage.BACKWARDS;
        RouteSearch search = unfinished;
        if (search == null || !searches.canResume(search, builds)) {
            var query =
                    new RouteSearch.Query(
                            new Vector3d(start),
                            new Vector3d(to),
                            kind,
                            forwards ? atlas.detourMetres() : 0,
                            builds,
                            hurried && forwards && builds != Builds.NONE);
            search = searches.route(query, asOf);
        } else {
            searches.resume(search);
        }
        unfinished = search.isDone() ? null : search;
        provisional = forwards && search.isDone() ? search.provisional() : provisional;
        widest = Math.max(widest, search.widestMetres());
        return search.route();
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
        offCourse = false;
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
