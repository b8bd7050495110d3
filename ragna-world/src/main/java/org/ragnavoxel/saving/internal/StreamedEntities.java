package org.ragnavoxel.saving.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.DoubleColumn;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityId;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.RecordKey;
import org.ragnavoxel.work.internal.Viewpoints;

/**
 * Loads and unloads an ECS world's saved entities as a streamer's foci move, and copies them for
 * its commits. It belongs to the streamer's thread.
 */
public final class StreamedEntities {
    private static final Field<DoubleColumn> X = Field.ofDouble(Transform.class, "x");
    private static final Field<DoubleColumn> Z = Field.ofDouble(Transform.class, "z");

    /** How long loading, and unloading, may take of an update. */
    private static final long BUDGET_NANOS = 1_500_000;

    /**
     * An entity that is made out of range, or goes there by itself, is unloaded when it is found
     * there twice, this many updates apart. A far blast's pieces have come to rest by then. The
     * same goes for one that is stowed.
     */
    private static final int UPDATES_A_STRAY_SEARCH = 600;

    /** Where a root has gone, and whether it went with no descendants. */
    private record Unloaded(RecordKey place, boolean alone) {}

    private final SavedWorld saved;
    private final World world;
    private final EntityArchive archive;
    private final double defaultRadius;
    private final EntityLoader loader;
    private final ActiveColumns columns;
    private final ArrayDeque<Entity> leaving = new ArrayDeque<>();
    private final Map<ChunkCoord, List<Departure>> departures = new HashMap<>();
    private final ArrayDeque<Departure> returning = new ArrayDeque<>();
    private final Map<Entity, Unloaded> unloaded = new HashMap<>();

    /** The root that each descendant was last unloaded with. */
    private final Map<Entity, Entity> rootsOfUnloaded = new HashMap<>();

    private final Map<EntityId, RecordKey> deleted = new HashMap<>();
    private final Set<ChunkCoord> left = new HashSet<>();

    /** The buckets whose stowed entities are all in the world, or on their way there. */
    private final Set<RecordKey> openBuckets = new HashSet<>();

    private Set<Entity> strays = Set.of();
    private Set<Entity> stowed = Set.of();
    private long updates;
    private long captures;
    private long seenCommitted;
    private long lastDeletion;
    private boolean globalsLoaded;

    /** Whether the store may hold something of the world's that is no longer alive. */
    private boolean involved;

    private StreamedEntities(
            World world, EntityArchive archive, Viewpoints foci, double defaultRadius) {
        this.world = world;
        this.archive = archive;
        this.defaultRadius = defaultRadius;
        saved = SavedWorld.of(world);
        loader = new EntityLoader(archive);
        columns = new ActiveColumns(foci, this::enter, this::leave);
        globalsLoaded = !archive.hadGlobals();
        loader.want(globalsLoaded ? List.of() : List.of(EntityRecords.GLOBAL));
    }

    /** Returns null if another terrain keeps the world's entities. */
    public static @Nullable StreamedEntities attach(
            World world, EntityArchive archive, Viewpoints foci, double radiusMetres) {
        var entities = new StreamedEntities(world, archive, foci, radiusMetres);
        return entities.saved.attach(entities.new Keeper()) ? entities : null;
    }

    /** Puts stored globals in place of those that were made before {@link #attach}. */
    public void replaceEarlyGlobals() {
        saved.replaceEarlyGlobals();
    }

    public void update() {
        dropCommitted();
        columns.follow(saved.radius.orElse(defaultRadius));
        loader.update();
        bringIn(System.nanoTime() + BUDGET_NANOS);
        if (!world.isIterating()) {
            boolean searching = ++updates % UPDATES_A_STRAY_SEARCH == 0;
            findLeavers(searching && columns.hasFoci());
            // In a store that ends with its terrain, they would be lost to the next one.
            if (searching && archive.isDurable()) {
                findStowed();
            }
            sendAway(System.nanoTime() + BUDGET_NANOS);
        }
    }

    /** Nothing can leave during an iteration, so a wait in one does not wait for that. */
    public boolean isSettled() {
        return loader.isIdle()
                && returning.isEmpty()
                && ((leaving.isEmpty() && left.isEmpty()) || world.isIterating());
    }

    /** Waits a moment for the store, and returns whether the next update has something to do. */
    public boolean awaitWork() {
        return loader.await() || !isSettled();
    }

    /** Returns whether a commit needs a capture. */
    public boolean matter() {
        return involved || saved.trees.any();
    }

    /** Returns whether something waits in memory for a commit. */
    public boolean wantCommit() {
        return !departures.isEmpty() || lastDeletion > archive.committed();
    }

    /** Lets the game bring its components up to date. */
    public void announceSave() {
        saved.announceSave();
    }

    /** Tells the game that all is about to be unloaded, and saved for the last time. */
    public void announceEnd() {
        saved.announceEnd(true);
    }

