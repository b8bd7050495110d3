package org.ragnavoxel.destruction.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.ObjectSwap;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.saving.internal.SavedWorld;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Gives pieces their entities and takes those away. The entities are the truth: a game may move,
 * strip, copy or destroy them and a save may load them, so pieces are looked up when needed. It is
 * a resource of the world, since an undo history that holds pieces outlasts a physics.
 */
public final class LoosePieces {
    /** No voxel of a piece lies further than this from its transform. */
    private static final double LARGEST_METRES = 256;

    public long broken;
    public long merged;
    public long dust;
    public long destroyed;

    private final World world;
    private final PieceComponents components;
    private final BreakableObjects objects;
    private final ObjectSwaps swaps;
    private final SavedWorld saved;
    private final AtomicBoolean recipesWanted;

    /** It has an unloaded piece too, for as long as the undo history keeps that. */
    private final Map<Entity, WeakReference<Piece>> byEntity = new WeakHashMap<>();

    /** Entities that could not be destroyed at once, since the world was being iterated. */
    private final Set<Entity> doomed = new LinkedHashSet<>();

    private @Nullable Simulation simulation;
    private boolean anyOfObjects;

    private LoosePieces(World world, PieceComponents components) {
        this.world = world;
        this.components = components;
        objects = new BreakableObjects(world, components);
        swaps = ObjectSwaps.of(world);
        saved = SavedWorld.of(world);
        recipesWanted = PieceExchange.recipesWanted(world);
        saved.handleHolders.add(byEntity::keySet);
    }

    /** Returns a world's pieces, whose bodies join a simulation from now on. Counts start anew. */
    public static LoosePieces open(World world, Simulation simulation, PieceComponents components) {
        LoosePieces pieces =
                world.tryResource(LoosePieces.class)
                        .orElseGet(() -> new LoosePieces(world, components));
        world.setResource(pieces);
        pieces.simulation = simulation;
        pieces.broken = 0;
        pieces.merged = 0;
        pieces.dust = 0;
        pieces.destroyed = 0;
        return pieces;
    }

    /** Lets go of the simulation. A body that an undo makes meanwhile waits for the next one. */
    public void leaveSimulation() {
        simulation = null;
    }

    /** Has the cells of a future piece meshed, if anything draws. Any thread may call this. */
    void expect(VoxelVolume cells) {
        swaps.expect(cells);
    }

    /** Writes a recipe if anyone wants it, and else returns null. Any thread may call this. */
    byte @Nullable [] describe(Supplier<byte[]> writer) {
        return recipesWanted.get() ? writer.get() : null;
    }

    World world() {
        return world;
    }

    public int count() {
        return components.count();
    }

    /** Returns whether the body of any piece lies wholly under a height. */
    boolean anyBelow(double metres) {
        List<Body> bodies = simulation == null ? List.of() : simulation.bodies;
        for (Body body : bodies) {
            if (body.max.y < metres && body.entity != null && isPiece(body.entity)) {
                return true;
            }
        }
        return false;
    }

    /** Lists the pieces' bodies that are neither kinematic nor jointed, oldest first. */
    List<Body> freeBodies() {
        List<Body> free = new ArrayList<>();
        for (Body body : simulation == null ? List.<Body>of() : simulation.bodies) {
            if (!body.closed
                    && !body.kinematic
                    && !body.jointed
                    && body.entity != null
                    && isPiece(body.entity)) {
                free.add(body);
            }
        }
        return free;
    }

    /** Lists the pieces as they are now. */
    List<Piece> all() {
        List<Piece> loose = new ArrayList<>();
        for (Entity entity : components.entities()) {
            if (!doomed.contains(entity)) {
                loose.add(pieceOf(entity));
            }
        }
        return loose;
    }

    /** Lists at least the pieces that come within a distance of a point. */
    List<Piece> near(Vector3dc point, double metres) {
        List<Piece> loose = new ArrayList<>();
        for (Entity entity : components.entities()) {
            boolean far =
                    world.has(entity, Transform.class)
                            && world.get(entity, Transform.class).position().distance(point)
                                    > metres + LARGEST_METRES;
            if (!far && !doomed.contains(entity)) {
                loose.add(pieceOf(entity));
            }
        }
        return loose;
    }

    /** Returns whether there are breakable objects, or may be pieces of some. */
    boolean anyOfObjects() {
        anyOfObjects = objects.any() || (anyOfObjects && count() > 0);
        return anyOfObjects;
    }

