package org.ragnavoxel.destruction.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.saving.internal.SavedWorld;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Finds the piece that an entity is. The entities are the truth: a game may move, strip, copy or
 * destroy them and a save may load them, so pieces are looked up when needed. It is a resource of
 * the world, since an undo history that holds pieces outlasts a physics.
 */
public final class LoosePieces {
    public long broken;
    public long merged;
    public long dust;
    public long destroyed;

    final PieceExchanger exchanger;

    private final World world;
    private final PieceComponents components;
    private final BreakableObjects objects;
    private final ObjectSwaps swaps;
    private final SavedWorld saved;
    private final AtomicBoolean recipesWanted;

    /** It has an unloaded piece too, for as long as the undo history keeps that. */
    private final Map<Entity, WeakReference<Piece>> byEntity = new WeakHashMap<>();

    private @Nullable Simulation simulation;
    private boolean anyOfObjects;

    private LoosePieces(World world, PieceComponents components) {
        this.world = world;
        this.components = components;
        objects = new BreakableObjects(world, components);
        exchanger = new PieceExchanger(this, world, components, objects);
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

    @Nullable Simulation simulation() {
        return simulation;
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
            if (!exchanger.isDoomed(entity)) {
                loose.add(pieceOf(entity));
            }
        }
        return loose;
    }

    /** Lists at least the pieces that come within a distance of a point, given their materials. */
    List<Piece> near(Vector3dc point, ToDoubleFunction<PhysicsMaterials> metres) {
        List<Piece> loose = new ArrayList<>();
        for (Entity entity : components.entities()) {
            if (!isFar(entity, point, metres) && !exchanger.isDoomed(entity)) {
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
                        && !exchanger.isDoomed(entity)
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

    /** A piece is at its transform or, a step ahead of that, at its body. */
    private boolean isFar(
            Entity entity, Vector3dc point, ToDoubleFunction<PhysicsMaterials> metres) {
        if (!world.has(entity, Transform.class)) {
            return false;
        }
        Transform at = world.get(entity, Transform.class);
        VoxelShape shape = Objects.requireNonNull(components.contentsOf(entity)).shape();
        double reach = metres.applyAsDouble(shape.materials()) + at.scale() * shape.reachMetres();
        if (!(point.distance(at.x(), at.y(), at.z()) > reach)) {
            return false;
        }
        Body body = components.bodyOf(entity);
        return body == null || body.pose.position.distance(point) > reach;
    }

    private boolean describes(Piece piece, Entity entity) {
        if (piece.host != null) {
            return objects.isCurrent(piece, entity);
        }
        PieceComponents.Contents contents = components.contentsOf(entity);
        return contents != null && contents.shape().cells().equals(piece.shape.cells());
    }

    boolean isPiece(Entity entity) {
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

    void link(Piece piece, Entity entity) {
        piece.entity = entity;
        // The key must be the very instance that the piece keeps alive.
        byEntity.remove(entity);
        byEntity.put(entity, new WeakReference<>(piece));
    }

    void unlink(Entity entity) {
        byEntity.remove(entity);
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
}