    /** Returns a copy of the entities as they are now, or null if a commit needs none. */
    public @Nullable EntityCapture capture() {
        if (!matter()) {
            return null;
        }
        List<Departure> away = new ArrayList<>(returning);
        departures.values().forEach(away::addAll);
        var capture = new EntityCapture(captures + 1, saved, away, Map.copyOf(deleted));
        captures++;
        involved = saved.trees.any() || !away.isEmpty();
        return capture;
    }

    /**
     * Takes the saved entities out of the world, once they have been captured for the last time.
     *
     * @param globalsToo false if the store ends with the process, so that the player stays
     */
    public void close(boolean globalsToo) {
        loader.close();
        saved.detach();
        if (!world.isClosed()) {
            saved.unloadForGood(
                    saved.trees.roots().stream()
                            .filter(
                                    root ->
                                            globalsToo
                                                    || EntityRecords.isInChunk(
                                                            saved.trees.placeOf(root)))
                            .toList());
        }
    }

    private void enter(ChunkCoord column) {
        left.remove(column);
        recall(column);
        loader.want(archive.placesIn(column));
    }

    /** Has the trees return that have left a column and are not yet in the store. */
    private void recall(ChunkCoord column) {
        for (Departure departure :
                Objects.requireNonNullElse(departures.remove(column), List.<Departure>of())) {
            if (departure.settle(Departure.Fate.TAKEN_BACK)) {
                returning.add(departure);
            }
        }
    }

    private void leave(ChunkCoord column) {
        left.add(column);
        loader.giveUp(archive.placesIn(column));
    }

    private void bringIn(long deadline) {
        do {
            if (!returning.isEmpty()) {
                takeBack(returning.remove());
            } else if (!loader.arrived.isEmpty()) {
                spawn(loader.arrived.getFirst());
            } else {
                return;
            }
        } while (System.nanoTime() - deadline < 0);
    }

    private void takeBack(Departure departure) {
        EntityState root = departure.tree.getFirst();
        if (unloaded.remove(root.entity()) != null) {
            involved = true;
            noteIfLate(departure.place);
            world.restore(departure.tree);
            saved.announceLoad(List.of(root.entity()));
        }
    }

    private void spawn(Arrival arrival) {
        List<List<EntityData>> trees =
                arrival.trees.stream()
                        .filter(tree -> !deleted.containsKey(tree.getFirst().id()))
                        .toList();
        saved.spawn(
                trees,
                () -> {
                    loader.arrived.remove(arrival);
                    arrival.firstCapture = captures + 1;
                    involved = true;
                    trees.forEach(
                            tree -> unloaded.remove(saved.ids.handleOf(tree.getFirst().id())));
                    noteIfLate(arrival.place);
                });
    }

    private List<Arrival> arrivedFrom(RecordKey place) {
        return loader.arrived.stream().filter(arrival -> arrival.place.equals(place)).toList();
    }

    /** A listener that hears of one arrival may have the next ones created. */
    private void spawnAll(RecordKey place) {
        for (Arrival arrival : arrivedFrom(place)) {
            if (loader.arrived.contains(arrival)) {
                spawn(arrival);
            }
        }
    }

    /** The foci may have moved on while a place was read. */
    private void noteIfLate(RecordKey place) {
        ChunkCoord column = EntityArchive.columnOf(place);
        if (EntityRecords.isInChunk(place) && !columns.contains(column)) {
            left.add(column);
        }
    }

    private void findLeavers(boolean straysToo) {
        if (left.isEmpty() && !straysToo) {
            return;
        }
        Set<Entity> found = new LinkedHashSet<>();
        Set<Entity> outside = new HashSet<>();
        var placed = world.query(Transform.class);
        if (placed.count() > 0) {
            List<Class<?>> types = saved.registry.savedTypes();
            placed.forEachChunk(
                    chunk -> {
                        if (types.stream().noneMatch(chunk::has)) {
                            return;
                        }
                        DoubleColumn x = chunk.column(X);
                        DoubleColumn z = chunk.column(Z);
                        for (int row = 0; row < chunk.count(); row++) {
                            var column =
                                    new ChunkCoord(
                                            EntityRecords.chunkAt(x.get(row)),
                                            0,
                                            EntityRecords.chunkAt(z.get(row)));
                            if (left.contains(column)) {
                                found.add(chunk.entity(row));
                            } else if (straysToo && !columns.contains(column)) {
                                Entity entity = chunk.entity(row);
                                (strays.contains(entity) ? found : outside).add(entity);
                            }
                        }
                    });
        }
        leaving.addAll(found);
        left.clear();
        strays = straysToo ? outside : strays;
    }

    private void findStowed() {
        List<Entity> now = world.query(Stowed.class).entities();
        now.stream().filter(stowed::contains).forEach(leaving::add);
        stowed = Set.copyOf(now);
    }

