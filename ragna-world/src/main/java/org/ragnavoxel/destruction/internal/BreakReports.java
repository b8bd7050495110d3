package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.internal.fracture.CellFrame;
import org.ragnavoxel.destruction.internal.fracture.MaterialTally;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;

/** Keeps what has broken for the game's listeners, until the end of a step. */
final class BreakReports {
    /** A paused game takes no step, and may still break things without end. */
    private static final int MOST_UNTOLD = 65_536;

    /** The last is told first. Which worker was quicker must not show. */
    private static final Comparator<BreakEvent> ORDER =
            Comparator.comparingDouble(BreakEvent::cubicMetres)
                    .thenComparingDouble(event -> event.point().x())
                    .thenComparingDouble(event -> event.point().z());

    final Listeners<Consumer<? super BreakEvent>> listeners = new Listeners<>();

    private final List<BreakEvent> untold = new ArrayList<>();

    /** Takes null for the entity of the terrain. */
    void add(
            Cause cause,
            Author author,
            double speed,
            @Nullable Entity entity,
            MaterialTally broken,
            PhysicsMaterials materials,
            CellFrame at) {
        if (listeners.isEmpty() || untold.size() > MOST_UNTOLD) {
            return;
        }
        for (MaterialTally.Share share : broken.shares()) {
            untold.add(
                    new BreakEvent(
                            cause,
                            author,
                            Optional.ofNullable(entity),
                            at.toWorld(share.middle()),
                            materials.palette().material(share.id),
                            share.cells * Math.pow(at.cellMetres(), 3),
                            speed));
        }
    }

    void add(BreakEvent event) {
        if (!listeners.isEmpty() && untold.size() <= MOST_UNTOLD) {
            untold.add(event);
        }
    }

    /** If a listener throws, the rest is told after the next step. */
    void tell() {
        untold.sort(ORDER);
        for (int left = untold.size(); left > 0; left--) {
            BreakEvent event = untold.remove(left - 1);
            listeners.tell(listener -> listener.accept(event));
        }
    }
}
