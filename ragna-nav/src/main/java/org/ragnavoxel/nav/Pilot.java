package org.ragnavoxel.nav;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.nav.internal.columns.Patch;
import org.ragnavoxel.nav.internal.columns.Voxels;
import org.ragnavoxel.nav.internal.mesh.Crossing;
import org.ragnavoxel.nav.internal.mesh.Mesh;
import org.ragnavoxel.nav.internal.mesh.Route;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Decides for one agent when it plans, and which way it goes in each step. It is never saved. */
final class Pilot implements Searches.Search {
    private static final double SAME_GOAL_METRES = 0.05;

    /** It is stuck if it has not got this much nearer in this time. */
    private static final double PROGRESS_METRES = 0.1;

    private static final double STUCK_SECONDS = 1;

    /** When it has been stuck so often in one place, that place is barred. */
    private static final int MOST_STALLS = 3;

    private static final double KEEP_SECONDS = 0.5;

    /** The least time between two plans that the agent's own situation calls for. */
    private static final double REPLAN_SECONDS = 0.25;

    /** A change this far from where a path could lead may alter it. */
    private static final double NEWS_METRES = 4;

    /** A door is opened from this far. */
    private static final double DOOR_METRES = 1.5;

    final Entity entity;
    final Vector3d feet = new Vector3d();

    /** The velocity that it strives for. */
    final Vector3d wish = new Vector3d();

    NavAgent agent;
    @Nullable CharacterController legs;

    /** Its number among the neighbours, and the last step in which its entity was there. */
    int number;

    long seen;

    private final Atlas atlas;
    private final Searches searches;
    private final PathFollower path = new PathFollower();
    private final Vector3d straight = new Vector3d();
    private final Vector3d arrivedAt = new Vector3d();
    private final Vector3d lastStall = new Vector3d();
    private @Nullable Journey journey;
    private @Nullable LinkCrossing crossing;
    private @Nullable Mesh mesh;
    private NavStatus status = NavStatus.IDLE;
    private boolean reaches;
    private boolean planning;
    private boolean queued;
    private boolean justPlanned;

    /** Whether a wall has been found between the end of its path and its goal. */
    private boolean walledOff;

    /** Whether it has to plan again, as soon as it can. */
    private boolean outdated;

    private boolean crowded;
    private double sincePlan;
    private double sinceProgress;

    /** How far it had to go at its last progress, or NaN on a new path. */
    private double leastLeft;

    private double untilKeep;
    private double sinceJam = STUCK_SECONDS;
    private int hand = 1;
    private int stalls;

    Pilot(Entity entity, NavAgent agent, Atlas atlas, Searches searches) {
        this.entity = entity;
        this.agent = agent;
        this.atlas = atlas;
        this.searches = searches;
    }

    NavStatus status() {
        return status;
    }

    /** Returns its rank among the {@link Neighbours}, where the lower goes first. */
    double rank() {
        return crossing != null
                ? 0
                : hasArrived() || path.isDone() ? Neighbours.STANDING : path.metresLeft();
    }

    boolean hasArrived() {
        return status == NavStatus.ARRIVED;
    }

    /** Returns whether its status is about an order, whose goal is now at a place. */
    boolean isAbout(NavAgent order, Vector3dc goal) {
        return journey != null
                && order.profile().equals(agent.profile())
                && order.target().equals(agent.target())
                && (order.goal() == null || journey.goal().distance(goal) <= SAME_GOAL_METRES);
    }

    /** Returns what is left of its path. */
    NavPath path() {
        List<Route.Stop> left = new ArrayList<>();
        if (!path.stops.isEmpty()) {
            left.add(new Route.Stop(feet.x, feet.y, feet.z, path.stops.getFirst().crossing()));
            left.addAll(
                    path.stops.subList(
                            Math.min(path.next, path.stops.size() - 1), path.stops.size()));
        }
        return NavPath.of(left, reaches);
    }

    Entity doorAhead() {
        for (int i = path.next; i < Math.min(path.next + 2, path.stops.size()); i++) {
            Route.Stop stop = path.stops.get(i);
            if (stop.crossing() == Crossing.DOOR && (i == path.next || path.toNext < DOOR_METRES)) {
                return stop.entity();
            }
        }
        return Entity.NONE;
    }

    /** Takes its order as it is now, with no goal if that is null. */
    void order(NavAgent next, @Nullable Vector3dc goal) {
        boolean same =
                next.profile().equals(agent.profile()) && next.target().equals(agent.target());
        outdated |= next.arrivalMetres() < agent.arrivalMetres();
        agent = next;
        if (goal == null) {
            stop();
            return;
        }
        double moved =
                journey == null || !same ? Double.POSITIVE_INFINITY : goal.distance(journey.goal());
        if (moved <= SAME_GOAL_METRES) {
            return;
        }
        outdated = true;
        if (journey != null
                && same
                && (next.goal() == null || moved < 1 + goal.distance(feet) / 4)) {
            // A goal that keeps moving must not keep any path from being found.
            journey.retarget(goal);
            status =
                    hasArrived() && feet.distance(goal) > next.arrivalMetres()
                            ? NavStatus.PLANNING
                            : status;
        } else {
            journey = new Journey(atlas, next.profile(), goal, true);
            status = NavStatus.PLANNING;
            planning = false;
            sincePlan = REPLAN_SECONDS;
            untilKeep = same ? untilKeep : 0;
        }
    }

