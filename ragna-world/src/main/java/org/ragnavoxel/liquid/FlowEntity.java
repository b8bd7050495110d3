package org.ragnavoxel.liquid;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.liquid.internal.FlowDriver;
import org.ragnavoxel.liquid.internal.FlowSave;
import org.ragnavoxel.saving.SavedEntities;

/** Keeps the state of a terrain's liquids in a global entity, which each commit copies. */
final class FlowEntity implements FlowDriver.Keeper {
    private static final String NAME = "ragna:liquids";

    /** The component. */
    record State(FlowSave flow) {}

    private final World world;
    private Entity entity = Entity.NONE;

    FlowEntity(World world) {
        this.world = world;
    }

    static void register(ComponentRegistry registry) {
        registry.sharedCodec(FlowSave.class, byte[].class, FlowSave::toBytes, FlowSave::fromBytes);
        registry.register(NAME, State.class);
    }

    @Override
    public Optional<FlowSave> load() {
        entity = SavedEntities.of(world).findGlobal(NAME).orElse(Entity.NONE);
        return hasState() ? Optional.of(world.get(entity, State.class).flow) : Optional.empty();
    }

    /** Within a query no entity can come or go, and that is left to the next state. */
    @Override
    public void keep(@Nullable FlowSave state) {
        if (world.isClosed()) {
            return;
        }
        if (state != null && hasState()) {
            world.set(entity, new State(state));
        } else if (!world.isIterating()) {
            forget();
            if (state != null) {
                entity = world.create(new GlobalName(NAME), new State(state));
            }
        }
    }

    /** Destroys the entity, so that it cannot pass to another terrain. */
    void forget() {
        if (!world.isClosed() && world.alive(entity)) {
            world.destroy(entity);
        }
        entity = Entity.NONE;
    }

    private boolean hasState() {
        return world.alive(entity) && world.has(entity, State.class);
    }
}
