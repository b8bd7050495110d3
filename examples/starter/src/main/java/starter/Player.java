package starter;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.saving.SavedEntities;

/** A character that the keys move, with the camera at its eyes. */
final class Player {
    private static final double EYE_METRES = 1.7;
    private static final double METRES_PER_SECOND = 4;
    private static final double JUMP_METRES = 1.2;
    private static final double RADIANS_PER_PIXEL = 0.002;

    private final Application game;
    private final Entity entity;
    private Vector3d feetBeforeStep;

    /** Finds the player in the save, or else makes one at a starting position. */
    Player(Application game, Vector3dc start) {
        this.game = game;
        World world = game.world();
        entity =
                SavedEntities.of(world)
                        .global(
                                "player",
                                () ->
                                        world.create(
                                                Transform.at(start), CharacterController.person()));
        feetBeforeStep = feet();
        look();
    }

    Vector3d feet() {
        return game.world().get(entity, Transform.class).position();
    }

    /** Runs in each fixed step. */
    void walk() {
        feetBeforeStep = feet();
        var direction = new Vector3d(axis(Key.A, Key.D), 0, axis(Key.W, Key.S));
        if (direction.lengthSquared() > 0) {
            direction.rotateY(game.camera().yaw()).normalize(METRES_PER_SECOND);
        }
        // Keep the entity and not its components: loading a save replaces those.
        CharacterController body = game.world().get(entity, CharacterController.class);
        body.move(direction);
        if (game.input().pressed(Key.SPACE)) {
            body.jump(JUMP_METRES);
        }
    }

    /** Runs in each frame, and keeps the camera smooth between two steps. */
    void look() {
        Input input = game.input();
        Camera camera = game.camera();
        if (input.isMouseCaptured()) {
            camera.setRotation(
                    camera.yaw() - RADIANS_PER_PIXEL * input.mouseDeltaX(),
                    camera.pitch() - RADIANS_PER_PIXEL * input.mouseDeltaY());
        }
        Vector3d feet = new Vector3d(feetBeforeStep).lerp(feet(), game.interpolation());
        camera.setPosition(feet.add(0, EYE_METRES, 0));
    }

    private int axis(Key less, Key more) {
        return (game.input().held(more) ? 1 : 0) - (game.input().held(less) ? 1 : 0);
    }
}
