package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.render.Camera;

/** A player on foot: the keys move a character, and the camera is at its eyes. */
public final class Legs {
    public static final double EYE_METRES = 1.7;

    /** How far the eyes are under the top of the head. */
    private static final double BROW_METRES = 0.1;

    private static final double WALK_SPEED = 4;
    private static final double RUN_SPEED = 8;
    private static final double CROUCH_SPEED = 2;
    private static final double SWIM_SPEED = 3;
    private static final double JUMP_METRES = 1.2;

    /** The eyes follow the feet's height over about this long, so that stairs do not jolt them. */
    private static final double KNEE_SECONDS = 0.06;

    private final Application app;
    private final Input input;
    private final Camera camera;
    private final CharacterController body = CharacterController.person();
    private final Entity entity;
    private final Vector3d feetBefore;

    Legs(Application app) {
        this.app = app;
        input = app.input();
        camera = app.camera();
        // The first call starts the physics, which then moves every character.
        app.physics();
        feetBefore = camera.position().sub(0, EYE_METRES, 0, new Vector3d());
        entity = app.world().create(Transform.at(feetBefore), body);
    }

    public Vector3d feet() {
        return app.world().get(entity, Transform.class).position();
    }

    public CharacterController body() {
        return body;
    }

    /** Turns the keys into movement, in each fixed step. */
    void step() {
        feetBefore.set(feet());
        var wish = new Vector3d(axis(Key.D, Key.A), 0, axis(Key.S, Key.W));
        wish.add(axis(Key.RIGHT, Key.LEFT), 0, axis(Key.DOWN, Key.UP)).rotateY(camera.yaw());
        if (wish.lengthSquared() > 0) {
            boolean running = input.held(Key.LEFT_SHIFT) || input.held(Key.RIGHT_SHIFT);
            double onLand = body.isCrouching() ? CROUCH_SPEED : running ? RUN_SPEED : WALK_SPEED;
            wish.normalize(body.isSwimming() ? SWIM_SPEED : onLand);
        }
        wish.y = SWIM_SPEED * axis(Key.SPACE, Key.C);
        body.move(wish).crouch(input.held(Key.C) && !body.isSwimming());
        if (input.pressed(Key.SPACE)) {
            body.jump(JUMP_METRES);
        }
    }

    /** Moves the camera smoothly between two steps, in each frame. */
    void carryCamera(double seconds) {
        Vector3d eye = feetBefore.lerp(feet(), app.interpolation(), new Vector3d());
        eye.y += body.heightMetres() - BROW_METRES;
        double lag = (camera.position().y() - eye.y) * Math.exp(-seconds / KNEE_SECONDS);
        camera.setPosition(eye.add(0, Math.clamp(lag, -0.75, 0.75), 0));
    }

    void remove() {
        app.world().destroy(entity);
    }

    private int axis(Key plus, Key minus) {
        return (input.held(plus) ? 1 : 0) - (input.held(minus) ? 1 : 0);
    }
}
