package org.ragnavoxel.examples.game.play;

import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.render.Camera;

/** A player on foot: the controls move the avatar's character, and the camera is at its eyes. */
public final class Legs {
    public static final double EYE_METRES = SharedWorld.EYE_METRES;

    /** How far the eyes are under the top of the head. */
    private static final double BROW_METRES = 0.1;

    private static final double WALK_SPEED = 4;
    private static final double RUN_SPEED = 8;
    private static final double CROUCH_SPEED = 2;
    private static final double SWIM_SPEED = 3;
    private static final double JUMP_METRES = 1.2;

    /** The eyes follow the feet's height over about this long, so that stairs do not jolt them. */
    private static final double KNEE_SECONDS = 0.06;

    private final Sandbox game;
    private final Camera camera;
    private final Entity avatar;
    private final CharacterController body;
    private final Vector3d feetBefore;

    Legs(Sandbox game, Entity avatar) {
        this.game = game;
        this.avatar = avatar;
        camera = game.camera();
        // The first call starts the physics, which then moves every character.
        game.physics();
        body = game.world().get(avatar, CharacterController.class);
        feetBefore = game.world().get(avatar, Transform.class).position();
    }

    public Vector3d feet() {
        return game.world().get(avatar, Transform.class).position();
    }

    public CharacterController body() {
        return body;
    }

    /** Turns the controls into movement, in each fixed step. */
    void step() {
        Controls controls = game.controls();
        feetBefore.set(feet());
        var wish =
                new Vector3d(controls.sideways.value(), 0, -controls.ahead.value())
                        .rotateY(camera.yaw());
        if (wish.lengthSquared() > 0) {
            double onLand =
                    body.isCrouching()
                            ? CROUCH_SPEED
                            : controls.fast.held() ? RUN_SPEED : WALK_SPEED;
            // A stick that is pushed half way walks at half the speed.
            wish.normalize(Math.min(wish.length(), 1) * (body.isSwimming() ? SWIM_SPEED : onLand));
        }
        wish.y = SWIM_SPEED * controls.upwards.value();
        body.move(wish).crouch(controls.crouch.held() && !body.isSwimming());
        if (controls.jump.pressed()) {
            body.jump(JUMP_METRES);
        }
        game.world().set(avatar, game.world().get(avatar, Transform.class).withYaw(camera.yaw()));
    }

    /** Moves the camera smoothly between two steps, in each frame. */
    void carryCamera(double seconds) {
        Vector3d eye = feetBefore.lerp(feet(), game.interpolation(), new Vector3d());
        eye.y += body.heightMetres() - BROW_METRES;
        double lag = (camera.position().y() - eye.y) * Math.exp(-seconds / KNEE_SECONDS);
        camera.setPosition(eye.add(0, Math.clamp(lag, -0.75, 0.75), 0));
    }
}
