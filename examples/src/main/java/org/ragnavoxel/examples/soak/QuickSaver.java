package org.ragnavoxel.examples.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.saving.SavedEntities;

/**
 * Quick-saves in the middle of play, and takes the ledgers back with the world. The engine chooses
 * the commit that a slot keeps, so each candidate gets a number, which is saved in it.
 */
final class QuickSaver {
    private static final String SLOT = "quick";
    private static final String NAME = "soak:commit";

    /**
     * The component of a global entity.
     *
     * @param number an index into the marks
     */
    public record Commit(int number) {}

    private final World world;
    private final List<Rewindable> ledgers;
    private final List<List<Runnable>> marks = new ArrayList<>();
    private final Entity counter;
    private CompletableFuture<?> saved = CompletableFuture.completedFuture(null);

    QuickSaver(World world, List<Rewindable> ledgers) {
        this.world = world;
        this.ledgers = ledgers;
        counter = SavedEntities.of(world).global(NAME, () -> world.create(new Commit(-1)));
        var _ = SavedEntities.of(world).beforeSave(this::mark);
    }

    static void register(World world) {
        ComponentRegistry.of(world).register(NAME, Commit.class);
    }

    boolean isSaving() {
        return !saved.isDone();
    }

    boolean hasSlot() {
        return !marks.isEmpty();
    }

    /** Starts to save, which must not be under way. */
    CompletableFuture<?> save() {
        marks.clear();
        saved = world.resource(QuickSaves.class).save(SLOT);
        return saved;
    }

    /** Goes back to the slot, whose save must have ended. */
    void load() {
        world.resource(QuickSaves.class).load(SLOT);
        // The future would keep the closed terrain alive.
        saved = CompletableFuture.completedFuture(null);
        marks.get(world.get(counter, Commit.class).number()).forEach(Runnable::run);
    }

    private void mark() {
        if (isSaving()) {
            world.set(counter, new Commit(marks.size()));
            marks.add(ledgers.stream().map(Rewindable::mark).toList());
        }
    }
}
