package org.ragnavoxel.examples.tutorial;

import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputAxis;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;

/** First-person controls for an entity with a character controller. */
final class Player {
    private static final double METRES_PER_SECOND = 4;
    private static final double JUMP_METRES = 1.2;
    private static final double EYE_METRES = 1.7;

    private final Application game;
    private final Entity entity;
    private final FlyCamera mouseLook;
    private final InputAxis sideways;
    private final InputAxis backwards;
    private final InputAction jump;
    private Vector3d feetBeforeStep;

    Player(Application game, Entity entity) {
        this.game = game;
        this.entity = entity;
        mouseLook = new FlyCamera(game.camera(), game.input());
        InputContext keys = game.input().map().context("on_foot");
        sideways = keys.axis("x", keys.action("left", Key.A), keys.action("right", Key.D));
        backwards = keys.axis("z", keys.action("forward", Key.W), keys.action("back", Key.S));
        jump = keys.action("jump", Key.SPACE);
        feetBeforeStep = feet();
        game.camera().setPosition(feet().add(0, EYE_METRES, 0));
        game.input().setMouseCaptured(true);
    }

    Entity entity() {
        return entity;
    }

    Vector3d feet() {
        return game.world().get(entity, Transform.class).position();
    }

    /** Runs in each fixed step. */
    void walk() {
        feetBeforeStep = feet();
        var velocity = new Vector3d(sideways.value(), 0, backwards.value());
        if (velocity.lengthSquared() > 0) {
            velocity.rotateY(game.camera().yaw()).normalize(METRES_PER_SECOND);
        }
        CharacterController body = game.world().get(entity, CharacterController.class);
        body.move(velocity);
        if (jump.pressed()) {
            body.jump(JUMP_METRES);
        }
    }

    /** Runs in each frame. */
    void look(float seconds) {
        Input input = game.input();
        if (input.pressed(Key.ESCAPE)) {
            input.setMouseCaptured(false);
        } else if (input.released(MouseButton.LEFT)) {
            input.setMouseCaptured(true);
        }
        mouseLook.turn(seconds);
        Vector3d feet = new Vector3d(feetBeforeStep).lerp(feet(), game.interpolation());
        game.camera().setPosition(feet.add(0, EYE_METRES, 0));
    }
}
