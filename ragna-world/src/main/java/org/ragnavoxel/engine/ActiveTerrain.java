package org.ragnavoxel.engine;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Holds an engine's one scene or streamer, and closes it when it is replaced and when the engine
 * closes. Meanwhile it is a resource of the ECS world, as {@link VoxelWorld} and under its own
 * class.
 *
 * <p>The terrain is changed on the engine's thread, outside any query, observer or listener. If it
 * is not, or if the last edits cannot be saved, the call throws and the old terrain stays.
 */
public final class ActiveTerrain {
    private final World world;
    private final ThreadGuard guard;
    private final Listeners<TerrainListener> listeners = new Listeners<>();
    private volatile @Nullable VoxelWorld current;
    private @Nullable ChunkStore ownedStore;
    private @Nullable Function<? super ChunkStore, ? extends VoxelWorld> lastMaker;
    private boolean closing;
    private boolean inListener;

    ActiveTerrain(World world, ThreadGuard guard) {
        this.world = world;
        this.guard = guard;
    }

    /** Returns the terrain, if there is one. Any thread may call it. */
    public Optional<VoxelWorld> current() {
        return Optional.ofNullable(current);
    }

    /**
     * Makes a scene or a streamer the terrain, in place of any other, and returns it.
     *
     * @throws IllegalStateException if it is closed
     */
    public <T extends VoxelWorld> T set(T terrain) {
        requireChangeable();
        if (!Objects.requireNonNull(terrain, "terrain").equals(current)) {
            if (terrain.isClosed()) {
                throw new IllegalStateException("The scene or the streamer is closed");
            }
            closeCurrent(null);
            adopt(terrain, null);
        }
        return terrain;
    }

    /**
     * Makes a terrain on a store, in place of any other, and returns it. The store is closed after
     * that terrain, or at once if the maker throws or the old terrain stays. The store in use may
     * be given again: the old terrain then closes first, so that the new one finds its edits. A
     * scene {@linkplain VoxelWorld#autosaveTo saves itself} there as a streamer does.
     */
    public <T extends VoxelWorld> T open(ChunkStore store, Function<? super ChunkStore, T> maker) {
        requireOpen();
        if (Objects.requireNonNull(store, "store").equals(ownedStore)) {
            requireChangeable();
            closeCurrent(store);
        }
        var unused = new CloseStack();
        unused.push(store::close);
        T terrain;
        try {
            requireChangeable();
            terrain = maker.apply(store);
            unused.push(terrain::close);
            terrain.autosaveTo(store);
            closeCurrent(null);
        } catch (Throwable failure) {
            unused.closeAfter(failure);
            throw failure;
        }
        lastMaker = maker;
        adopt(terrain, store);
        return terrain;
    }

    /** Returns the store that the terrain was {@linkplain #open opened} on, if it was. */
    public Optional<ChunkStore> store() {
        guard.requireOwner("The engine's terrain");
        return Optional.ofNullable(ownedStore);
    }

    /**
     * Closes the terrain, changes its store, and opens it as before, also if that change throws.
     */
    VoxelWorld reopen(Runnable change) {
        requireChangeable();
        ChunkStore store = store().orElseThrow();
        var maker = Objects.requireNonNull(lastMaker);
        closeCurrent(store);
        var steps = new CloseStack();
        steps.push(() -> open(store, maker));
        steps.push(change);
        steps.close();
        return current().orElseThrow();
    }

    /**
     * Closes the terrain and its store, if there is one. A streamer saves first, and so does a
     * scene that was {@linkplain #open opened} on a store.
     */
    public void clear() {
        requireChangeable();
        closeCurrent(null);
    }

    /** Tells a listener of each terrain from now on, starting with any that there is. */
    public Subscription subscribe(TerrainListener listener) {
        requireOpen();
        Subscription subscription = listeners.add(listener);
        current().ifPresent(listener::opened);
        return subscription;
    }

    /** Closes the terrain for good, whatever throws. */
    void shutDown() {
        closing = true;
        VoxelWorld last = current;
        if (last != null) {
            CloseStack steps = stepsToClose(last, ownedStore);
            steps.push(() -> tellSaving(last));
            steps.close();
        }
    }

    private void adopt(VoxelWorld next, @Nullable ChunkStore store) {
        current = next;
        ownedStore = store;
        world.setResource(VoxelWorld.class, next);
        world.setResource(next);
        whileTelling(() -> listeners.tell(listener -> listener.opened(next)));
    }

    /** Saves first, while a failure still leaves the terrain whole and the game can go on. */
    private void closeCurrent(@Nullable ChunkStore keptOpen) {
        // The callback of a save may put other terrain in its place.
        for (VoxelWorld old = current; old != null; old = current) {
            save(old);
            if (old.equals(current)) {
                closing = true;
                try {
                    stepsToClose(old, Objects.equals(ownedStore, keptOpen) ? null : ownedStore)
                            .close();
                } finally {
                    closing = false;
                }
            }
        }
    }

    private void save(VoxelWorld old) {
        // First, since the callback of an edit may change the terrain and a listener may not.
        if (!old.isClosed()) {
            old.flushEdits();
        }
        tellSaving(old);
        if (!old.isClosed()) {
            old.flushSaves();
        }
    }

    private void tellSaving(VoxelWorld old) {
        if (!old.isClosed()) {
            var steps = new CloseStack();
            listeners.tell(listener -> steps.push(() -> listener.saving(old)));
            whileTelling(steps::close);
        }
    }

    private void whileTelling(Runnable news) {
        inListener = true;
        try {
            news.run();
        } finally {
            inListener = false;
        }
    }

    private CloseStack stepsToClose(VoxelWorld old, @Nullable ChunkStore store) {
        var steps = new CloseStack();
        listeners.tell(listener -> steps.push(() -> listener.closed(old)));
        steps.push(
                () -> {
                    current = null;
                    ownedStore = null;
                    world.removeResource(VoxelWorld.class);
                    world.removeResource(old.getClass());
                });
        if (store != null) {
            steps.push(store::close);
        }
        steps.push(old::close);
        return steps;
    }

    private void requireChangeable() {
        requireOpen();
        if (inListener) {
            throw new IllegalStateException(
                    "A TerrainListener cannot close or replace the terrain. Do it through commands().custom.");
        }
        if (current != null && world.isIterating()) {
            throw new IllegalStateException(
                    "Cannot close or replace the terrain during an iteration, an observer or a system with declared Access. Do it afterwards, or through commands().custom.");
        }
    }

    private void requireOpen() {
        guard.requireOwner("The engine's terrain");
        if (closing) {
            throw new IllegalStateException(
                    "The terrain cannot be changed while it closes, nor once the engine has closed");
        }
    }
}
