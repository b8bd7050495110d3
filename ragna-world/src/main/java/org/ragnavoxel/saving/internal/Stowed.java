package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.GlobalName;

/** The component that holds the tree of an entity that is out of play. Immutable. */
public final class Stowed {
    private final byte[] bytes;

    private Stowed(byte[] bytes) {
        this.bytes = bytes;
    }

    static void register(ComponentRegistry registry) {
        if (registry.find(Stowed.class).isEmpty()) {
            registry.sharedCodec(Stowed.class, byte[].class, stowed -> stowed.bytes, Stowed::new);
            registry.register("ragna:stowed", Stowed.class);
        }
    }

    public static void stow(SavedWorld saved, Entity root) {
        World world = saved.world;
        if (!world.has(root, GlobalName.class)) {
            throw new IllegalArgumentException(root + " has no GlobalName, so it cannot be stowed");
        }
        if (world.has(root, Stowed.class)) {
            return;
        }
        List<Entity> tree = new ArrayList<>(List.of(root));
        world.subtree(root).stream().skip(1).filter(saved::isSaved).forEach(tree::add);
        var stowed = new Stowed(EntityFormat.encode(saved.ids.export(tree)));
        world.removeParent(root);
        world.children(root).forEach(saved.ids::unload);
        for (Class<?> type : world.componentTypes(root)) {
            if (type != GlobalName.class) {
                world.remove(root, type);
            }
        }
        world.add(root, stowed);
    }

    public static boolean unstow(SavedWorld saved, Entity root) {
        World world = saved.world;
        if (!world.has(root, Stowed.class)) {
            return false;
        }
        List<EntityData> tree = EntityFormat.decode(world.get(root, Stowed.class).bytes);
        List<Object> components =
                saved.registry.fromData(tree.getFirst(), saved.ids::handleOf).components();
        components.forEach(component -> world.add(root, component));
        var _ = saved.ids.load(tree.subList(1, tree.size()));
        world.remove(root, Stowed.class);
        return true;
    }
}
