package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentData;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityId;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.UnknownComponents;

/**
 * The named globals that a world has before a terrain takes its entities. Where the save has one of
 * the same name, that takes its place and its handle, or each start would add another player.
 */
final class EarlyGlobals {
    private final SavedWorld saved;
    private final World world;

    /** The other trees that were made with a global, which a save that has it has too. */
    private final Map<Entity, List<Entity>> companions = new HashMap<>();

    EarlyGlobals(SavedWorld saved) {
        this.saved = saved;
        world = saved.world;
    }

    /** Has a global created while there is no save to ask. */
    Entity create(Supplier<Entity> create) {
        Set<Entity> before = Set.copyOf(saved.trees.roots());
        Entity made = create.get();
        companions.keySet().removeIf(global -> !world.alive(global));
        companions.put(
                made, saved.trees.roots().stream().filter(root -> !before.contains(root)).toList());
        return made;
    }

    void replace(SavedWorld.Keeper terrain) {
        List<String> names =
                world.query(GlobalName.class).entities().stream()
                        .map(global -> world.get(global, GlobalName.class).name())
                        .toList();
        if (names.isEmpty()) {
            return;
        }
        Map<Entity, EntityId> successors = new LinkedHashMap<>();
        for (EntityData stored : terrain.waitingGlobals(names)) {
            for (ComponentData component : stored.components()) {
                if (component.name().equals(SavedWorld.GLOBAL_NAME)) {
                    saved.findLiving(component.fields().get("name", String.class))
                            .filter(_ -> !world.alive(saved.ids.handleOf(stored.id())))
                            .ifPresent(early -> successors.putIfAbsent(early, stored.id()));
                }
            }
        }
        if (successors.isEmpty()) {
            return;
        }
        Map<Entity, List<Object>> unsaved = new LinkedHashMap<>();
        successors.keySet().forEach(early -> unsaved.put(early, unregistered(early)));
        List<Entity> leaving = new ArrayList<>(successors.keySet());
        successors
                .keySet()
                .forEach(early -> leaving.addAll(companions.getOrDefault(early, List.of())));
        companions.keySet().removeAll(successors.keySet());
        saved.unloadForGood(leaving);
        successors.forEach(saved.ids::assign);
        terrain.loadGlobals(names);
        unsaved.forEach(
                (entity, components) -> {
                    for (Object component : components) {
                        if (world.alive(entity)) {
                            world.add(entity, component);
                        }
                    }
                });
    }

    private List<Object> unregistered(Entity entity) {
        return world.componentTypes(entity).stream()
                .filter(
                        type ->
                                type != UnknownComponents.class
                                        && saved.registry.find(type).isEmpty())
                .<Object>map(type -> world.get(entity, type))
                .toList();
    }
}
