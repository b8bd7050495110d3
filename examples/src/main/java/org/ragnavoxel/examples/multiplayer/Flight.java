package org.ragnavoxel.examples.multiplayer;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.AvatarInput;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;

/**
 * A player's wish to fly to a place, or to be on foot. Flight passes through rock, so an avatar
 * that flies has no character.
 */
public record Flight(boolean on, Vector3dc feet, double yaw) implements AvatarInput {
    public static final Flight OFF = new Flight(false, new Vector3d(), 0);

    /** The fastest that a guest flies, in metres a second. */
    public static final double TOP_SPEED = 100;

    public Flight {
        Objects.requireNonNull(feet, "feet");
    }

    /** Grants the wish, as far as an avatar gets within some metres. */
    public void applyTo(World world, Entity avatar, double metres) {
        if (world.has(avatar, Seated.class)) {
            return;
        }
        if (on) {
            world.remove(avatar, CharacterController.class);
            Vector3d at = world.get(avatar, Transform.class).position();
            double left = at.distance(feet);
            world.set(
                    avatar,
                    Transform.at(left <= metres ? feet : at.lerp(feet, metres / left))
                            .withYaw(yaw));
        } else if (!world.has(avatar, CharacterController.class)) {
            // Inside rock, it finds the nearest open space by itself.
            world.add(avatar, CharacterController.person());
        }
    }
}
