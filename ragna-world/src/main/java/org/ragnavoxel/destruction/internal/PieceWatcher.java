package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.joml.Intersectiond;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.load.PieceFall;
import org.ragnavoxel.destruction.internal.load.PieceLoad;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.shape.PlacedShape;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/** Notices when a large piece lands or comes to rest, which is when its load is solved. */
final class PieceWatcher {
    /** Smaller pieces are left to impacts. It is half the diagonal of their bounds. */
    private static final double LEAST_RADIUS_METRES = 1;

    private static final double LEAST_CUBIC_METRES = 0.1;

    /** A change of speed within one step that counts as landing, in metres a second. */
    private static final double LEAST_JOLT = 1;

    /** The landing of a smaller piece is worked out soon enough once it has happened. */
    private static final double FORECAST_CUBIC_METRES = 4;

    /**
     * A piece falls once it has gained this much downward speed a second in some steps in a row.
     */
    private static final double LEAST_PULL = 1;

    private static final int FALLING_STEPS = 2;
    private static final int STEPS_BETWEEN_FORECASTS = 8;
    private static final double FORECAST_SECONDS = 1.5 * PieceFall.AHEAD_SECONDS;
    private static final int MOST_FORECASTS = 4;
    private static final int MOST_FORECASTS_OF_A_PIECE = 3;

    /**
     * PhysX spreads a landing over steps, and reports its impact late. That needs the piece whole.
     */
    private static final int LANDING_STEPS = 4;

    private static final double RESTING_SPEED = 0.5;
    private static final int RESTING_STEPS = 8;

    /** A resting piece is solved again once a part of it has moved this far. */
    private static final double MOVED_METRES = 0.5;

    private static final double NEAR_METRES = 0.25;
    private static final int MOST_WAITING = 64;
    private static final int MOST_NEIGHBOURS = 256;

    private static final Comparator<Body> HEAVIEST_FIRST =
            Comparator.comparingDouble((Body body) -> -body.mass()).thenComparing(Body.ORDER);

    /** A piece that is kept from splitting and merging until its load is solved. */
    record Loaded(Piece piece, PieceLoad load) {}

    private static final class Watch {
        final Vector3d velocity = new Vector3d();
        final Vector3d spin = new Vector3d();
        boolean wasFree;

        /** Null if it cannot break. */
        @Nullable Piece piece;

        int slowSteps;
        @Nullable BodyPose solvedAt;

        /** While it lands: for how many steps it has, and what has gone of its motion. */
        int landingSteps;

        final Vector3d lost = new Vector3d();
        final Vector3d spinLost = new Vector3d();

        int fallingSteps;
        @Nullable LandingForecast forecast;
        double forecastAge;
        int forecastsLeft;

        void dropForecast() {
            if (forecast != null) {
                forecastsLeft -= forecast.expectsLanding() ? 1 : 0;
                forecast.drop();
                forecast = null;
            }
        }

        void endLanding() {
            landingSteps = 0;
            lost.zero();
            spinLost.zero();
        }

        boolean isDone(Body body) {
            return piece == null
                    || (landingSteps == 0 && forecast == null && !hasMoved(body, solvedAt));
        }
    }

    private final Simulation simulation;
    private final LoosePieces pieces;
    private final Map<Body, Watch> watches = new HashMap<>();
    private final List<Body> large = new ArrayList<>();
    private final List<Loaded> waiting = new ArrayList<>();
    private final List<LandingForecast> forecasts = new ArrayList<>();
    private final BiFunction<Piece, PieceFall, LandingForecast> forecaster;
    private double stepSeconds;

    PieceWatcher(
            Simulation simulation,
            LoosePieces pieces,
            BiFunction<Piece, PieceFall, LandingForecast> forecaster) {
        this.simulation = simulation;
        this.pieces = pieces;
        this.forecaster = forecaster;
    }

    /**
     * Looks at the step that has just ended, and takes the length of the next.
     *
     * @param blows whether landings count, and not only rest
     */
    void step(double seconds, double gravity, boolean blows) {
        watches.entrySet()
                .removeIf(
                        each -> {
                            if (each.getKey().closed) {
                                each.getValue().dropForecast();
                            }
                            return each.getKey().closed;
                        });
        forecasts.removeIf(LandingForecast::isOver);

        for (Body body : simulation.bodies) {
            if (body.debris
                    && body.radius() >= LEAST_RADIUS_METRES
                    && body.shape instanceof VoxelShape voxels
                    && voxels.cubicMetres() >= LEAST_CUBIC_METRES
                    && body.scale == 1
                    && body.entity != null
                    && !body.closed
                    && !(body.asleep
                            && watches.containsKey(body)
                            && watches.get(body).isDone(body))) {
                large.add(body);
            }
        }
        large.sort(HEAVIEST_FIRST);
        for (Body body : large) {
            Watch watch = watches.computeIfAbsent(body, this::watch);
            if (watch.piece != null && watch.piece.closedCracks == null) {
                follow(body, watch.piece, watch, gravity, blows);
            }
        }
        large.clear();
        stepSeconds = seconds;
    }

    /** Stops watching, until the next step. */
    void forget() {
        watches.values().forEach(Watch::dropForecast);
        watches.clear();
    }

