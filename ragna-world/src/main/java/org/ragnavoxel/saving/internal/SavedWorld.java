package org.ragnavoxel.saving.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.ecs.data.UnknownComponents;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * The saved entities of one ECS world, whichever terrain keeps them. Their ids outlast a terrain,
 * so an entity has its handle again when its save is opened again.
 */
public final class SavedWorld {
    static final String GLOBAL_NAME = "ragna:global_name";

    private static final System.Logger LOG = System.getLogger(SavedWorld.class.getName());
    private static final double MAX_RADIUS_METRES = 2048;

    /** Up to this many unloaded entities keep their handles though no component refers to them. */
    private static final int HANDLES_KEPT = 1 << 16;

    private static final int MOST_WARNINGS = 100;

    public final World world;
    public final Listeners<Consumer<Entity>> loadListeners = new Listeners<>();
    public final Listeners<Consumer<Entity>> unloadListeners = new Listeners<>();
    public final Listeners<Runnable> saveListeners = new Listeners<>();

    /** Entities that commits leave out, as they wait for an iteration to end to be destroyed. */
    public final Set<Entity> departing = new HashSet<>();

    /** Give the roots that a listener would have had saved, had no iteration kept it from that. */
    public final Listeners<Supplier<List<EntityState>>> latecomers = new Listeners<>();

    /** Give handles that must stay reserved, though no component holds them. */
    public final Listeners<Supplier<Set<Entity>>> handleHolders = new Listeners<>();

    final ComponentRegistry registry;
    final EntityIds ids;
    final SavedTrees trees;
    final Map<Entity, String> namesOfStowed = new HashMap<>();
    OptionalDouble radius = OptionalDouble.empty();

    private final Set<String> warned = new HashSet<>();
    private final EarlyGlobals earlyGlobals;
    private @Nullable Keeper keeper;
    private int forgetAt = HANDLES_KEPT;

    /** The terrain's side. */
    interface Keeper {
        /**
         * Reads the stored entities that are always loaded, and any stowed ones of some names. It
         * returns those not yet created.
         */
        List<EntityData> waitingGlobals(List<String> names);

        /** Creates those. */
        void loadGlobals(List<String> names);

        /**
         * Has a stowed entity of a name loaded in the background, and returns true once that is
         * done or there is none.
         */
        default boolean preloadStowed(String name) {
            return true;
        }

        /** Returns whether it has no entity left to load in a column of chunks. */
        boolean hasLoaded(ChunkCoord column);

        /** Returns whether a column of chunks may have entities that are not in the world now. */
        default boolean hasUnloaded(ChunkCoord column) {
            return false;
        }

        /** Returns whether {@link #hasLoaded} holds of every column, as in a scene. */
        default boolean hasLoadedAll() {
            return false;
        }

        /** Returns whether the handle is that of a root which it has unloaded. */
        default boolean delete(Entity unloaded) {
            return false;
        }

        /** Returns whether it has unloaded an entity that had neither parent nor children. */
        default boolean hasUnloadedAlone(Entity entity) {
            return false;
        }

        /** Brings the tree of an entity back until the next update, if it has unloaded that. */
        default void loadNow(Entity unloaded) {}
    }

    private SavedWorld(World world) {
        this.world = world;
        registry = ComponentRegistry.of(world);
        ObjectComponents.register(registry);
        registry.register("ragna:saved", Saved.class);
        registry.register(GLOBAL_NAME, GlobalName.class);
        Stowed.register(registry);
        ids = new EntityIds(world);
        trees = new SavedTrees(world, registry);
        earlyGlobals = new EarlyGlobals(this);
    }

    public static SavedWorld of(World world) {
        SavedWorld saved = world.tryResource(SavedWorld.class).orElse(null);
        if (saved == null) {
            saved = new SavedWorld(world);
            world.setResource(saved);
        }
        return saved;
    }

    public <T> Subscription subscribe(Listeners<T> listeners, T listener) {
        requireThread();
        return listeners.add(Objects.requireNonNull(listener, "listener"));
    }

    public void setRadius(double metres) {
        requireThread();
        if (!(metres > 0 && metres <= MAX_RADIUS_METRES)) {
            throw new IllegalArgumentException(
                    "The radius of loaded entities must be above 0 and at most 2,048 m, not "
                            + metres);
        }
        radius = OptionalDouble.of(metres);
    }