    /** Lists the breakable objects that may come within a distance of a point. */
    List<Piece> objectsNear(Vector3dc point, double metres) {
        return objects.near(point, metres).stream()
                .map(this::find)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns the piece or the breakable object that an entity is now, if it is either. */
    @Nullable Piece find(Entity entity) {
        boolean is =
                world.alive(entity)
                        && !doomed.contains(entity)
                        && (isPiece(entity) || objects.cellsOf(entity) != null);
        return is ? pieceOf(entity) : null;
    }

    /** Brings a piece's body and pose up to date, and returns whether it is still loose. */
    boolean refresh(Piece piece) {
        Entity entity = piece.entity;
        if (entity == null || !world.alive(entity) || !describes(piece, entity)) {
            piece.body = null;
            return false;
        }
        piece.body = piece.host == null ? components.bodyOf(entity) : components.anyBodyOf(entity);
        follow(
                piece,
                world.has(entity, Transform.class) ? world.get(entity, Transform.class) : null);
        return true;
    }

    /** Returns whether a piece has an entity, loaded or not. */
    boolean exists(Piece piece) {
        Entity entity = piece.entity;
        return entity != null && (world.alive(entity) || world.isReserved(entity));
    }

    /**
     * Returns whether nothing can take a piece: it is an object that the game has changed, or its
     * save is closed. An object, or a piece with a parent or children, is first loaded if need be.
     */
    boolean isOutOfReach(Piece piece) {
        Entity entity = piece.entity;
        if (entity == null || (piece.host == null && saved.isUnloadedAlone(entity))) {
            return false;
        }
        saved.loadNow(entity);
        return piece.host == null ? world.isReserved(entity) : !refresh(piece);
    }

    /**
     * Replaces some pieces by others, for the picture to show in one frame.
     *
     * @param terrain the world that has just changed with them, if one has
     * @param version its first that has that change
     * @param fits the poses at which the voxels of both sides are the same
     */
    void exchange(
            List<Piece> leaving,
            List<Piece> coming,
            @Nullable VoxelWorld terrain,
            long version,
            Map<Piece, BodyPose> fits,
            byte @Nullable [] recipe) {
        leaving.forEach(this::refresh);
        List<PieceExchange.Part> left = partsOf(leaving, fits);
        List<Entity> removed = new ArrayList<>();
        Piece was = objectAmong(leaving);
        Piece next = objectAmong(coming);
        boolean staysItself = was != null && next != null;
        if (was != null && next != null) {
            handOver(was, next);
        }
        List<EntityState> added = new ArrayList<>();
        for (Piece piece : leaving) {
            if (piece.host == null || !staysItself) {
                consume(piece, removed);
            }
        }
        for (Piece piece : coming) {
            if (piece.host == null || !staysItself) {
                release(piece, added);
            }
        }
        if (added.isEmpty() && removed.isEmpty() && !staysItself && recipe == null) {
            return;
        }
        var news =
                new PieceExchange(
                        left,
                        partsOf(coming, fits),
                        terrain != null,
                        version,
                        recipe,
                        new ArrayList<>());
        PieceExchange.listenersOf(world).tell(listener -> listener.accept(news));
        doomed.addAll(removed);
        removed.forEach(root -> walkFrom(root, saved.departing::add, _ -> {}));
        try {
            world.restore(added);
        } finally {
            List<Entity> made = added.stream().map(EntityState::entity).toList();
            if (staysItself || !made.isEmpty() || !removed.isEmpty()) {
                swaps.announce(new ObjectSwap(made, removed, terrain, version));
            }
            if (world.isIterating()) {
                world.commands().custom(_ -> destroyDoomed());
            } else {
                destroyDoomed();
            }
        }
        news.afterwards().forEach(Runnable::run);
    }

    /** Destroys the entities that had to wait for the end of an iteration, if that has come. */
    void destroyDoomed() {
        while (!doomed.isEmpty() && !world.isIterating()) {
            Entity entity = doomed.iterator().next();
            if (world.alive(entity)) {
                walkFrom(entity, _ -> {}, world::removeParent);
                world.destroy(entity);
            }
            doomed.remove(entity);
        }
        if (doomed.isEmpty()) {
            saved.departing.clear();
        }
    }

    /** Visits what is destroyed with a piece, parents first, and what must not be. */
    private void walkFrom(Entity root, Consumer<Entity> goes, Consumer<Entity> stays) {
        var open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Entity member = open.pop();
            if (!member.equals(root) && outlivesParent(member)) {
                stays.accept(member);
            } else {
                goes.accept(member);
                open.addAll(world.children(member));
            }
        }
    }

    /** Such as the player in a car that is blown up. */
    private boolean outlivesParent(Entity child) {
        return isPiece(child)
                || components.isCharacter(child)
                || world.has(child, GlobalName.class);
    }

