package org.ragnavoxel.ecs;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.entity.Reservations;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Contexts;

/** The part of {@link World} that loads and unloads entities under their handles. */
abstract sealed class WorldLoading extends WorldHierarchy permits WorldObservers {
    private final Reservations reservations;

    WorldLoading(Contexts contexts) {
        super(contexts);
        reservations = new Reservations(contexts, watchers, entities, hierarchy);
    }

    /**
     * {@return a handle that components can refer to before its entity exists} It is not alive
     * until {@code restore} takes it.
     */
    public Entity reserve() {
        return Entity.ofBits(reservations.reserve());
    }

    /**
     * {@return whether a handle waits for {@code restore}} So does that of an entity which is saved
     * but not loaded.
     *
     * @param entity any handle
     */
    public boolean isReserved(Entity entity) {
        return reservations.isReserved(entity.bits());
    }

    /**
     * Gives up a reserved handle, which then stays dead.
     *
     * @param entity any handle
     * @return whether it was reserved
     */
    public boolean release(Entity entity) {
        return reservations.release(entity.bits());
    }

    /**
     * Does what {@code destroy} does, but leaves the handles reserved, so that references to these
     * entities hold again once they are restored.
     *
     * @param entity a living entity
     */
    public void suspend(Entity entity) {
        entities.destroy(entity.index(), entity.generation(), true);
    }

    /**
     * Creates entities under reserved handles: all of them, or none if one is refused. Observers
     * are called once all exist. This is allowed during iteration, but not in parallel work.
     *
     * @param states the entities; a parent is alive already, or comes before its children
     */
    public void restore(List<EntityState> states) {
        long[] handles = new long[states.size()];
        long[] parents = new long[handles.length];
        Object[][] components = new Object[handles.length][];
        int i = 0;
        for (EntityState state : states) {
            handles[i] = state.entity().bits();
            parents[i] = Objects.requireNonNullElse(state.parent(), Entity.NONE).bits();
            components[i++] = state.components().toArray();
        }
        reservations.restore(handles, parents, components);
    }

    /**
     * {@return a copy of some entities and their descendants, for another thread to read} It cannot
     * be taken in parallel work.
     *
     * @param chooses whether having a component of a class puts an entity into the snapshot
     * @param copiers gives null for a class of component to leave out, and otherwise what makes an
     *     unsplit one safe from later changes, such as the identity for an immutable one
     */
    public EntitySnapshot snapshot(
            Predicate<Class<?>> chooses,
            Function<Class<?>, @Nullable UnaryOperator<Object>> copiers) {
        Claim claim = contexts.claim();
        try {
            contexts.checkNotParallel("take a snapshot");
            contexts.main.storeAll();
            contexts.hold(contexts.main);
            try {
                return new EntitySnapshot(contexts.storage, hierarchy, chooses, copiers);
            } finally {
                contexts.release(contexts.main);
            }
        } finally {
            claim.exit();
        }
    }
}
