package org.ragnavoxel.objects;

import java.util.Objects;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * The resource through which a simulation tells of each {@link ObjectSwap}, without knowing whether
 * anything draws. It keeps nothing, so on a server it costs nothing.
 */
public final class ObjectSwaps {
    /** Whatever draws objects. */
    public interface Listener {
        /** Hears of cells that are likely to be the one frame of a model soon, on any thread. */
        void expected(VoxelVolume cells);

        /** Hears of a swap while its added and its removed entities are all alive. */
        void swapped(ObjectSwap swap);
    }

    private final Listeners<Listener> listeners = new Listeners<>();

    private ObjectSwaps() {}

    /** Returns a world's swaps, which are made its resource if it has none. */
    public static ObjectSwaps of(World world) {
        if (world.tryResource(ObjectSwaps.class).isEmpty()) {
            world.setResource(new ObjectSwaps());
        }
        return world.resource(ObjectSwaps.class);
    }

    /** Tells a listener of every later swap. */
    public Subscription subscribe(Listener listener) {
        return listeners.add(listener);
    }

    /** Has cells meshed before their model exists. Any thread may call this. */
    public void expect(VoxelVolume cells) {
        Objects.requireNonNull(cells, "cells");
        listeners.tell(listener -> listener.expected(cells));
    }

    /**
     * Tells of a swap, on the world's thread: after making its entities and its edit, and before
     * destroying the others or updating the terrain.
     */
    public void announce(ObjectSwap swap) {
        Objects.requireNonNull(swap, "swap");
        listeners.tell(listener -> listener.swapped(swap));
    }
}
