package org.ragnavoxel.bench.ecs;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import java.util.Arrays;
import java.util.List;

/**
 * Artemis-odb at its fastest: sized in advance, with an archetype, mappers, int handles, and a loop
 * straight over the subscription's ids in place of a virtual call an entity.
 */
public final class ArtemisSide implements Side {
    private final World world;
    private final Archetype moving;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Velocity> velocities;
    private final ComponentMapper<Health> healths;
    private final EntitySubscription movers;
    private final int[] handles;

    /** Where an entity is. */
    public static final class Position extends Component {
        float x;
        float y;
        float z;
    }

    /** How it moves. */
    public static final class Velocity extends Component {
        float x;
        float y;
        float z;
    }

    /** The third component. */
    public static final class Health extends Component {
        int points;
    }

    @SuppressWarnings("unchecked")
    ArtemisSide(int count) {
        world = new World(new WorldConfiguration().expectedEntityCount(count));
        moving = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
        positions = world.getMapper(Position.class);
        velocities = world.getMapper(Velocity.class);
        healths = world.getMapper(Health.class);
        movers =
                world.getAspectSubscriptionManager()
                        .get(Aspect.all(Position.class, Velocity.class));
        handles = new int[count];
    }

    /** Its loop shares no call site with other queries. */
    @Override
    public void warmOtherQueries() {}

    @Override
    public void create(boolean keepHandles) {
        for (int i = 0; i < handles.length; i++) {
            int entity = world.create(moving);
            positions.get(entity).x = (float) i;
            Velocity v = velocities.get(entity);
            v.x = 1;
            v.y = 2;
            v.z = i & 15;
            if (keepHandles) {
                handles[i] = entity;
            }
        }
        world.process();
    }

    @Override
    public void iterate() {
        IntBag entities = movers.getEntities();
        int[] ids = entities.getData();
        for (int i = 0, size = entities.size(); i < size; i++) {
            Position p = positions.get(ids[i]);
            Velocity v = velocities.get(ids[i]);
            p.x += v.x * DT;
            p.y += v.y * DT;
            p.z += v.z * DT;
        }
    }

    @Override
    public void add() {
        for (int entity : handles) {
            healths.create(entity).points = 100;
        }
        world.process();
    }

    @Override
    public void remove() {
        for (int entity : handles) {
            healths.remove(entity);
        }
        world.process();
    }

    @Override
    public double get(int[] order) {
        double sum = 0;
        for (int i : order) {
            Position p = positions.get(handles[i]);
            sum += p.x + p.y + p.z;
        }
        return sum;
    }

    @Override
    public void destroy() {
        for (int entity : handles) {
            world.delete(entity);
        }
        world.process();
    }

    @Override
    public List<Integer> counts() {
        return List.of(
                movers.getEntities().size(),
                (int) Arrays.stream(handles).filter(healths::has).count());
    }

    @Override
    public void close() {
        world.dispose();
    }
}
