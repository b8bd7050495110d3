package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.internal.Cost;
import org.ragnavoxel.work.internal.Task;

/**
 * Marks what changes have made stale, and runs one {@link EditSwap} at a time. Changes that come
 * meanwhile go into the next, so a stream of edits keeps appearing and none can overtake another.
 */
final class EditTracker {
    private final MeshingContext context;
    private final List<Section> roots;
    private final Consumer<Section> revisit;
    private final Cost cost = new Cost();
    private List<Change> queued = new ArrayList<>();
    private @Nullable EditSwap swap;
    private long queuedVersion;
    private long swapVersion;
    private long shownVersion;
    private long hiddenVersion = Long.MAX_VALUE;
    private boolean heldBack;

    EditTracker(MeshingContext context, List<Section> roots, Consumer<Section> revisit) {
        this.context = context;
        this.roots = roots;
        this.revisit = revisit;
    }

    /** Takes changes that the context's cells already have, and that bring them to a version. */
    void add(List<Change> changes, long version) {
        for (Section root : roots) {
            markStale(root, changes);
        }
        queued.addAll(changes);
        queuedVersion = version;
        startNext();
    }

    /** Returns the newest version that is drawn. */
    long shownVersion() {
        return shownVersion;
    }

    void hideFrom(long version) {
        hiddenVersion = version;
        if (heldBack && swap != null) {
            finish(swap);
        }
    }

    boolean awaitsEdit(SectionKey key) {
        return EditSwap.touch(queued, key) || (swap != null && swap.touches(key));
    }

    void cancel() {
        if (swap != null) {
            swap.cancel();
            swap = null;
        }
    }

    private void markStale(Section section, List<Change> changes) {
        List<Change> touching = new ArrayList<>();
        for (Change change : changes) {
            if (change.touches(section.key)) {
                touching.add(change);
            }
        }
        if (touching.isEmpty()) {
            return;
        }
        section.stale = true;
        context.queue.cancel(section.task);
        section.task = null;
        if (section.children != null) {
            for (Section child : section.children) {
                markStale(child, touching);
            }
        }
    }

    private void startNext() {
        if (swap != null) {
            return;
        }
        var next = new EditSwap(context, queued, cost, this::finish);
        queued = new ArrayList<>();
        if (next.start(roots, false)) {
            swap = next;
            swapVersion = queuedVersion;
        } else {
            shownVersion = queuedVersion;
        }
    }

    private void finish(EditSwap ready) {
        heldBack = swapVersion >= hiddenVersion;
        if (heldBack) {
            return;
        }
        swap = null;
        shownVersion = swapVersion;
        ready.apply(key -> EditSwap.touch(queued, key), revisit);
        ready.failedLeaves().forEach(key -> context.queue.addLater(new Retry(key)));
        startNext();
    }

    /** Has a leaf meshed anew whose source or store threw. */
    private final class Retry extends Task {
        private final SectionKey key;

        Retry(SectionKey key) {
            super(Need.EDIT, cost);
            this.key = key;
        }

        @Override
        public Region region() {
            return SectionBuilder.regionOf(key);
        }

        @Override
        protected double distance() {
            return context.distanceTo(key);
        }

        @Override
        protected void work() {}

        @Override
        protected boolean takeIn() {
            // One cell in the middle reaches this section and no neighbour.
            Region cells = region();
            int half = SectionKey.CELLS / 2;
            Box middle = Box.cube(cells.minX() + half, cells.minY() + half, cells.minZ() + half, 1);
            add(List.of(new Change(middle.scaled(1 << key.level()), key.level())), queuedVersion);
            return true;
        }
    }
}