    private void sendAway(long deadline) {
        while (!leaving.isEmpty()) {
            Entity root = leaving.remove();
            if (mayLeave(root)) {
                saved.announceUnload(root);
            }
            if (mayLeave(root)) {
                var departure = new Departure(saved.unload(root));
                openBuckets.remove(departure.place);
                departures
                        .computeIfAbsent(
                                EntityArchive.columnOf(departure.place), _ -> new ArrayList<>())
                        .add(departure);
                unloaded.put(root, new Unloaded(departure.place, departure.tree.size() == 1));
                departure.tree.stream()
                        .skip(1)
                        .forEach(member -> rootsOfUnloaded.put(member.entity(), root));
                involved = true;
            }
            if (System.nanoTime() - deadline >= 0) {
                return;
            }
        }
    }

    private boolean mayLeave(Entity root) {
        if (!saved.trees.isRoot(root)) {
            return false;
        }
        RecordKey place = saved.trees.placeOf(root);
        return EntityRecords.isStowed(place)
                || (EntityRecords.isInChunk(place)
                        && !columns.contains(EntityArchive.columnOf(place)));
    }

    /** Lets go of what the store has taken over. */
    private void dropCommitted() {
        long committed = archive.committed();
        if (committed == seenCommitted) {
            return;
        }
        seenCommitted = committed;
        departures.values().forEach(column -> column.removeIf(Departure::isStored));
        departures.values().removeIf(List::isEmpty);
        if (committed == captures && departures.isEmpty() && returning.isEmpty()) {
            if (lastDeletion <= committed && loader.isIdle()) {
                deleted.clear();
            }
            if (!world.isIterating() && saved.forgetIfMany()) {
                unloaded.keySet().removeIf(root -> !world.isReserved(root));
                rootsOfUnloaded.keySet().removeIf(member -> !world.isReserved(member));
            }
        }
    }

    private final class Keeper implements SavedWorld.Keeper {
        @Override
        public List<EntityData> waitingGlobals(List<String> names) {
            return readGlobals(names).stream()
                    .flatMap(place -> arrivedFrom(place).stream())
                    .flatMap(arrival -> arrival.trees.stream())
                    .flatMap(List::stream)
                    .toList();
        }

        @Override
        public void loadGlobals(List<String> names) {
            readGlobals(names).forEach(StreamedEntities.this::spawnAll);
        }

        @Override
        public boolean preloadStowed(String name) {
            return !loader.owes(openBucket(name));
        }

        @Override
        public boolean hasLoaded(ChunkCoord column) {
            return columns.contains(column) && loader.isIdle() && returning.isEmpty();
        }

        @Override
        public boolean hasUnloaded(ChunkCoord column) {
            return !hasLoaded(column)
                    && (departures.containsKey(column)
                            || !returning.isEmpty()
                            || !archive.placesIn(column).isEmpty());
        }

        /** Returns the places that it has made sure of. */
        private Set<RecordKey> readGlobals(List<String> names) {
            if (!globalsLoaded) {
                loader.loadNow(EntityRecords.GLOBAL);
                globalsLoaded = true;
            }
            Set<RecordKey> places = new LinkedHashSet<>(List.of(EntityRecords.GLOBAL));
            for (String name : names) {
                RecordKey bucket = openBucket(name);
                if (loader.owes(bucket)) {
                    loader.loadNow(bucket);
                }
                while (returning.stream().anyMatch(departure -> departure.place.equals(bucket))) {
                    takeBack(returning.remove());
                }
                places.add(bucket);
            }
            return places;
        }

        private RecordKey openBucket(String name) {
            RecordKey bucket = EntityRecords.placeOfStowed(name);
            if (openBuckets.add(bucket)) {
                enter(EntityArchive.columnOf(bucket));
            }
            return bucket;
        }

        @Override
        public boolean delete(Entity root) {
            Unloaded gone = unloaded.remove(root);
            if (gone != null) {
                deleted.put(saved.ids.idOf(root), gone.place);
                lastDeletion = captures + 1;
                involved = true;
                world.release(root);
            }
            return gone != null;
        }

        @Override
        public boolean hasUnloadedAlone(Entity entity) {
            Unloaded gone = unloaded.get(entity);
            return gone != null && gone.alone;
        }

        @Override
        public void loadNow(Entity entity) {
            Entity root = unloaded.containsKey(entity) ? entity : rootsOfUnloaded.get(entity);
            Unloaded gone = root == null ? null : unloaded.get(root);
            if (gone == null) {
                return;
            }
            recall(EntityArchive.columnOf(gone.place));
            while (!returning.isEmpty()) {
                takeBack(returning.remove());
            }
            if (world.isReserved(entity)) {
                loader.loadNow(gone.place);
                spawnAll(gone.place);
            }
        }
    }
}