    public void loadGlobals() {
        requireThread();
        if (keeper != null) {
            keeper.loadGlobals(List.of());
        }
    }

    public Optional<Entity> findGlobal(String name) {
        loadGlobals();
        Optional<Entity> found = findLiving(name);
        if (found.isEmpty() && keeper != null) {
            keeper.loadGlobals(List.of(name));
            found = findLiving(name);
        }
        found.filter(global -> world.has(global, Stowed.class))
                .ifPresent(global -> namesOfStowed.put(global, name));
        return found;
    }

    /** Loads a stowed entity that has been unloaded, or left with an earlier terrain. */
    void loadStowed(Entity entity) {
        String name = namesOfStowed.get(entity);
        if (name != null && world.isReserved(entity)) {
            var _ = findGlobal(name);
        }
    }

    public boolean preloadStowed(String name) {
        requireThread();
        return keeper == null || keeper.preloadStowed(name);
    }

    /** Returns the living entity of a {@link GlobalName}. */
    Optional<Entity> findLiving(String name) {
        return world.query(GlobalName.class).entities().stream()
                .filter(entity -> world.get(entity, GlobalName.class).name().equals(name))
                .findFirst();
    }

    /** Has an entity created, and names it. */
    public Entity createGlobal(String name, Supplier<Entity> create) {
        Entity made = keeper == null ? earlyGlobals.create(create) : create.get();
        world.add(made, new GlobalName(name));
        return made;
    }

    public boolean destroy(Entity entity) {
        if (world.alive(entity)) {
            world.destroy(entity);
            return true;
        }
        return keeper != null && world.isReserved(entity) && keeper.delete(entity);
    }

    /** Returns whether an entity is unloaded, and can be destroyed without any other. */
    public boolean isUnloadedAlone(Entity entity) {
        return world.isReserved(entity) && keeper != null && keeper.hasUnloadedAlone(entity);
    }

    /** Waits for the store to load an unloaded entity's tree, which leaves again afterwards. */
    public void loadNow(Entity entity) {
        if (keeper != null && world.isReserved(entity)) {
            keeper.loadNow(entity);
        }
    }

    /** Copies the living entities that are saved. */
    LivingEntities copyLiving() {
        List<EntityState> late = new ArrayList<>(0);
        if (world.isIterating()) {
            latecomers.tell(source -> late.addAll(source.get()));
        }
        return new LivingEntities(registry.snapshot(world), late, Set.copyOf(departing));
    }

    /** Unloads what an earlier terrain left, so that a save's own versions can take its place. */
    public void unloadAll() {
        unloadForGood(trees.roots());
    }

    /** Takes trees out of the world with no copy, at the next flush if it is being iterated. */
    void unloadForGood(List<Entity> roots) {
        if (world.isIterating()) {
            world.commands().custom(_ -> unloadForGood(roots));
        } else {
            roots.stream().filter(world::alive).forEach(ids::unload);
        }
    }

    /** Returns false if another terrain keeps the entities. */
    boolean attach(Keeper terrain) {
        if (keeper == null) {
            keeper = terrain;
        }
        return keeper.equals(terrain);
    }

    /** Follows {@link #attach}, once the terrain is ready to be called by the game's listeners. */
    void replaceEarlyGlobals() {
        if (world.isIterating()) {
            world.commands().custom(_ -> replaceEarlyGlobals());
        } else if (keeper != null) {
            earlyGlobals.replace(keeper);
        }
    }

    void detach() {
        keeper = null;
    }

    /** Returns whether an entity is alive, and is saved by itself or with an ancestor. */
    public boolean isSaved(Entity entity) {
        return trees.rootOf(entity) != null;
    }

    /** Returns whether an entity is saved, and stays loaded wherever it is. */
    public boolean isAlwaysLoaded(Entity entity) {
        Entity root = trees.rootOf(entity);
        return root != null && trees.placeOf(root).equals(EntityRecords.GLOBAL);
    }

    /** Returns whether a save is in use, and all that it has within a distance is loaded. */
    public boolean hasLoadedAround(Transform at, double metres) {
        Keeper now = keeper;
        return now != null
                && (now.hasLoadedAll()
                        || !anyColumnAround(at, metres, column -> !now.hasLoaded(column)));
    }