    void stop() {
        if (journey != null) {
            journey = null;
            planning = false;
            outdated = false;
            reaches = false;
            crossing = null;
            status = NavStatus.IDLE;
            path.follow(List.of());
        }
    }

    /** Plans again if a change lies where its path, or a better one, could lead. */
    void hear(List<Box> news) {
        if (journey == null || outdated || hasArrived()) {
            return;
        }
        boolean anywhere = !reaches || path.isDone();
        Vector3dc end = anywhere ? journey.goal() : path.stops.getLast().position();
        double range =
                anywhere
                        ? Math.max(
                                feet.distance(end) + 2 * atlas.detourMetres(),
                                journey.widestMetres() + 8 * NEWS_METRES)
                        : path.metresLeft() + 2 * NEWS_METRES;
        for (Box box : news) {
            if (distance(box, feet) + distance(box, end) <= range) {
                outdated = true;
                sincePlan =
                        Math.max(
                                sincePlan,
                                distance(box, feet) < 4 * NEWS_METRES ? REPLAN_SECONDS : 0);
            }
        }
    }

    private static double distance(Box box, Vector3dc point) {
        double x =
                point.x()
                        - Math.clamp(
                                point.x(), Voxels.metres(box.minX()), Voxels.metres(box.maxX()));
        double z =
                point.z()
                        - Math.clamp(
                                point.z(), Voxels.metres(box.minZ()), Voxels.metres(box.maxZ()));
        return Math.sqrt(x * x + z * z);
    }

    /** Asks for the tiles around it, and starts a search if one is due. */
    void prepare(double seconds) {
        untilKeep -= seconds;
        sincePlan += seconds;
        if (untilKeep <= 0) {
            untilKeep = KEEP_SECONDS * (1 + (entity.index() & 15) / 32.0);
            mesh =
                    agent.profile().medium() == NavProfile.Medium.GROUND
                            ? atlas.layer(agent.profile()).mesh()
                            : null;
            if (mesh != null) {
                mesh.want(feet.x, feet.z, NEWS_METRES, atlas.change);
            }
        }
        if (journey == null || planning || crossing != null) {
            return;
        }
        if (reaches
                && journey.goesOn()
                && path.metresLeft() < Journey.OVERLAP_METRES
                && !outdated) {
            journey.planNext(feet);
        } else if (outdated && (sincePlan >= REPLAN_SECONDS || seconds == 0)) {
            journey.plan(feet);
        } else {
            return;
        }
        outdated = false;
        planning = true;
        sincePlan = 0;
        if (!queued) {
            queued = true;
            searches.add(this);
        }
    }

    @Override
    public boolean poll() {
        Route route = journey == null || !planning ? null : journey.poll();
        if (journey != null && planning) {
            Route usable =
                    route != null
                            ? route
                            : path.isDone() || status == NavStatus.PLANNING
                                    ? journey.provisional()
                                    : null;
            if (crossing != null) {
                // The route starts where it was before it left the ground.
                outdated |= route != null;
            } else if (usable != null) {
                path.follow(usable.stops());
                path.catchUp(feet);
                leastLeft = Double.NaN;
                path.toNext =
                        path.isDone() ? 0 : feet.distance(usable.stops().get(path.next).position());
                reaches = usable.reaches();
                walledOff = false;
            }
            if (route != null && crossing == null) {
                status = reaches ? NavStatus.MOVING : NavStatus.UNREACHABLE;
            }
            planning = route == null;
            justPlanned = !planning;
        }
        queued = planning;
        return !planning;
    }

