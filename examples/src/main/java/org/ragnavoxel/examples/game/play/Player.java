package org.ragnavoxel.examples.game.play;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.Camera;

/** Moves the camera: in flight, as at first, on {@link Legs}, or behind a {@link Buggy}. */
public final class Player {
    private static final double FLIGHT_SPEED = 14;
    private static final int DEEPEST_METRES = 400;

    private final Application app;
    private final Input input;
    private final Camera camera;
    private final FlyCamera wings;
    private @Nullable Legs legs;
    private @Nullable Buggy buggy;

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
        return legs == null && buggy == null;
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
    public Buggy drive(Vector3dc place, double yaw) {
        fly();
        buggy = new Buggy(app, place, yaw);
        return buggy;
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
        } else if (buggy != null) {
            buggy.step();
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
            if (buggy == null) {
                riseOutOfTheGround();
                drive(new Vector3d(camera.position()), camera.yaw());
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
        Vector3dc eye = buggy == null ? camera.position() : buggy.position().add(0, 1, 0);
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

    private void getOut() {
        if (buggy != null) {
            camera.setPosition(buggy.position().add(0, 1, 0));
            buggy.remove();
            buggy = null;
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
