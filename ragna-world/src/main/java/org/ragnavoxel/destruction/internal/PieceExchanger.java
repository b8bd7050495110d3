package org.ragnavoxel.destruction.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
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
import org.ragnavoxel.world.VoxelWorld;

/** Gives pieces their entities and takes those away, as one {@link PieceExchange} at a time. */
final class PieceExchanger {
    private final LoosePieces pieces;
    private final World world;
    private final PieceComponents components;
    private final BreakableObjects objects;
    private final ObjectSwaps swaps;
    private final SavedWorld saved;

    /** Entities that could not be destroyed at once, since the world was being iterated. */
    private final Set<Entity> doomed = new LinkedHashSet<>();

    PieceExchanger(
            LoosePieces pieces, World world, PieceComponents components, BreakableObjects objects) {
        this.pieces = pieces;
        this.world = world;
        this.components = components;
        this.objects = objects;
        swaps = ObjectSwaps.of(world);
        saved = SavedWorld.of(world);
    }

    /** Returns whether an entity has lost its piece, and is about to be destroyed. */
    boolean isDoomed(Entity entity) {
        return doomed.contains(entity);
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
        leaving.forEach(pieces::refresh);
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
        return pieces.isPiece(child)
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

    private static @Nullable Piece objectAmong(List<Piece> pieces) {
        return pieces.stream().filter(piece -> piece.host != null).findAny().orElse(null);
    }

    /** Gives an object's entity its next state, where it is and as it moves. */
    private void handOver(Piece was, Piece next) {
        Entity entity = Objects.requireNonNull(was.entity);
        next.pose.set(was.pose);
        next.velocity.set(was.velocity);
        next.spin.set(was.spin);
        next.scale = was.scale;
        next.consumed = false;
        pieces.link(next, entity);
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
        Simulation simulation = pieces.simulation();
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
        if (pieces.refresh(piece) && piece.host != null) {
            Entity root = Objects.requireNonNull(piece.entity);
            List<Entity> members = new ArrayList<>();
            walkFrom(root, members::add, _ -> {});
            piece.remains =
                    new DestroyedObject(
                            world, members, world.parent(root).map(pieces::find).orElse(null));
        }
        piece.destroyed |= !pieces.exists(piece);
        piece.consumed = true;
        Entity entity = piece.entity;
        if (piece.body != null) {
            piece.body.closed = true;
        }

        piece.entity = null;
        piece.body = null;
        piece.hits.clear();
        if (entity != null) {
            pieces.unlink(entity);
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
        pieces.link(piece, entity);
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
