package org.ragnavoxel.examples.tutorial;

import java.util.Optional;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;

/** What the mouse buttons do. */
final class Tools {
    private static final double REACH_METRES = 5;

    private Tools() {}

    /** Runs in each frame. */
    static void use(Application game) {
        if (!game.input().isMouseCaptured()) {
            return;
        }
        if (game.input().pressed(MouseButton.LEFT)) {
            ChunkStreamer terrain = game.streamer();
            aim(game).ifPresent(at -> terrain.stamp(Primitive.sphere(at, 0.7, Palette.AIR)));
        }
        if (game.input().pressed(MouseButton.RIGHT)) {
            Destruction destruction = Destruction.of(game.physics());
            aim(game).ifPresent(at -> destruction.damage(Damage.sphere(at, 0.5, Damage.HAMMER)));
        }
    }

    /** Returns the point in the middle of the view, if it is within reach. */
    private static Optional<Vector3dc> aim(Application game) {
        return game.physics()
                .raycast(game.camera().position(), game.camera().forward(), REACH_METRES)
                .map(RayHit::point);
    }
}
