package org.ragnavoxel.bench.ecs;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.util.List;

/** Dominion at its fastest: prepared compositions and modifiers, and results without entities. */
final class DominionSide implements Side {
    static {
        System.setProperty("dominion.show-banner", "false");
    }

    private final Dominion world = newWorld();
    private final Entity[] handles;

    static final class Position {
        float x;
        float y;
        float z;

        Position(float x) {
            this.x = x;
        }
    }

    record Velocity(float x, float y, float z) {}

    record Health(int points) {}

    DominionSide(int count) {
        handles = new Entity[count];
    }

    static Dominion newWorld() {
        return Dominion.create();
    }

    /** Its loop is the caller's own, and shares no call site with other queries. */
    @Override
    public void warmOtherQueries() {}

    @Override
    public void create(boolean keepHandles) {
        Composition.Of2<Position, Velocity> moving =
                world.composition().of(Position.class, Velocity.class);
        for (int i = 0; i < handles.length; i++) {
            Entity entity =
                    world.createPreparedEntity(
                            moving.withValue(new Position((float) i), new Velocity(1, 2, i & 15)));
            if (keepHandles) {
                handles[i] = entity;
            }
        }
    }

    @Override
    public void iterate() {
        for (var found : world.findCompositionsWith(Position.class, Velocity.class)) {
            Position p = found.comp1();
            Velocity v = found.comp2();
            p.x += v.x * DT;
            p.y += v.y * DT;
            p.z += v.z * DT;
        }
    }

    @Override
    public void add() {
        var adding = world.composition().byAdding1AndRemoving(Health.class);
        for (Entity entity : handles) {
            world.modifyEntity(adding.withValue(entity, new Health(100)));
        }
    }

    @Override
    public void remove() {
        var removing = world.composition().byRemoving(Health.class);
        for (Entity entity : handles) {
            world.modifyEntity(removing.withValue(entity));
        }
    }

    @Override
    public double get(int[] order) {
        double sum = 0;
        for (int i : order) {
            Position p = handles[i].get(Position.class);
            sum += p.x + p.y + p.z;
        }
        return sum;
    }

    @Override
    public void destroy() {
        for (Entity entity : handles) {
            world.deleteEntity(entity);
        }
    }

    @Override
    public List<Integer> counts() {
        return List.of(
                (int) world.findEntitiesWith(Position.class, Velocity.class).stream().count(),
                (int) world.findEntitiesWith(Health.class).stream().count());
    }

    @Override
    public void close() {
        world.close();
    }
}
