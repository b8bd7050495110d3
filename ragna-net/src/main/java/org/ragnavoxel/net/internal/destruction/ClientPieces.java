package org.ragnavoxel.net.internal.destruction;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.PieceMirror;
import org.ragnavoxel.destruction.internal.recipe.Cut;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.internal.destruction.Exchange.Look;
import org.ragnavoxel.net.internal.destruction.Exchange.Ref;
import org.ragnavoxel.net.internal.entities.ClientEntities;
import org.ragnavoxel.net.internal.session.ClientSession;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Makes and destroys a client's pieces. One whose shape is not at hand is an entity with no model
 * and no body, until the server has sent what it lacks.
 */
final class ClientPieces {
    private static final int MOST_REMEMBERED = 1024;

    /** What has broken, for the events that follow. */
    record Broken(Entity entity, Palette palette) {}

    final ShapeCache shapes = new ShapeCache();

    /** The ids of the entities whose shapes are to be asked for. */
    final List<Long> unshaped = new ArrayList<>();

    /** The ids of those that a recipe could not make, which the server is to describe. */
    final List<Long> lost = new ArrayList<>();

    /** The ids of those that came as a key and have their shapes now, for the server to know. */
    final List<Long> shaped = new ArrayList<>();

    private final ClientSession client;
    private final Engine engine;
    private final World world;
    private final ClientEntities entities;
    private final ShapeFetcher fetcher;
    private final Map<Entity, Look> awaited = new HashMap<>();
    private final SequencedMap<Long, Broken> broken = new LinkedHashMap<>();

    ClientPieces(ClientSession client, ClientEntities entities, ShapeFetcher fetcher) {
        this.client = client;
        engine = client.engine();
        this.entities = entities;
        this.fetcher = fetcher;
        world = engine.world();
    }

    /** Returns the shape of an entity, or null if it or its shape is not here. */
    @Nullable PieceShape shapeOf(long id) {
        Entity entity = entities.entity(id);
        return entity == null ? null : mirror().shapeOf(entity);
    }

    /** Returns an entity that has a model, or that had one until it broke a moment ago. */
    @Nullable Broken find(long id) {
        Entity entity = entities.entity(id);
        return entity != null && world.has(entity, VoxelObject.class)
                ? new Broken(entity, world.get(entity, VoxelObject.class).model().palette())
                : broken.get(id);
    }

    /** Makes a piece of an entity that has come without its model. */
    void dress(Entity entity, Look look) {
        if (!world.has(entity, Transform.class)) {
            throw ByteReader.damaged("a piece has no transform");
        }
        awaited.put(entity, look);
        PieceShape shape = shapes.find(look.key());
        if (shape == null) {
            fetcher.want(entity, look.key());
            unshaped.add(entities.idOf(entity));
        } else {
            give(entity, shape);
        }
    }

    void give(Entity entity, PieceShape shape) {
        Look look = awaited.remove(entity);
        fetcher.forget(entity);
        if (look != null && world.alive(entity) && !world.has(entity, VoxelObject.class)) {
            mirror().attach(entity, shape, look.traits());
            shapes.hold(entity, look.key(), shape);
            shaped.add(entities.idOf(entity));
        }
    }

    /** Hears that an entity has gone. */
    void forget(Entity entity) {
        awaited.remove(entity);
        fetcher.forget(entity);
        shapes.release(entity);
    }

    void breakOff(Exchange.BreakOff news, Cut cut, long version, long tick) {
        adopt(
                news.came(),
                cut.shapes(),
                mirror().cut(cut, news.author(), terrain(), version),
                tick);
    }

    void merge(Exchange.Merge news, long version) {
        var _ = mirror().exchange(entitiesOf(news.left()), List.of(), terrain(), version);
    }

    /** Takes null for a cut that has failed. */
    void split(Exchange.Split news, @Nullable PieceShape from, @Nullable Cut cut, long tick) {
        Entity parent = entities.entity(news.parent());
        PieceShape now = shapeOf(news.parent());
        if (parent == null
                || now == null
                || from == null
                || cut == null
                || !now.cells().equals(from.cells())) {
            lost.add(news.parent());
            lose(
                    news.came(),
                    parent != null && world.has(parent, Transform.class)
                            ? world.get(parent, Transform.class)
                            : Transform.at(0, 0, 0),
                    tick);
            return;
        }
        broken.putLast(news.parent(), new Broken(parent, now.cells().palette()));
        if (broken.size() > MOST_REMEMBERED) {
            broken.pollFirstEntry();
        }
        adopt(news.came(), cut.shapes(), mirror().split(parent, cut, news.author()), tick);
    }

    /** Makes bare entities for pieces that could not be cut, so that their poses have a place. */
    void lose(List<Ref> pieces, Transform near, long tick) {
        for (Ref piece : pieces) {
            adopt(piece.id(), world.create(near), tick);
            lost.add(piece.id());
        }
    }

    void swap(Exchange.Swap news, long tick) {
        List<Ref> refs = new ArrayList<>();
        List<PieceMirror.Arrival> arrivals = new ArrayList<>();
        for (Exchange.Spawn spawn : news.came()) {
            Entity entity = entities.entity(spawn.id());
            PieceShape shape = shapes.find(spawn.look().key());
            if (entity == null && shape != null) {
                refs.add(new Ref(spawn.id(), spawn.look().key()));
                shaped.add(spawn.id());
                arrivals.add(
                        new PieceMirror.Arrival(shape, spawn.look().traits(), spawn.transform()));
                continue;
            }
            if (entity == null) {
                entity = world.create(spawn.transform());
                adopt(spawn.id(), entity, tick);
            } else {
                world.add(entity, spawn.transform());
            }
            dress(entity, spawn.look());
        }
        VoxelWorld terrain = news.withTerrain() ? engine.terrain().current().orElse(null) : null;
        adopt(
                refs,
                arrivals.stream().map(PieceMirror.Arrival::shape).toList(),
                mirror().exchange(
                                entitiesOf(news.left()),
                                arrivals,
                                terrain,
                                terrain == null ? 0 : terrain.version()),
                tick);
    }

    void clear() {
        shapes.clear();
        unshaped.clear();
        lost.clear();
        shaped.clear();
        awaited.clear();
        broken.clear();
    }

    VoxelWorld terrain() {
        return engine.terrain()
                .current()
                .orElseThrow(
                        () -> ByteReader.damaged("they speak of a terrain, and there is none"));
    }

    private void adopt(List<Ref> refs, List<PieceShape> made, List<Entity> created, long tick) {
        for (int i = 0; i < refs.size(); i++) {
            Entity entity = created.get(i);
            // An observer of the game's may have destroyed it already.
            if (world.alive(entity)) {
                adopt(refs.get(i).id(), entity, tick);
                shapes.hold(entity, refs.get(i).key(), made.get(i));
            }
        }
    }

    /**
     * Poses are shown late, and a piece is where its parent is shown, so it starts at that time.
     */
    private void adopt(long id, Entity entity, long tick) {
        long shown = (long) (entities.viewSeconds() / client.clock().stepSeconds());
        // After a stall of the server the view is ahead of it, and all poses would seem old.
        entities.adopt(id, entity, Math.min(shown, tick));
    }

    private List<Entity> entitiesOf(List<Ref> refs) {
        return refs.stream()
                .map(ref -> entities.entity(ref.id()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Starts the physics, which a client that never meets a body can do without. */
    private PieceMirror mirror() {
        var _ = engine.resource(Physics.class);
        return new PieceMirror(world);
    }
}
