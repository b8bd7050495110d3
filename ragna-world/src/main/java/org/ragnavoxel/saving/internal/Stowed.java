package org.ragnavoxel.saving.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ByteString;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.GlobalName;

/** The component that holds the tree of an entity that is out of play. Immutable. */
public final class Stowed {
    private static final class Blob {
        final ByteString bytes;

        Blob(ByteString bytes) {
            this.bytes = bytes;
        }
    }

    /** The world's resource by which all stowed trees that have one model share its bytes. */
    private record Blobs(Map<ByteString, WeakReference<Blob>> known) {
        Blob share(ByteString bytes) {
            WeakReference<Blob> earlier = known.get(bytes);
            Blob blob = earlier == null ? null : earlier.get();
            if (blob == null) {
                blob = new Blob(bytes);
                known.put(bytes, new WeakReference<>(blob));
            }
            return blob;
        }
    }

    /** The entities, and then their large blobs. */
    private final Blob[] blobs;

    private Stowed(Blob[] blobs) {
        this.blobs = blobs;
    }

    static void register(ComponentRegistry registry) {
        if (registry.find(Stowed.class).isEmpty()) {
            registry.sharedCodec(
                    Blob.class,
                    byte[].class,
                    blob -> blob.bytes.toArray(),
                    bytes -> new Blob(ByteString.of(bytes)));
            registry.sharedCodec(Stowed.class, Blob[].class, stowed -> stowed.blobs, Stowed::new);
            registry.register("ragna:stowed", Stowed.class);
        }
    }

    public static void stow(SavedWorld saved, Entity root) {
        World world = saved.world;
        saved.loadStowed(root);
        if (!world.has(root, GlobalName.class)) {
            throw new IllegalArgumentException(root + " has no GlobalName, so it cannot be stowed");
        }
        if (world.has(root, Stowed.class)) {
            return;
        }
        List<Entity> tree = new ArrayList<>(List.of(root));
        world.subtree(root).stream().skip(1).filter(saved::isSaved).forEach(tree::add);
        if (world.tryResource(Blobs.class).isEmpty()) {
            world.setResource(new Blobs(new WeakHashMap<>()));
        }
        List<Blob> blobs = new ArrayList<>();
        byte[] bytes =
                EntityFormat.encode(
                        saved.ids.export(tree),
                        large -> blobs.add(world.resource(Blobs.class).share(large)));
        blobs.addFirst(new Blob(ByteString.of(bytes)));
        var stowed = new Stowed(blobs.toArray(Blob[]::new));
        world.removeParent(root);
        world.children(root).forEach(saved.ids::unload);
        for (Class<?> type : world.componentTypes(root)) {
            if (type != GlobalName.class) {
                world.remove(root, type);
            }
        }
        world.add(root, stowed);
        saved.namesOfStowed.put(root, world.get(root, GlobalName.class).name());
    }

    public static boolean unstow(SavedWorld saved, Entity root) {
        World world = saved.world;
        saved.loadStowed(root);
        if (!world.has(root, Stowed.class)) {
            return false;
        }
        Blob[] blobs = world.get(root, Stowed.class).blobs;
        Map<String, ByteString> large = new HashMap<>();
        Arrays.stream(blobs).skip(1).forEach(blob -> large.put(blob.bytes.digest(), blob.bytes));
        List<EntityData> tree = EntityFormat.decode(blobs[0].bytes.toArray(), large::get);
        List<Object> components =
                saved.registry.fromData(tree.getFirst(), saved.ids::handleOf).components();
        components.forEach(component -> world.add(root, component));
        var _ = saved.ids.load(tree.subList(1, tree.size()));
        world.remove(root, Stowed.class);
        saved.namesOfStowed.remove(root);
        return true;
    }
}