    boolean isForecasting() {
        return !forecasts.isEmpty() && forecasts.stream().anyMatch(LandingForecast::isWorking);
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    List<Loaded> takeAll() {
        List<Loaded> all = List.copyOf(waiting);
        waiting.clear();
        return all;
    }

    private Watch watch(Body body) {
        var watch = new Watch();
        Piece piece = pieces.find(Objects.requireNonNull(body.entity));
        watch.piece = piece != null && piece.host == null && canBreak(piece.shape) ? piece : null;
        if (watch.piece != null
                && watch.piece.shape.cubicMetres() >= FORECAST_CUBIC_METRES
                && !ImpactRules.isTree(watch.piece.shape)) {
            watch.forecastsLeft = MOST_FORECASTS_OF_A_PIECE;
        }
        return watch;
    }

    private void follow(Body body, Piece piece, Watch watch, double gravity, boolean blows) {
        boolean free = !body.waiting && !body.pinned && !body.kinematic && !body.jointed;
        if (free && watch.wasFree) {
            boolean falls = body.velocity.y - watch.velocity.y < -LEAST_PULL * stepSeconds;
            Vector3d lost = watch.velocity.sub(body.velocity).sub(0, gravity * stepSeconds, 0);
            Vector3d spinLost = watch.spin.sub(body.spin);
            double jolt = lost.length() + body.radius() * spinLost.length() - gravity * stepSeconds;
            double speed = body.velocity.length() + body.radius() * body.spin.length();
            watch.slowSteps = speed < RESTING_SPEED ? watch.slowSteps + 1 : 0;
            if (watch.landingSteps > 0
                    || ((blows || watch.forecast != null) && jolt > LEAST_JOLT)) {
                watch.landingSteps++;
                watch.lost.add(lost.add(0, gravity * stepSeconds, 0));
                watch.spinLost.add(spinLost);
            }
            watch.fallingSteps = falls && watch.landingSteps == 0 ? watch.fallingSteps + 1 : 0;
            if ((blows || watch.forecast != null) && watch.forecastsLeft > 0) {
                forecast(body, piece, watch, gravity, lost.length() > LEAST_PULL * stepSeconds);
            }
        }
        if (watch.forecast != null && watch.landingSteps > 0) {
            watch.forecast.offer(body, watch.lost, watch.spinLost);
        }
        if (watch.landingSteps > 0) {
            if ((watch.landingSteps >= LANDING_STEPS || !piece.hits.isEmpty()) && canTake(piece)) {
                watch.dropForecast();
                offer(
                        piece,
                        PieceLoad.ofLanding(
                                piece.shape,
                                new BodyPose().set(body.pose),
                                watch.lost,
                                watch.spinLost,
                                gravity,
                                neighboursOf(body)));
                watch.endLanding();
            } else if (watch.landingSteps > 4 * LANDING_STEPS || body.asleep) {
                watch.endLanding();
            }
        } else if (free
                && (body.asleep || watch.slowSteps >= RESTING_STEPS)
                && hasMoved(body, watch.solvedAt)
                && canTake(piece)) {
            watch.dropForecast();
            watch.solvedAt = new BodyPose().set(body.pose);
            offer(
                    piece,
                    new PieceLoad(
                            piece.shape,
                            watch.solvedAt,
                            new Vector3d(0, -gravity, 0),
                            new Vector3d(),
                            0,
                            neighboursOf(body)));
        }
        // What the game or a blast has just done to it is no landing.
        watch.velocity.set(body.nextVelocity());
        watch.spin.set(body.nextSpin());
        watch.wasFree = free;
    }

    /** Takes whether something holds the piece up in part. */
    private void forecast(Body body, Piece piece, Watch watch, double gravity, boolean tips) {
        LandingForecast last = watch.forecast;
        if (last != null) {
            watch.forecastAge += stepSeconds;
            double lasts =
                    last.expectsLanding() || last.isWorking()
                            ? FORECAST_SECONDS
                            : STEPS_BETWEEN_FORECASTS * stepSeconds;
            if (watch.forecastAge > lasts || body.asleep) {
                watch.dropForecast();
            }
        } else if (watch.fallingSteps >= FALLING_STEPS
                && forecasts.size() < MOST_FORECASTS
                && !piece.busy) {
            var fall =
                    new PieceFall(
                            piece.shape,
                            new BodyPose().set(body.pose),
                            new Vector3d(body.velocity),
                            new Vector3d(body.spin),
                            tips,
                            gravity);
            watch.forecast = forecaster.apply(piece, fall);
            watch.forecastAge = 0;
            forecasts.add(watch.forecast);
        }
    }

    private static boolean hasMoved(Body body, @Nullable BodyPose from) {
        return from == null || body.pose.distance(from, body.radius()) > MOVED_METRES;
    }

    private boolean canTake(Piece piece) {
        return !piece.busy && waiting.size() < MOST_WAITING;
    }

    private void offer(Piece piece, PieceLoad load) {
        piece.busy = true;
        waiting.add(new Loaded(piece, load));
    }

    private static boolean canBreak(VoxelShape shape) {
        return shape.ids().stream()
                .anyMatch(
                        id ->
                                id > 0
                                        && shape.cells()
                                                .palette()
                                                .material(id)
                                                .strength()
                                                .isPresent());
    }

    /** Lists the bodies near its bounds, as they lie now. */
    private List<PlacedShape> neighboursOf(Body body) {
        List<PlacedShape> near = new ArrayList<>();
        Vector3d low = body.min.sub(NEAR_METRES, NEAR_METRES, NEAR_METRES, new Vector3d());
        Vector3d high = body.max.add(NEAR_METRES, NEAR_METRES, NEAR_METRES, new Vector3d());
        for (Body other : simulation.bodies) {
            if (other != body
                    && other.entity != null
                    && !other.closed
                    && Intersectiond.testAabAab(low, high, other.min, other.max)
                    && near.size() < MOST_NEIGHBOURS) {
                near.add(
                        new PlacedShape(
                                other.shape,
                                new Vector3d(other.pose.position),
                                new Quaterniond(other.pose.rotation),
                                other.scale));
            }
        }
        return near;
    }
}