    private static List<PieceExchange.Part> partsOf(List<Piece> pieces, Map<Piece, BodyPose> fits) {
        List<PieceExchange.Part> parts = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece.entity != null) {
                parts.add(
                        new PieceExchange.Part(
                                piece.entity,
                                piece,
                                piece.shape,
                                piece.scale,
                                Objects.requireNonNull(fits.get(piece)),
                                piece.copyOfPose()));
            }
        }
        return parts;
    }

    private boolean describes(Piece piece, Entity entity) {
        if (piece.host != null) {
            return objects.isCurrent(piece, entity);
        }
        PieceComponents.Contents contents = components.contentsOf(entity);
        return contents != null && contents.shape().cells().equals(piece.shape.cells());
    }

    private static @Nullable Piece objectAmong(List<Piece> pieces) {
        return pieces.stream().filter(piece -> piece.host != null).findAny().orElse(null);
    }

    private boolean isPiece(Entity entity) {
        return world.alive(entity) && components.contentsOf(entity) != null;
    }

    private Piece pieceOf(Entity entity) {
        WeakReference<Piece> known = byEntity.get(entity);
        Piece piece = known == null ? null : known.get();
        if (piece == null || !refresh(piece) || objects.isOutdated(piece, entity)) {
            PieceComponents.Contents contents = components.contentsOf(entity);
            piece =
                    contents == null
                            ? objects.read(entity)
                            : new Piece(contents.shape(), contents.author(), contents.ofObject());
            if (world.has(entity, VoxelObject.class)) {
                piece.patternOrigin.set(
                        world.get(entity, VoxelObject.class).model().patternOrigin());
            }
            link(piece, entity);
            refresh(piece);
        }
        return piece;
    }

    private void link(Piece piece, Entity entity) {
        piece.entity = entity;
        // The key must be the very instance that the piece keeps alive.
        byEntity.remove(entity);
        byEntity.put(entity, new WeakReference<>(piece));
    }

    private static void follow(Piece piece, @Nullable Transform transform) {
        Body body = piece.body;
        // A body is a step ahead of its transform, unless the game has just set that.
        if (body != null && (transform == null || transform.equals(body.written))) {
            piece.pose.set(body.pose);
        } else if (transform != null && BodyPose.canBe(transform)) {
            piece.pose.set(transform);
        }
        piece.scale = transform == null ? piece.scale : transform.scale();
        piece.velocity.set(body == null ? new Vector3d() : body.nextVelocity());
        piece.spin.set(body == null ? new Vector3d() : body.nextSpin());
    }

    /** Gives an object's entity its next state, where it is and as it moves. */
    private void handOver(Piece was, Piece next) {
        Entity entity = Objects.requireNonNull(was.entity);
        next.pose.set(was.pose);
        next.velocity.set(was.velocity);
        next.spin.set(was.spin);
        next.scale = was.scale;
        next.consumed = false;
        link(next, entity);
        Body body = next.needsBody() ? next.prepareBody() : null;
        if (body != null && was.body != null) {
            was.body.closed = true;
            next.moveBody(body);
            enlist(body, entity, world.get(entity, Transform.class));
            body.moved = !body.kinematic;
            body.setLayer(was.body.layer());
        }
        objects.replace(entity, next, body);
        was.consumed = true;
        was.entity = null;
        was.body = null;
        was.hits.clear();
    }

    private void enlist(Body body, Entity entity, Transform transform) {
        if (simulation != null) {
            if (body.owner == null) {
                simulation.add(body);
            }
            if (simulation.terrain != null) {
                body.needGround(simulation.terrain.voxels.version());
            }
            body.entity = entity;
            body.written = transform;
        }
    }

    private void consume(Piece piece, List<Entity> removed) {
        if (refresh(piece) && piece.host != null) {
            Entity root = Objects.requireNonNull(piece.entity);
            List<Entity> members = new ArrayList<>();
            walkFrom(root, members::add, _ -> {});
            piece.remains =
                    new DestroyedObject(
                            world, members, world.parent(root).map(this::find).orElse(null));
        }
        piece.destroyed |= !exists(piece);
        piece.consumed = true;
        Entity entity = piece.entity;
        if (piece.body != null) {
            piece.body.closed = true;
        }

        piece.entity = null;
        piece.body = null;
        piece.hits.clear();
        if (entity != null) {
            byEntity.remove(entity);
            if (world.alive(entity)) {
                removed.add(entity);
            } else {
                saved.destroy(entity);
            }
        }
    }

    private void release(Piece piece, List<EntityState> added) {
        piece.consumed = false;
        if (piece.destroyed) {
            return;
        }
        Body body = piece.needsBody() ? piece.prepareBody() : null;
        Entity entity = world.reserve();
        link(piece, entity);
        Transform transform = piece.copyOfPose().toTransform(piece.scale);
        if (body != null) {
            enlist(body, entity, transform);
        }
        if (body == null || piece.host != null) {
            List<Object> own =
                    body == null ? List.of(transform) : List.of(transform, components.wrap(body));
            added.addAll(Objects.requireNonNull(piece.remains).revive(entity, own));
            piece.remains = null;
            return;
        }
        List<Object> all = componentsOf(piece, body);
        all.addFirst(transform);
        added.add(new EntityState(entity, null, all));
    }

    /** Lists the components of debris, but for its transform. */
    List<Object> componentsOf(Piece piece, Body body) {
        List<Object> all = new ArrayList<>();
        all.add(
                VoxelObject.of(
                        ObjectModel.of(piece.shape.cells(), piece.shape.pivot())
                                .withPatternOrigin(piece.patternOrigin)));
        all.addAll(
                components.create(
                        new PieceComponents.Contents(piece.shape, piece.author, piece.ofObject),
                        body));
        return all;
    }
}
