package org.ragnavoxel.ecs;

import java.util.Objects;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.watch.RemovalLog;

/**
 * Reads the entities that lost a component, by its removal or by their destruction. Each reader
 * sees each loss once, however long it waits. One thread at a time reads, while it may use the
 * world. See {@code World.removals}.
 */
public final class Removals {
    private final Contexts contexts;
    private final RemovalLog.Reader reader;

    Removals(Contexts contexts, RemovalLog.Reader reader) {
        this.contexts = contexts;
        this.reader = reader;
    }

    /**
     * Passes on the losses not yet read, oldest first.
     *
     * @param action takes the entity, which may be dead by now, or have the component again
     */
    public void forEach(Consumer<Entity> action) {
        Claim claim = contexts.claim();
        try {
            Objects.requireNonNull(action, "action");
            contexts.checkOpen();
            reader.drain(handle -> action.accept(Entity.ofBits(handle)));
        } finally {
            claim.exit();
        }
    }
}
