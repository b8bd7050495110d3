package org.ragnavoxel.engine;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.saving.internal.SavedWorld;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.SaveSlots;
import org.ragnavoxel.work.ThreadGuard;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Saves the running game to a slot of its terrain's store, and goes back to one. The terrain must
 * have been {@linkplain ActiveTerrain#open opened} on a store, as that of {@code
 * Application.stream} is. It belongs to the engine's thread.
 */
public final class QuickSaves {
    private static final String WHAT = "Quick-saving";

    private final World world;
    private final ActiveTerrain terrain;
    private final ThreadGuard guard;
    private Supplier<Supplier<byte[]>> thumbnails = () -> () -> new byte[0];

    QuickSaves(World world, ActiveTerrain terrain, ThreadGuard guard) {
        this.world = world;
        this.terrain = terrain;
        this.guard = guard;
    }

    /**
     * Keeps the voxels, the saved entities and the game's data under a name, in place of any slot
     * of that name. It does not wait for the disk.
     */
    public CompletableFuture<SaveSlot> save(String name) {
        ChunkStore store = store();
        return terrain.current().orElseThrow().saveSlot(store, name, thumbnails.get());
    }

    /**
     * Makes the game what it was when a slot was saved, and waits for that. The terrain is closed
     * and opened anew, so a game adds its foci to the new one. Entities that are not saved stay as
     * they are; those that are always loaded are back when this returns, under their old handles.
     * Call it outside any query.
     *
     * @return the new terrain
     * @throws NoSuchElementException if there is no such slot, and then nothing has changed
     */
    public VoxelWorld load(String name) {
        SaveSlots slots = slots();
        if (slots.find(name).isEmpty()) {
            // It may be on its way.
            terrain.current().orElseThrow().flushSaves();
        }
        SavedWorld saved = SavedWorld.of(world);
        if (slots.find(name).isEmpty()) {
            throw new NoSuchElementException("There is no save slot named \"" + name + "\"");
        }
        try {
            return terrain.reopen(
                    () -> {
                        slots.load(name);
                        saved.unloadAll();
                    });
        } finally {
            saved.loadGlobals();
        }
    }

    /** Returns the store's slots, to list, copy and delete them. */
    public SaveSlots slots() {
        return store().slots();
    }

    /**
     * Sets where the slots' pictures come from. An application gives a small PNG of its last frame.
     *
     * @param source called by {@link #save}; what it gives is called on the thread that writes
     */
    public void setThumbnails(Supplier<Supplier<byte[]>> source) {
        guard.requireOwner(WHAT);
        thumbnails = Objects.requireNonNull(source, "source");
    }

    private ChunkStore store() {
        guard.requireOwner(WHAT);
        return terrain.store()
                .orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "The terrain has no store: make it with Application.stream or ActiveTerrain.open"));
    }
}
