package org.ragnavoxel.examples.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.saving.SavedEntities;

/** Which props should exist, loaded or not, and as what. It is kept apart from world and save. */
final class PropLedger implements Rewindable {
    /**
     * One prop.
     *
     * @param handle the last that it had
     * @param rootId the id of the root of its tree
     * @param place where it was last seen
     */
    record Entry(String description, Entity handle, int rootId, Vector3dc place) {}

    private final World world;
    private final Map<Integer, Entry> entries = new TreeMap<>();

    PropLedger(World world) {
        this.world = world;
        var _ = SavedEntities.of(world).onUnload(root -> world.subtree(root).forEach(this::locate));
    }

    /** Enters a tree that the game has made or changed. */
    void record(Entity root) {
        int rootId = world.get(root, Prop.class).id();
        for (Entity entity : world.subtree(root)) {
            entries.put(
                    world.get(entity, Prop.class).id(),
                    new Entry(describe(world, entity), entity, rootId, placeOf(entity)));
        }
    }

    void remove(int rootId) {
        entries.values().removeIf(entry -> entry.rootId == rootId);
    }

    List<Entry> roots() {
        return entries.entrySet().stream()
                .filter(entry -> entry.getKey() == entry.getValue().rootId)
                .map(Map.Entry::getValue)
                .toList();
    }

    int size() {
        return entries.size();
    }

    /**
     * Lists how the props of a world differ from the ledger.
     *
     * @param loaded tells the places whose props must be there
     */
    List<String> differences(World other, Predicate<Vector3dc> loaded) {
        List<String> wrong = new ArrayList<>();
        Map<Integer, Entity> present = Prop.index(other, wrong);
        present.forEach(
                (id, entity) -> {
                    Entry entry = entries.get(id);
                    String found = describe(other, entity);
                    if (entry == null) {
                        wrong.add(found + " should not exist");
                    } else if (!found.equals(entry.description)) {
                        wrong.add(found + " should be " + entry.description);
                    }
                });
        entries.forEach(
                (id, entry) -> {
                    if (!present.containsKey(id) && loaded.test(entry.place)) {
                        wrong.add(entry.description + " is lost");
                    }
                });
        return wrong;
    }

    /** Notes where the loaded props are now, and their handles. */
    void locateAll() {
        world.query(Prop.class).entities().forEach(this::locate);
    }

    @Override
    public Runnable mark() {
        locateAll();
        Map<Integer, Entry> marked = Map.copyOf(entries);
        return () -> {
            entries.clear();
            entries.putAll(marked);
        };
    }

    private void locate(Entity entity) {
        if (world.has(entity, Prop.class)) {
            entries.computeIfPresent(
                    world.get(entity, Prop.class).id(),
                    (_, old) -> new Entry(old.description, entity, old.rootId, placeOf(entity)));
        }
    }

    private Vector3dc placeOf(Entity entity) {
        return world.get(entity, Transform.class).position();
    }

    private static String describe(World world, Entity entity) {
        return Prop.describe(world, entity)
                + (world.has(entity, NavAgent.class) ? ", an agent" : "");
    }
}