    /** Works out its {@link #wish}. */
    void steer(Neighbours neighbours, double gravity, double seconds) {
        wish.zero();
        boolean fresh = justPlanned;
        justPlanned = false;
        Journey own = journey;
        CharacterController character = legs;
        if (own == null || (character != null && character.isWaiting())) {
            return;
        }
        if (crossing != null && character != null) {
            cross(crossing, character, seconds);
            return;
        }
        if (hasArrived()) {
            outdated |= feet.distance(arrivedAt) > 1;
            return;
        }
        path.steer(feet, agent.speed(), seconds, mesh, crowded, wish);
        if (!path.isDone() && path.stops.get(path.next).isLink() && character != null) {
            // Where the world never stops changing, a route that has just come must do.
            if ((fresh || (!planning && !outdated)) && agent.speed() > 0) {
                crossing =
                        new LinkCrossing(
                                path.stops.get(path.next - 1), path.stops.get(path.next), gravity);
                cross(crossing, character, seconds);
            }
            return;
        }
        boolean settled = !planning && !outdated && !own.goesOn() && status != NavStatus.PLANNING;
        double left = path.metresLeft();
        if (!reaches && settled && left < Patch.CELL_METRES) {
            // The edge of a mesh may lie a little nearer to a wall than a capsule can get.
            path.next = path.stops.size();
            wish.zero();
        }
        if (reaches
                ? !own.goesOn()
                        && left <= agent.arrivalMetres()
                        && (settled || feet.distance(own.goal()) <= agent.arrivalMetres())
                : settled && path.isDone() && isNearEnough(own.goal())) {
            arrive();
            return;
        }
        if (path.isDone()) {
            // With no floor near, it may be falling.
            outdated |=
                    path.stops.isEmpty()
                            ? sincePlan > STUCK_SECONDS
                            : sincePlan > STUCK_SECONDS
                                    && feet.distance(path.stops.getLast().position()) > 2;
            return;
        }
        outdated |= path.astray && !planning;
        straight.set(wish);
        crowded = neighbours.avoid(number, wish, left, sinceJam < STUCK_SECONDS ? hand : 0);
        if (settled
                && neighbours.touches
                && isAtCrowdedGoal(own, neighbours.touchedArrival, left)) {
            if (reaches) {
                arrive();
            } else {
                wish.zero();
            }
            return;
        }
        if (crowded && !(mesh == null ? isFree(wish) : path.keepOnFloor(mesh, feet, wish))) {
            wish.set(straight).mul(neighbours.yields ? 0 : 1);
        }
        if (mesh != null && path.leadsOverEdge(mesh, feet, wish)) {
            wish.zero();
            outdated |= !planning;
        }
        watchProgress(neighbours.touches || neighbours.yields, seconds);
    }

    /** Returns whether a goal to which no path leads is near, and behind no wall. */
    private boolean isNearEnough(Vector3dc goal) {
        if (walledOff || feet.distance(goal) > agent.arrivalMetres()) {
            return false;
        }
        walledOff = new Walls(atlas.patches).hide(feet, goal, agent.profile().heightMetres());
        return !walledOff;
    }

    /** A flier has no mesh to ask whether it may swerve. */
    private boolean isFree(Vector3dc velocity) {
        double radius = agent.profile().radiusMetres();
        Vector3d min = feet.fma(0.2, velocity, new Vector3d()).sub(radius, 0, radius);
        return !atlas.terrain.overlaps(
                min,
                min.add(2 * radius, agent.profile().heightMetres(), 2 * radius, new Vector3d()));
    }

    /** Returns whether those that it touches, or the one that it follows, take up its goal. */
    private boolean isAtCrowdedGoal(Journey own, @Nullable Pilot arrived, double left) {
        return left < 2 * agent.profile().radiusMetres() + 0.3
                || (arrived != null
                        && sinceProgress > STUCK_SECONDS / 4
                        && arrived.journey != null
                        && arrived.journey.goal().distance(own.goal()) < 1
                        && left < feet.distance(own.goal()) + 0.5
                        && arrived.feet.distance(own.goal()) < feet.distance(own.goal()));
    }

    private void arrive() {
        wish.zero();
        status = NavStatus.ARRIVED;
        arrivedAt.set(feet);
    }

    private void cross(LinkCrossing link, CharacterController character, double seconds) {
        LinkCrossing.Outcome outcome = link.step(character, feet, seconds, wish);
        if (outcome == LinkCrossing.Outcome.UNDER_WAY) {
            return;
        }
        crossing = null;
        sinceProgress = 0;
        if (outcome == LinkCrossing.Outcome.DONE) {
            path.next++;
        } else {
            path.follow(List.of());
            stall(link.from.position(), link.from.position());
        }
    }

    private void watchProgress(boolean touchesOthers, double seconds) {
        sinceProgress += seconds;
        sinceJam += seconds;
        double left = path.metresLeft();
        leastLeft = Double.isNaN(leastLeft) ? left : leastLeft;
        if (left <= leastLeft - Math.min(PROGRESS_METRES, agent.speed() * STUCK_SECONDS / 8)
                || agent.speed() == 0) {
            leastLeft = left;
            sinceProgress = 0;
        } else if (sinceProgress > STUCK_SECONDS) {
            sinceProgress = 0;
            outdated = true;
            if (touchesOthers) {
                // There may be no room on the side on which it has tried to pass.
                hand = -hand;
                sinceJam = 0;
            } else if (!planning) {
                double ahead = (agent.profile().radiusMetres() + 0.2) / (straight.length() + 1e-9);
                stall(feet, feet.fma(ahead, straight, new Vector3d()));
            }
        }
    }

    /** Notes that it has been stuck at a place, because of something at another. */
    private void stall(Vector3dc place, Vector3dc cause) {
        outdated = true;
        stalls = place.distance(lastStall) < 1 ? stalls + 1 : 1;
        lastStall.set(place);
        if (stalls >= MOST_STALLS) {
            atlas.marks.addSnag(cause);
        }
    }
}
