package org.ragnavoxel.physics;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.PieceComponents;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.internal.body.Body;

/** Lets destruction make and read the {@link Debris} and the {@link RigidBody} of a piece. */
final class DebrisComponents implements PieceComponents {
    private final World world;
    private final Query1<Debris> pieces;

    DebrisComponents(World world) {
        this.world = world;
        pieces = world.query(Debris.class);
    }

    @Override
    public List<Object> create(Contents contents, Body body) {
        return List.of(wrap(body), new Debris(contents));
    }

    @Override
    public List<Entity> entities() {
        return pieces.entities();
    }

    @Override
    public @Nullable Contents contentsOf(Entity entity) {
        return world.has(entity, Debris.class) ? world.get(entity, Debris.class).contents : null;
    }

    @Override
    public @Nullable Body bodyOf(Entity entity) {
        return JointEnd.bodyOf(world, entity);
    }

    @Override
    public @Nullable Body anyBodyOf(Entity entity) {
        Body body =
                world.has(entity, RigidBody.class)
                        ? world.get(entity, RigidBody.class).body()
                        : null;
        return body == null || body.closed ? null : body;
    }

    @Override
    public void replaceBody(Entity entity, Body body) {
        world.get(entity, RigidBody.class).replace(body);
    }

    @Override
    public Object wrap(Body body) {
        return new RigidBody(body);
    }

    @Override
    public boolean isCharacter(Entity entity) {
        return world.has(entity, CharacterController.class);
    }

    @Override
    public int count() {
        return world.isClosed() ? 0 : pieces.count();
    }

    /** Gives new bodies to the pieces that an earlier physics has left loose. */
    void reopenBodies() {
        for (Entity entity : entities()) {
            if (world.has(entity, RigidBody.class)) {
                RigidBody body = world.get(entity, RigidBody.class);
                if (body.body().closed) {
                    world.set(entity, new RigidBody(body.toData()));
                }
            }
        }
    }
}
