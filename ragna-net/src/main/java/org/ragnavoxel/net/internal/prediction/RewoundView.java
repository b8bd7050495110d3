package org.ragnavoxel.net.internal.prediction;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.PlayerView;
import org.ragnavoxel.net.Seated;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Hitboxes;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.QueryFilter;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Units;

/** Checks where a player's shot starts, and casts it among the hitboxes of an earlier time. */
final class RewoundView implements PlayerView {
    /** A client is ahead of its avatar on the server by the inputs that wait there. */
    private static final double LEAD_SECONDS = InputQueue.MAX_DEBT_SECONDS;

    private static final Collider PROBE = Collider.sphere(0.005);
    private static final QueryFilter TERRAIN = QueryFilter.ALL.only(CollisionLayer.TERRAIN);

    private final Engine engine;
    private final World world;
    private final ServerEntities entities;
    private final NetPlayer player;
    private final @Nullable Entity avatar;
    private final double seconds;
    private @Nullable Hitboxes hitboxes;

    RewoundView(
            Engine engine,
            ServerEntities entities,
            NetPlayer player,
            @Nullable Entity avatar,
            double seconds) {
        this.engine = engine;
        world = engine.world();
        this.entities = entities;
        this.player = player;
        this.avatar = avatar;
        this.seconds = seconds;
    }

    @Override
    public double seconds() {
        return seconds;
    }

    @Override
    public Optional<RayHit> raycast(
            Vector3dc origin, Vector3dc direction, double maxMetres, QueryFilter filter) {
        return allows(origin, direction)
                ? hitboxes().raycast(origin, direction, maxMetres, filter.matching(this::isOther))
                : Optional.empty();
    }

    @Override
    public Optional<RayHit> sweep(
            Collider shape,
            Transform from,
            Vector3dc direction,
            double maxMetres,
            QueryFilter filter) {
        if (!allows(from.position(), direction)) {
            return Optional.empty();
        }
        return hitboxes().sweep(shape, from, direction, maxMetres, filter.matching(this::isOther));
    }

    private Hitboxes hitboxes() {
        if (hitboxes == null) {
            hitboxes = entities.rewind(player, seconds);
        }
        return hitboxes;
    }

    private boolean allows(Vector3dc origin, Vector3dc direction) {
        double length = direction.length();
        if (!(length > 1e-100 && length < 1e100 && origin.length() < Units.WORLD_LIMIT_METRES)) {
            return false;
        }
        double most = entities.settings().shotOffsetMetres();
        if (player.isHost() || most == Double.POSITIVE_INFINITY) {
            return true;
        }
        CharacterController character = Seats.characterOf(world, avatar);
        RigidBody body = Seats.bodyOf(world, vehicle());
        Vector3d lead =
                (character != null
                                ? character.velocity()
                                : body != null ? body.velocity() : new Vector3d())
                        .mul(LEAD_SECONDS);
        Vector3d head =
                player.position()
                        .add(
                                0,
                                character == null
                                        ? 0
                                        : character.heightMetres() - character.radiusMetres(),
                                0,
                                new Vector3d());
        // A shot that had to be sent again starts behind the avatar.
        Vector3d offset = origin.sub(head, new Vector3d());
        double along = Math.clamp(offset.dot(lead) / Math.max(lead.lengthSquared(), 1e-9), -1, 1);
        if (offset.fma(-along, lead).length() > most) {
            return false;
        }
        // One who runs past a corner sees round it before their avatar here does.
        return isClear(head, origin) || (isClear(head, lead.add(head)) && isClear(lead, origin));
    }

    private boolean isClear(Vector3dc from, Vector3dc to) {
        double metres = from.distance(to);
        // A sweep meets only hard voxels, so that a player may shoot out of a bush.
        return metres < 1e-3
                || engine.resource(Physics.class)
                        .sweep(
                                PROBE,
                                Transform.at(from),
                                to.sub(from, new Vector3d()),
                                metres,
                                TERRAIN)
                        .isEmpty();
    }

    private @Nullable Entity vehicle() {
        Seated seated = Seats.find(world, avatar, Seated.class);
        return seated == null ? null : seated.vehicle();
    }

    private boolean isOther(Entity entity) {
        Entity vehicle = vehicle();
        for (Entity above = entity; above != null; above = world.parent(above).orElse(null)) {
            if (!world.alive(above) || above.equals(avatar) || above.equals(vehicle)) {
                return false;
            }
        }
        return true;
    }
}
