package org.ragnavoxel.engine;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.query.VoxelReader;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Holds an engine's one scene or streamer, and closes it when it is replaced and when the engine
 * closes. Meanwhile it is a resource of the ECS world, under its own class.
 *
 * <p>The terrain is changed on the engine's thread, outside any query or observer. If it is not, or
 * if the last edits cannot be saved, the call throws and the old terrain stays.
 */
@SuppressWarnings("try") // No terrain throws a checked exception.
public final class ActiveTerrain {
    private static final String WHAT = "The engine's terrain";

    private record Held(VoxelReader terrain, AutoCloseable closer, @Nullable ChunkStore store) {}

    private final World world;
    private final ThreadGuard guard;
    private final Listeners<TerrainListener> listeners = new Listeners<>();
    private volatile @Nullable Held held;
    private boolean shutDown;

    ActiveTerrain(World world, ThreadGuard guard) {
        this.world = world;
        this.guard = guard;
    }

    /** Returns the terrain, if there is one. Any thread may call it. */
    public Optional<VoxelReader> current() {
        return Optional.ofNullable(held).map(Held::terrain);
    }

    /** Makes a scene or a streamer the terrain, in place of any other, and returns it. */
    public <T extends VoxelReader & AutoCloseable> T set(T terrain) {
        requireOpen();
        Objects.requireNonNull(terrain, "terrain");
        if (current().filter(terrain::equals).isEmpty()) {
            clear();
            adopt(new Held(terrain, terrain, null));
        }
        return terrain;
    }

    /**
     * Makes a terrain on a store, in place of any other, and returns it. The store is closed after
     * that terrain, or at once if this throws. The store in use may be given again: the old terrain
     * then closes first, so that the new one finds its edits.
     */
    public <T extends VoxelReader & AutoCloseable> T open(
            ChunkStore store, Function<? super ChunkStore, T> maker) {
        requireOpen();
        Objects.requireNonNull(store, "store");
        Held old = held;
        if (old != null && store.equals(old.store)) {
            save(old);
            held = new Held(old.terrain, old.closer, null);
            drop(new CloseStack());
        }
        var unused = new CloseStack();
        unused.push(store::close);
        T terrain;
        try {
            T made = maker.apply(store);
            unused.push(() -> close(made));
            clear();
            terrain = made;
        } catch (Throwable failure) {
            unused.closeAfter(failure);
            throw failure;
        }
        adopt(new Held(terrain, terrain, store));
        return terrain;
    }

    /** Saves and closes the terrain and its store, if there is one. */
    public void clear() {
        requireOpen();
        Held old = held;
        if (old != null) {
            save(old);
            drop(new CloseStack());
        }
    }

    /**
     * Tells a listener of each terrain from now on, starting with any that there is. Listeners hear
     * in the order in which they subscribed.
     */
    public Subscription subscribe(TerrainListener listener) {
        requireOpen();
        Subscription subscription = listeners.add(listener);
        current().ifPresent(listener::opened);
        return subscription;
    }

    /** Closes the terrain for good, whatever throws. */
    void shutDown() {
        shutDown = true;
        drop(new CloseStack());
    }

    private void adopt(Held next) {
        held = next;
        world.setResource(next.terrain);
        listeners.tell(listener -> listener.opened(next.terrain));
    }

    /** Does whatever may fail while the terrain is still whole, and the game can go on with it. */
    private void save(Held old) {
        if (world.isIterating()) {
            throw new IllegalStateException(
                    "Cannot close or replace the terrain during an iteration, an observer or a system with declared Access. Do it afterwards, or through commands().custom.");
        }
        if (old.store != null && old.store.isDurable()) {
            listeners.tell(listener -> listener.saving(old.terrain));
        }
    }

    private void drop(CloseStack steps) {
        Held old = held;
        if (old == null) {
            return;
        }
        held = null;
        steps.push(() -> listeners.tell(listener -> listener.closed(old.terrain)));
        steps.push(() -> world.removeResource(old.terrain.getClass()));
        if (old.store != null) {
            steps.push(old.store::close);
        }
        steps.push(() -> close(old.closer));
        steps.close();
    }

    private static void close(AutoCloseable terrain) {
        try {
            terrain.close();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private void requireOpen() {
        guard.requireOwner(WHAT);
        if (shutDown) {
            throw new IllegalStateException("The engine is closed");
        }
    }
}
