package org.ragnavoxel.sections.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.internal.Cost;

/**
 * Marks what changes have made stale, and runs one {@link EditSwap} at a time. Changes that come
 * meanwhile go into the next, so a stream of edits keeps appearing and none can overtake another.
 */
final class EditTracker {
    private final Workshop shop;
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

    EditTracker(Workshop shop, List<Section> roots, Consumer<Section> revisit) {
        this.shop = shop;
        this.roots = roots;
        this.revisit = revisit;
    }

    /** Takes changes that the workshop's cells already have, and that bring them to a version. */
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
        shop.queue.cancel(section.task);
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
        var next = new EditSwap(shop, queued, cost, this::finish);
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
        startNext();
    }
}