    /** Returns whether the save may have entities within a distance that are not loaded. */
    public boolean hasUnloadedAround(Transform at, double metres) {
        return keeper != null && anyColumnAround(at, metres, keeper::hasUnloaded);
    }

    private static boolean anyColumnAround(
            Transform at, double metres, Predicate<ChunkCoord> test) {
        for (int z = EntityRecords.chunkAt(at.z() - metres);
                z <= EntityRecords.chunkAt(at.z() + metres);
                z++) {
            for (int x = EntityRecords.chunkAt(at.x() - metres);
                    x <= EntityRecords.chunkAt(at.x() + metres);
                    x++) {
                if (test.test(new ChunkCoord(x, 0, z))) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Creates stored trees, and then tells the game.
     *
     * @param arrived runs once they exist, also if an observer throws
     */
    void spawn(List<List<EntityData>> stored, Runnable arrived) {
        List<EntityData> all = stored.stream().flatMap(List::stream).toList();
        List<Entity> wanted =
                all.stream()
                        .map(data -> ids.handleOf(data.id()))
                        .filter(world::isReserved)
                        .toList();
        try {
            var _ = ids.load(all);
        } finally {
            if (wanted.stream().noneMatch(world::isReserved)) {
                arrived.run();
            }
        }
        wanted.forEach(this::warnOfUnknown);
        announceLoad(wanted);
    }

    void announceLoad(List<Entity> entities) {
        if (!loadListeners.isEmpty()) {
            entities.stream()
                    .filter(entity -> world.alive(entity) && world.parent(entity).isEmpty())
                    .toList()
                    .forEach(root -> tell(loadListeners, root));
        }
    }

    void announceUnload(Entity root) {
        tell(unloadListeners, root);
    }

    void announceSave() {
        if (!world.isIterating()) {
            saveListeners.tell(Runnable::run);
        }
    }

    /**
     * Announces the unloading of all, and any last save. There is no later chance, so every
     * listener is called, also inside a query and after another has thrown.
     */
    void announceEnd(boolean withSave) {
        var calls = new Attempts();
        if (!unloadListeners.isEmpty()) {
            for (Entity root : trees.roots()) {
                unloadListeners.tell(listener -> calls.attempt(() -> tellIfAlive(listener, root)));
            }
        }
        if (withSave) {
            saveListeners.tell(calls::attempt);
        }
        calls.throwFirst();
    }

    /**
     * Takes a tree out of the world, and returns what is saved of it. If an observer throws, it
     * stays.
     */
    List<EntityState> unload(Entity root) {
        List<EntityState> tree =
                world.subtree(root).stream()
                        .map(member -> registry.stateOf(world, member))
                        .toList();
        try {
            ids.unload(root);
        } catch (RuntimeException failure) {
            world.restore(tree.stream().filter(state -> world.isReserved(state.entity())).toList());
            throw failure;
        }
        return EntityTrees.of(tree).getFirst();
    }

    /**
     * Bounds the handles that are kept for unloaded entities, and returns whether it released any.
     * No copy of entities may be waiting to be encoded, since that needs their ids.
     */
    boolean forgetIfMany() {
        boolean many = ids.size() > forgetAt;
        if (many) {
            Set<Entity> held = new HashSet<>();
            handleHolders.tell(holder -> held.addAll(holder.get()));
            ids.forgetUnused(held);
            namesOfStowed
                    .keySet()
                    .removeIf(stowed -> !world.alive(stowed) && !world.isReserved(stowed));
            forgetAt = 2 * ids.size() + HANDLES_KEPT;
        }
        return many;
    }

    private void tell(Listeners<Consumer<Entity>> listeners, Entity root) {
        listeners.tell(listener -> tellIfAlive(listener, root));
    }

    private void tellIfAlive(Consumer<Entity> listener, Entity root) {
        if (world.alive(root)) {
            listener.accept(root);
        }
    }

    private void warnOfUnknown(Entity entity) {
        UnknownComponents unknown = world.tryGet(entity, UnknownComponents.class).orElse(null);
        for (String reason : unknown == null ? List.<String>of() : unknown.reasons()) {
            if (warned.size() < MOST_WARNINGS && warned.add(reason)) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        reason + ". Its data is kept as it was saved.");
            }
        }
    }

    private void requireThread() {
        var _ = world.isIterating();
    }
}
