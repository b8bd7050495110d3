package org.ragnavoxel.saving.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private EarlyGlobals() {}

    static void replace(SavedWorld saved, SavedWorld.Keeper terrain) {
        World world = saved.world;
        if (world.query(GlobalName.class).count() == 0) {
            return;
        }
        Map<Entity, EntityId> successors = new LinkedHashMap<>();
        for (EntityData stored : terrain.waitingGlobals()) {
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
        successors.keySet().forEach(early -> unsaved.put(early, unregistered(saved, early)));
        saved.unloadForGood(List.copyOf(successors.keySet()));
        successors.forEach(saved.ids::assign);
        terrain.loadGlobals();
        unsaved.forEach(
                (entity, components) -> {
                    for (Object component : components) {
                        if (world.alive(entity)) {
                            world.add(entity, component);
                        }
                    }
                });
    }

    private static List<Object> unregistered(SavedWorld saved, Entity entity) {
        return saved.world.componentTypes(entity).stream()
                .filter(
                        type ->
                                type != UnknownComponents.class
                                        && saved.registry.find(type).isEmpty())
                .<Object>map(type -> saved.world.get(entity, type))
                .toList();
    }
}
