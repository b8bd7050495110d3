package org.ragnavoxel.examples.game;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.render.Camera;

/** A player on foot: the keys move a character, and the camera is at its eyes. */
final class Player {
    static final String CONTROLS =
            """
            Mouse     look            W A S D   walk
            Space     jump, swim up   C         dive
            Shift     run             G         set off a charge
            Left      dig             Right     build
            Escape    free the mouse; again to quit, or click to go on\
            """;

    static final double RADIANS_PER_PIXEL = Math.toRadians(0.12);
    static final double EYE_METRES = 1.7;

    private static final double WALK_SPEED = 4;
    private static final double RUN_SPEED = 8;
    private static final double SWIM_SPEED = 3;
    private static final double JUMP_METRES = 1.2;
    private static final double CHARGE_METRES = 1.1;
    private static final double THROW_METRES = 60;

    /** The eyes follow the feet's height over about this long, so that stairs do not jolt them. */
    private static final double KNEE_SECONDS = 0.06;

    private final Application game;
    private final Input input;
    private final Camera camera;
    private final Physics physics;
    private final CharacterController legs = CharacterController.person();
    private final Entity entity;
    private final Vector3d feetBefore;

    /** Puts a player where the camera is. */
    Player(Application game) {
        this.game = game;
        input = game.input();
        camera = game.camera();
        physics = game.physics();
        feetBefore = camera.position().sub(0, EYE_METRES, 0, new Vector3d());
        entity = game.world().create(Transform.at(feetBefore), legs);
        input.setMouseCaptured(true);
    }

    Vector3d feet() {
        return game.world().get(entity, Transform.class).position();
    }

    CharacterController legs() {
        return legs;
    }

    void teleport(Vector3dc feet) {
        game.world().set(entity, Transform.at(feet));
        feetBefore.set(feet);
        camera.setPosition(feet.x(), feet.y() + EYE_METRES, feet.z());
    }

    /** Turns the keys into movement. Call it in each fixed step. */
    void step() {
        feetBefore.set(feet());
        var wish = new Vector3d(axis(Key.D, Key.A), 0, axis(Key.S, Key.W)).rotateY(camera.yaw());
        if (wish.lengthSquared() > 0) {
            boolean running = input.held(Key.LEFT_SHIFT);
            wish.normalize(legs.isSwimming() ? SWIM_SPEED : running ? RUN_SPEED : WALK_SPEED);
        }
        wish.y = SWIM_SPEED * axis(Key.SPACE, Key.C);
        legs.move(wish);
        if (input.pressed(Key.SPACE)) {
            legs.jump(JUMP_METRES);
        }
    }

    /** Looks around, moves the camera smoothly between two steps, and throws charges. */
    void update(double seconds) {
        if (input.mouseCaptured()) {
            camera.setRotation(
                    camera.yaw() - input.mouseDeltaX() * RADIANS_PER_PIXEL,
                    camera.pitch() - input.mouseDeltaY() * RADIANS_PER_PIXEL);
        }
        if (input.pressed(Key.ESCAPE) || input.pressed(MouseButton.LEFT)) {
            input.setMouseCaptured(!input.pressed(Key.ESCAPE));
        }
        Vector3d eye =
                feetBefore.lerp(feet(), game.interpolation(), new Vector3d()).add(0, EYE_METRES, 0);
        double lag = (camera.position().y() - eye.y) * Math.exp(-seconds / KNEE_SECONDS);
        camera.setPosition(eye.add(0, Math.clamp(lag, -0.5, 0.5), 0));
        if (input.pressed(Key.G)) {
            physics.raycast(camera.position(), new Vector3d(camera.forward()), THROW_METRES)
                    .ifPresent(hit -> physics.blast(hit.point(), CHARGE_METRES));
        }
    }

    private int axis(Key plus, Key minus) {
        return (input.held(plus) ? 1 : 0) - (input.held(minus) ? 1 : 0);
    }
}
