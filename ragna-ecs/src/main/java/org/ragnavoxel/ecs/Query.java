package org.ragnavoxel.ecs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.FusedWalk.Loop;
import org.ragnavoxel.ecs.internal.query.QueryShape;
import org.ragnavoxel.ecs.internal.query.QueryShape.Role;
import org.ragnavoxel.ecs.internal.query.Signature;
import org.ragnavoxel.ecs.internal.query.Walk;
import org.ragnavoxel.ecs.internal.query.Walk.Bookmark;
import org.ragnavoxel.ecs.internal.query.Walk.Step;
import org.ragnavoxel.ecs.internal.run.Bookmarks;
import org.ragnavoxel.ecs.internal.run.Visit;

/**
 * The entities that have certain components. A query is cheap to make, so a system can make it anew
 * in each run; narrowing one gives a new query. Use it on the threads that may use its world; one
 * that watches changes has a single reader.
 *
 * <p>A callback may read and write components, run other queries and create entities, which the
 * running iteration does not visit. Other structural changes go through {@link World#commands()}.
 *
 * <p>{@code forEach} gathers each split component into an object. It scatters a mutable class back
 * after the callback, while a record is read-only; {@code update} stores the callback's result in
 * place of the first component. What the callback writes there in another way, by {@code World.set}
 * or a nested query, is kept. Changing one component in both ways throws.
 *
 * @param <Q> the class of this query
 */
public abstract sealed class Query<Q extends Query<Q>>
        permits Query1, Query2, Query3, Query4, Query5, Query6 {
    final World world;
    final QueryShape shape;

    /** Those of the system that made this query, if it watches changes. */
    private final @Nullable Bookmarks systemBookmarks;

    private @Nullable Bookmark bookmark;

    Query(World world, QueryShape shape) {
        this.world = world;
        this.shape = shape;
        world.contexts.checkOpen();
        systemBookmarks = shape.watchesChanges() ? world.contexts.current().bookmarks : null;
    }

    abstract Q reshaped(QueryShape narrower);

    /**
     * {@return this query for entities that also have some components} Callbacks by entity are not
     * given them, which suits tags.
     *
     * @param types the components
     */
    public final Q with(Class<?>... types) {
        return reshaped(shape.then(Role.WITH, types));
    }

    /**
     * {@return this query for entities that have none of some components}
     *
     * @param types the components
     */
    public final Q without(Class<?>... types) {
        return reshaped(shape.then(Role.WITHOUT, types));
    }

    /**
     * {@return this query for entities that have some components, of which one was added or written
     * since the query last ran} The first run visits everything, and the query's own writes do not
     * count. Loops by chunk get the whole of each chunk that has such an entity. A bulk operation,
     * or a loop that changes many rows of a chunk, counts as a change of all its rows.
     *
     * <p>A query made inside a system continues from that system's last run, so it may be made anew
     * each time. Any other query remembers for itself, so keep it.
     *
     * @param types the components
     */
    public final Q changed(Class<?>... types) {
        return reshaped(shape.then(Role.CHANGED, types));
    }

    /**
     * {@return this query with a promise that {@code forEach} only reads some of its components} A
     * mutable split component is then not scattered back, and a mutable unsplit one does not count
     * as changed.
     *
     * @param types components that the query lists
     */
    public final Q readOnly(Class<?>... types) {
        return reshaped(shape.then(Role.READ_ONLY, types));
    }

    /** {@return how many entities a run would visit now} It leaves changes unseen. */
    public final int count() {
        return Walk.count(world.contexts, shape, bookmark());
    }

    /** {@return the matching entities in a new list, over which the world may be changed freely} */
    public final List<Entity> entities() {
        List<Entity> found = new ArrayList<>();
        Walk.run(world.contexts, shape, bookmark(), false, (visit, _) -> list(visit, found));
        return found;
    }

    /**
     * Visits each matching chunk.
     *
     * @param action takes a view, which is good until it returns
     */
    public final void forEachChunk(Consumer<ChunkView> action) {
        walkChunks(action, false);
    }

    /**
     * Visits each matching chunk, spread over the world's job system, and returns when all are
     * done. The callback may write only its own chunk. Its commands are applied in the same order
     * whatever the number of threads; entities that it creates directly are in no fixed order.
     *
     * @param action takes a view, which is good until it returns; called from several threads
     */
    public final void parallelForEachChunk(Consumer<ChunkView> action) {
        walkChunks(action, true);
    }

    /**
     * {@return what {@link #forEachChunk} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes a view, which is good until it returns
     */
    public final QueryLoop chunkLoop(Consumer<ChunkView> action) {
        return loop(byChunk(action));
    }

    final void walkRows(Class<?> type, boolean takesEntity, boolean updates, Object callback) {
        Step step = byEntity(type, takesEntity, updates, callback);
        Walk.checkTerms(world.contexts.current(), shape);
        Walk.run(world.contexts, shape, bookmark(), false, step);
    }

    final QueryLoop rowLoop(Class<?> type, boolean takesEntity, boolean updates, Object callback) {
        return loop(byEntity(type, takesEntity, updates, callback));
    }

    private QueryLoop loop(Step step) {
        return new QueryLoop(world, new Loop(shape, bookmark(), step));
    }

    private void walkChunks(Consumer<ChunkView> action, boolean parallel) {
        Step step = byChunk(action);
        Walk.run(world.contexts, shape, bookmark(), parallel, step);
    }

    private static Step byEntity(
            Class<?> type, boolean takesEntity, boolean updates, Object callback) {
        Objects.requireNonNull(callback, "action");
        Signature signature = new Signature(type, takesEntity ? Entity.class : null, updates);
        return (visit, match) -> match.runRows(visit, signature, callback);
    }

    private static Step byChunk(Consumer<ChunkView> action) {
        Objects.requireNonNull(action, "action");
        return (visit, _) -> ChunkView.show(visit, action);
    }

    private static void list(Visit visit, List<Entity> found) {
        int listed = visit.listed.size;
        for (int i = 0; i < (listed > 0 ? listed : visit.rows()); i++) {
            int index = visit.chunk().entityAt(listed > 0 ? visit.listed.rows[i] : i);
            found.add(Entity.ofBits(visit.storage().entities.handleOf(index)));
        }
    }

    private @Nullable Bookmark bookmark() {
        if (bookmark == null && shape.watchesChanges()) {
            bookmark =
                    systemBookmarks == null
                            ? new Bookmark()
                            : systemBookmarks.claim(shape, Bookmark.class, Bookmark::new);
        }
        return bookmark;
    }
}
