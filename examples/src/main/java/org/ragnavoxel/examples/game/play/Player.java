package org.ragnavoxel.examples.game.play;

import java.util.Objects;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.BuggyModels;
import org.ragnavoxel.examples.multiplayer.Flight;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.render.Camera;

/**
 * Steers the player's avatar, and moves the camera: in flight, on {@link Legs}, or behind a {@link
 * Driver}. The avatar's components say which, since a server decides that.
 */
public final class Player {
    private static final double FLIGHT_SPEED = 14;

    /** Going faster is four times as fast. */
    private static final double GUESTS_FLIGHT_SPEED = Flight.TOP_SPEED / 4;

    private final Sandbox game;
    private final World world;
    private final Camera camera;
    private final FlyCamera flyCamera;
    private boolean flies = true;
    private @Nullable Legs legs;
    private @Nullable Driver driver;

    Player(Sandbox game, FlyCamera flyCamera) {
        this.game = game;
        this.flyCamera = flyCamera.setSpeed(FLIGHT_SPEED);
        world = game.world();
        camera = game.camera();
    }

    /** Returns the turn for a pixel of mouse movement, in radians. */
    public double sensitivity() {
        return flyCamera.sensitivity();
    }

    /** Returns nothing in flight and in a vehicle. */
    public Optional<Legs> legs() {
        return Optional.ofNullable(legs);
    }

    public boolean flies() {
        return flies;
    }

    /** Goes on foot from where the camera is. A guest has legs once the server has heard of it. */
    public void walk() {
        // The avatar flies up to the camera first.
        updateFlight();
        flies = false;
        updateFlight();
        followAvatar();
    }

    public FlyCamera fly() {
        flies = true;
        updateFlight();
        followAvatar();
        return flyCamera;
    }

    public void teleport(Vector3dc eye) {
        boolean walked = !flies;
        camera.setPosition(eye);
        fly();
        if (walked) {
            walk();
        }
    }

    /** Takes the wheel of a new car at a place, without asking a server. */
    public Driver drive(Vector3dc place, double yaw) {
        fly();
        Entity car =
                Ride.unmarkedCar(
                        world,
                        Transform.at(place).withYaw(yaw),
                        VoxelObject.of(BuggyModels.body()),
                        VoxelObject.of(BuggyModels.wheel()));
        world.add(
                game.avatar().orElseThrow(),
                new Seated(car, new Ride(false).seats().getFirst(), true));
        followAvatar();
        return Objects.requireNonNull(driver);
    }

    /** Puts the camera where an avatar has been left. */
    void resume(Entity avatar, double pitch) {
        Transform at = world.get(avatar, Transform.class);

        camera.setPosition(at.position().add(0, Legs.EYE_METRES, 0)).setRotation(at.yaw(), pitch);
        flies = !world.has(avatar, CharacterController.class);
        legs = null;
        followAvatar();
        updateFlight();
    }

    void step() {
        followAvatar();
        if (legs != null) {
            legs.step();
        } else if (driver != null) {
            driver.step();
        }
    }

    void update(double seconds) {
        followAvatar();
        if (game.avatar().isEmpty() || driver != null) {
            return;
        }
        if (game.controls().fly.pressed()) {
            if (flies) {
                walk();
            } else {
                fly();
            }
        }
        if (flies) {
            if (game.streamer().isReplica()) {
                flyCamera.setSpeed(Math.min(flyCamera.speed(), GUESTS_FLIGHT_SPEED));
            }
            flyCamera.update(seconds);
            updateFlight();
        } else {
            flyCamera.turn(seconds);
            if (legs != null) {
                legs.carryCamera(seconds);
            }
        }
    }

    /** Sets the avatar's {@link Flight}. Unless the server is elsewhere, that acts at once. */
    private void updateFlight() {
        Entity avatar = game.avatar().orElse(null);
        if (avatar != null) {
            Flight flight =
                    flies
                            ? new Flight(
                                    true,
                                    camera.position().sub(0, Legs.EYE_METRES, 0, new Vector3d()),
                                    camera.yaw())
                            : Flight.OFF;
            world.add(avatar, flight);
            if (!world.has(avatar, Remote.class)) {
                flight.applyTo(world, avatar, Double.POSITIVE_INFINITY);
            }
        }
    }

    private void followAvatar() {
        Entity avatar = game.avatar().orElse(null);
        Seated seated = game.avatar().flatMap(me -> world.tryGet(me, Seated.class)).orElse(null);
        if (driver != null && !driver.sitsAs(seated)) {
            driver.getOut();
            driver = null;
        }
        if (driver == null && seated != null && world.alive(seated.vehicle())) {
            driver = new Driver(game, seated);
            flies = false;
            updateFlight();
        }
        if (avatar == null || flies || !world.has(avatar, CharacterController.class)) {
            legs = null;
        } else if (legs == null
                || !legs.body().equals(world.get(avatar, CharacterController.class))) {
            legs = new Legs(game, avatar);
        }
    }
}
