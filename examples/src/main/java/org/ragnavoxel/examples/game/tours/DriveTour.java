package org.ragnavoxel.examples.game.tours;

import static org.ragnavoxel.examples.game.tours.Sites.across;

import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.examples.game.play.Driver;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;

/** Drives 1 km along a {@link Route} with the keys. Where it gets stuck, it backs up. */
final class DriveTour implements Tour {
    private static final double METRES = 1000;
    private static final int STEPS = 9000;
    private static final double TOP_SPEED = 14;
    private static final double WHEELBASE_METRES = 2.6;
    private static final double LOCK_RADIANS = 0.6;
    private static final int STEPS_TO_JUDGE = 90;

    /** In points of the route. */
    private static final int LOOK_AHEAD = 6;

    private final Sandbox game;
    private final InputSink input;
    private final PhysicsTally tally;
    private final boolean realtime;
    private List<Vector3dc> route = List.of();
    private @Nullable Driver driver;

    /** The point of the route that it is nearest to, and where it was when that came to be. */
    private int passed;

    private final Vector3d passedAt = new Vector3d();

    /** It adds up those places, so that going to and fro gains nothing. */
    private double driven;

    private int judgedAt;
    private int backingSteps;
    private int setbacks;
    private int originShifts;

    DriveTour(Sandbox game, boolean realtime) {
        this.game = game;
        this.realtime = realtime;
        input = game.input().sink();
        tally = new PhysicsTally(game);
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public boolean begin() {
        route =
                Route.near(
                        game.terrain(),
                        game.camera().position(),
                        1.12 * METRES,
                        new Vector3d(game.renderer().origin()));
        Vector3d way = route.get(1).sub(route.getFirst(), new Vector3d());
        driver =
                game.player()
                        .drive(
                                route.getFirst().add(0, 1.5, 0, new Vector3d()),
                                Math.atan2(-way.x, -way.z));
        passedAt.set(driver.position());
        game.onOriginMoved((_, _, _) -> originShifts += driven > 0 ? 1 : 0);
        game.camera().setPosition(driver.position());
        return !realtime || game.awaitSettled();
    }

    @Override
    public void steer(int step) {
        if (!realtime) {
            tally.awaitColliders();
        }
        Driver car = Objects.requireNonNull(driver);
        Vector3d at = car.position();
        boolean arrived = driven >= METRES || passed + LOOK_AHEAD + 2 >= route.size();
        if (!arrived && across(at, route.get(passed + 1)) < across(at, route.get(passed))) {
            driven += at.distance(passedAt);
            passedAt.set(at);
            passed++;
        }
        if (step % STEPS_TO_JUDGE == 0 && !arrived && backingSteps <= -STEPS_TO_JUDGE) {
            setbacks += passed == judgedAt ? 1 : 0;
            backingSteps = passed == judgedAt ? 60 : backingSteps;
            judgedAt = passed;
        }
        boolean backing = --backingSteps > 0;
        double speed = car.state().speed();
        double wanted = arrived ? 0 : speedAhead();
        input.key(Key.W, !backing && !arrived && speed < wanted);
        input.key(Key.S, backing || speed > wanted + 1.5);

        // Pure pursuit: the arc that leads to a point some way ahead.
        Vector3d aim = ahead(at, 4 + 0.3 * Math.abs(speed)).sub(at);
        double angle = angleToTheRight(car.forward(), aim);
        double steer = Math.atan(2 * WHEELBASE_METRES * Math.sin(angle) / Math.hypot(aim.x, aim.z));
        double error = (backing ? -Math.signum(angle) * LOCK_RADIANS : steer) - frontWheels(car);
        input.key(Key.D, !arrived && error > 0);
        input.key(Key.A, !arrived && error < 0);
    }

    @Override
    public void observe(int step) {
        tally.observe(step);
    }

    @Override
    public void addTo(Report report) {
        tally.addTo(report);
        report.put("drivenMetres", driven)
                .put("setbacks", setbacks)
                .put("originShifts", originShifts);
    }

    /** Returns the speed that the bends and crests ahead allow. */
    private double speedAhead() {
        double speed = TOP_SPEED;
        for (int i = Math.max(1, passed); i < passed + LOOK_AHEAD; i++) {
            Vector3d in = route.get(i).sub(route.get(i - 1), new Vector3d());
            double bend = in.angle(route.get(i + 1).sub(route.get(i), new Vector3d()));
            speed =
                    Math.min(
                            speed,
                            Math.sqrt(
                                    45 / Math.max(bend, 0.01)
                                            + 8 * Route.CELL_METRES * Math.max(0, i - passed - 1)));
        }
        return speed;
    }

    /** Returns the first point along the route that is a distance away. */
    private Vector3d ahead(Vector3dc from, double metres) {
        var point = new Vector3d();
        for (int part = 0; part < 8 * LOOK_AHEAD; part++) {
            route.get(passed + part / 8)
                    .lerp(route.get(passed + part / 8 + 1), part % 8 / 8.0, point);
            if (across(point, from) >= metres) {
                break;
            }
        }
        return point;
    }

    private static double frontWheels(Driver car) {
        return (car.state().wheels().get(0).steerAngle() + car.state().wheels().get(1).steerAngle())
                / 2;
    }

    private static double angleToTheRight(Vector3dc from, Vector3dc to) {
        return Math.atan2(
                from.x() * to.z() - from.z() * to.x(), from.x() * to.x() + from.z() * to.z());
    }
}
