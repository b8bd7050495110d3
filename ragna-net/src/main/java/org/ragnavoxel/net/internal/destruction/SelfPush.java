package org.ragnavoxel.net.internal.destruction;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.internal.DamageImpulse;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.RigidBody;

/** Tells whether a player's damage would push their own avatar, or the vehicle that it sits in. */
final class SelfPush {
    /** Damage goes off a little after it is judged, and may be aimed at what the avatar is on. */
    private static final double LEAD_SECONDS = 0.25;

    private static final double MARGIN_METRES = 0.3;

    private SelfPush() {}

    static boolean pushes(Damage damage, World world, Entity avatar) {
        if (world.has(avatar, CharacterController.class) && world.has(avatar, Transform.class)) {
            CharacterController character = world.get(avatar, CharacterController.class);
            Vector3d feet = world.get(avatar, Transform.class).position();
            double radius = character.radiusMetres();
            return !character.isClosed()
                    && reaches(
                            damage,
                            feet.sub(radius, 0, radius, new Vector3d()),
                            feet.add(radius, character.heightMetres(), radius),
                            character.velocity());
        }
        Entity moved =
                world.has(avatar, Seated.class)
                        ? world.get(avatar, Seated.class).vehicle()
                        : avatar;
        if (!world.alive(moved) || !world.has(moved, RigidBody.class)) {
            return false;
        }
        RigidBody body = world.get(moved, RigidBody.class);
        return !body.isClosed()
                && !body.isWaiting()
                && reaches(damage, body.bounds().min(), body.bounds().max(), body.velocity());
    }

    private static boolean reaches(
            Damage damage, Vector3dc min, Vector3dc max, Vector3dc velocity) {
        var margin = new Vector3d(MARGIN_METRES);
        return DamageImpulse.reaches(
                damage,
                min.fma(LEAD_SECONDS, velocity, new Vector3d()).min(min).sub(margin),
                max.fma(LEAD_SECONDS, velocity, new Vector3d()).max(max).add(margin));
    }
}
