package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.render.Camera;

/** Moves the camera: in flight, as at first, on {@link Legs}, or behind a {@link Driver}. */
public final class Player {
    private static final double FLIGHT_SPEED = 14;
    private static final double BOARDING_METRES = 4.5;
    private static final int DEEPEST_METRES = 400;

    private final Application app;
    private final Input input;
    private final Camera camera;
    private final FlyCamera wings;
    private @Nullable Legs legs;
    private @Nullable Driver driver;

    Player(Application app) {
        this.app = app;
        input = app.input();
        camera = app.camera();
        wings = new FlyCamera(camera, input).setSpeed(FLIGHT_SPEED);
    }

    /** Returns the turn for a pixel of mouse movement, in radians. */
    public double sensitivity() {
        return wings.sensitivity();
    }

    /** Returns nothing in flight. */
    public Optional<Legs> legs() {
        return Optional.ofNullable(legs);
    }

    public boolean flies() {
        return legs == null && driver == null;
    }

    /** Goes on foot from where the camera is. */
    public Legs walk() {
        getOut();
        if (legs == null) {
            legs = new Legs(app);
        }
        return legs;
    }

    /** Takes the wheel of a new car, which appears at a place. */
    public Driver drive(Vector3dc place, double yaw) {
        fly();
        driver = Driver.ofNewCar(app, Transform.at(place).withYaw(yaw));
        return driver;
    }

    public FlyCamera fly() {
        getOut();
        if (legs != null) {
            legs.remove();
            legs = null;
        }
        return wings;
    }

    public void teleport(Vector3dc eye) {
        getOut();
        camera.setPosition(eye);
        if (legs != null) {
            fly();
            walk();
        }
    }

    void step() {
        if (legs != null) {
            legs.step();
        } else if (driver != null) {
            driver.step();
        }
    }

    void update(double seconds) {
        if (input.pressed(Key.F)) {
            if (legs == null) {
                riseOutOfTheGround();
                walk();
            } else {
                fly();
            }
        }
        if (input.pressed(Key.V)) {
            if (driver == null) {
                takeTheWheel();
            } else {
                walk();
            }
        }
        if (flies()) {
            wings.update(seconds);
        } else if (legs != null) {
            camera.setRotation(
                    camera.yaw() - input.mouseDeltaX() * wings.sensitivity(),
                    camera.pitch() - input.mouseDeltaY() * wings.sensitivity());
            legs.carryCamera(seconds);
        }
    }

    void save(Notes notes) {
        Vector3dc eye = driver == null ? camera.position() : driver.position().add(0, 1, 0);
        notes.put(
                "player", eye.x(), eye.y(), eye.z(), camera.yaw(), camera.pitch(), flies() ? 1 : 0);
    }

    /** Returns whether there was a place to go back to. */
    boolean resume(Notes notes) {
        for (double[] noted : notes.rows("player", 6)) {
            fly();
            camera.setPosition(noted[0], noted[1], noted[2]).setRotation(noted[3], noted[4]);
            if (noted[5] == 0) {
                walk();
            }
            return true;
        }
        return false;
    }

    /** Gets into what is at hand, or else into a new car. */
    private void takeTheWheel() {
        Entity ride = Ride.near(app.world(), camera.position(), BOARDING_METRES).orElse(null);
        if (ride == null) {
            riseOutOfTheGround();
            drive(new Vector3d(camera.position()), camera.yaw());
        } else {
            fly();
            driver = new Driver(app, ride);
        }
    }

    private void getOut() {
        if (driver != null) {
            camera.setPosition(driver.position().add(0, Legs.EYE_METRES + 0.3, 0));
            driver.getOut();
            driver = null;
        }
    }

    /** Flight passes through rock, so a landing may begin inside it. */
    private void riseOutOfTheGround() {
        var world = app.streamer();
        var eye = new Vector3d(camera.position());
        for (int metres = 0; metres < DEEPEST_METRES; metres++, eye.y++) {
            Vector3d waist = eye.sub(0.2, 0.9, 0.2, new Vector3d());
            if (!world.overlaps(waist, eye.add(0.2, 0, 0.2, new Vector3d()))) {
                camera.setPosition(eye);
                return;
            }
        }
    }
}
