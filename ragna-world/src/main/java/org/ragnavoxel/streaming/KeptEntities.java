package org.ragnavoxel.streaming;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.saving.internal.EntityArchive;
import org.ragnavoxel.saving.internal.EntityCapture;
import org.ragnavoxel.saving.internal.StreamedEntities;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.work.internal.Viewpoints;

/**
 * A streamer's link to the ECS world whose entities it saves. Before there is one, and after either
 * has closed, each call does nothing.
 */
final class KeptEntities {
    private final ChunkStore store;
    private final EntityArchive archive;
    private final Runnable takeLastCopy;
    private volatile @Nullable World world;
    private volatile @Nullable StreamedEntities entities;
    private @Nullable Subscription worldClosing;
    private boolean released;

    /** The last argument is called when the ECS world closes first. */
    KeptEntities(ChunkStore store, EntityArchive archive, Runnable takeLastCopy) {
        this.store = store;
        this.archive = archive;
        this.takeLastCopy = takeLastCopy;
    }

    /** Returns whether an ECS world's entities are saved here. It takes the first that is free. */
    boolean attach(World ecs, Viewpoints foci, double radiusMetres) {
        world = ecs;
        if (entities == null && !released && store.keepsRecords()) {
            entities = StreamedEntities.attach(ecs, archive, foci, radiusMetres);
            worldClosing = entities == null ? null : ecs.onClose(this::worldCloses);
            ifAttached(StreamedEntities::replaceEarlyGlobals);
        }
        return isAttached();
    }

    /** Returns the ECS world that the streamer runs with, even if its entities are not kept. */
    @Nullable World world() {
        World known = world;
        return known == null || known.isClosed() ? null : known;
    }

    boolean isAttached() {
        return entities != null;
    }

    /** Loads and unloads. */
    void update() {
        ifAttached(StreamedEntities::update);
    }

    boolean isSettled() {
        return !holds(open -> !open.isSettled());
    }

    /** Waits a moment for the store, and returns whether the next update has any to take. */
    boolean awaitWork() {
        return holds(StreamedEntities::awaitWork);
    }

    /** Returns whether a commit needs a capture. */
    boolean matter() {
        return holds(StreamedEntities::matter);
    }

    /** Returns whether something waits in memory for a commit. */
    boolean wantCommit() {
        return holds(StreamedEntities::wantCommit);
    }

    void announceSave() {
        ifAttached(StreamedEntities::announceSave);
    }

    void announceEnd() {
        ifAttached(StreamedEntities::announceEnd);
    }

    @Nullable EntityCapture capture() {
        StreamedEntities open = entities;
        return open == null ? null : open.capture();
    }

    /** Takes the saved entities out of their world, after their last capture. */
    void release() {
        StreamedEntities open = entities;
        entities = null;
        released = true;
        if (open != null) {
            Objects.requireNonNull(worldClosing).close();
            open.close(store.isDurable());
        }
    }

    private void worldCloses() {
        try {
            announceEnd();
        } finally {
            try {
                takeLastCopy.run();
            } finally {
                release();
            }
        }
    }

    private void ifAttached(Consumer<StreamedEntities> action) {
        StreamedEntities open = entities;
        if (open != null) {
            action.accept(open);
        }
    }

    private boolean holds(Predicate<StreamedEntities> test) {
        StreamedEntities open = entities;
        return open != null && test.test(open);
    }
}
