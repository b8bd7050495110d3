package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.destruction.internal.recipe.Cut;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Reads the pieces of one world, and makes them again in its replica, where their bodies follow
 * their transforms. The world's physics must have started.
 */
public final class PieceMirror {
    /**
     * What a piece has besides its shape and its transform.
     *
     * @param ofObject whether it has come off an object
     * @param patternOrigin where in the terrain the zero of its cells lay, in metres
     */
    public record Traits(Author author, boolean ofObject, Vector3dc patternOrigin) {}

    /** A piece that is to be made. */
    public record Arrival(PieceShape shape, Traits traits, Transform transform) {}

    private final LoosePieces pieces;

    public PieceMirror(World world) {
        pieces = world.resource(LoosePieces.class);
    }

    /** Returns the shape of a piece or a breakable object, or null if the entity is neither. */
    public @Nullable PieceShape shapeOf(Entity entity) {
        Piece piece = pieces.find(entity);
        return piece == null ? null : new PieceShape(piece.shape);
    }

    /** Returns those of an entity that has a shape. */
    public Traits traitsOf(Entity entity) {
        return Objects.requireNonNull(pieces.find(entity)).traits();
    }

    /** Gives an entity that has a transform the model and the body of a piece. */
    public void attach(Entity entity, PieceShape shape, Traits traits) {
        World world = pieces.world();
        Piece piece = pieceOf(new Arrival(shape, traits, world.get(entity, Transform.class)));
        pieces.exchanger
                .componentsOf(piece, piece.prepareBody())
                .forEach(each -> world.add(entity, each));
    }

    /** Makes the pieces of a cut that a terrain has just had, and returns their entities. */
    public List<Entity> cut(Cut cut, Author author, VoxelWorld terrain, long version) {
        List<Piece> freed = new ArrayList<>();
        for (Fragment fragment : cut.fragments()) {
            var piece = new Piece(fragment.solid(), author, false);
            piece.pose.position.set(fragment.position());
            piece.patternOrigin.set(fragment.origin());
            piece.prepareBody().setRemote(true);
            freed.add(piece);
        }
        return swap(List.of(), freed, terrain, version);
    }

    /** Splits an entity that has a shape where it is, and returns the entities that come off. */
    public List<Entity> split(Entity entity, Cut cut, Author author) {
        Piece parent = Objects.requireNonNull(pieces.find(entity));
        List<Piece> children = new ArrayList<>();
        for (Fragment fragment : cut.fragments()) {
            var child = new Piece(fragment.solid(), author, parent.ofObject);
            Vector3d offset = fragment.position().sub(parent.shape.pivot(), new Vector3d());
            parent.pose.toWorld(offset.mul(parent.scale), child.pose.set(parent.pose).position);
            child.patternOrigin.set(parent.patternOrigin).add(fragment.origin());
            child.scale = parent.scale;
            child.prepareBody().setRemote(true);
            children.add(child);
        }
        if (cut.kept() != null && parent.host != null) {
            Piece rest = BreakableObjects.remainderOf(parent, cut.kept(), cut.massShare());
            rest.pose.set(parent.pose);
            rest.scale = parent.scale;
            if (rest.needsBody()) {
                rest.prepareBody().setRemote(parent.body != null && parent.body.kinematic);
            }
            children.add(rest);
        }
        return swap(List.of(parent), children, null, 0).subList(0, cut.fragments().size());
    }

    /**
     * Replaces entities by pieces in one frame of the picture, and returns the new entities.
     *
     * @param leaving those without a shape are left alone
     * @param terrain the world that has just changed with them, if one has
     */
    public List<Entity> exchange(
            List<Entity> leaving,
            List<Arrival> coming,
            @Nullable VoxelWorld terrain,
            long version) {
        return swap(
                leaving.stream().distinct().map(pieces::find).filter(Objects::nonNull).toList(),
                coming.stream().map(PieceMirror::pieceOf).toList(),
                terrain,
                version);
    }

    private List<Entity> swap(
            List<Piece> leaving, List<Piece> coming, @Nullable VoxelWorld terrain, long version) {
        Map<Piece, BodyPose> fits = new HashMap<>();
        leaving.forEach(piece -> fits.put(piece, piece.copyOfPose()));
        coming.forEach(piece -> fits.put(piece, piece.copyOfPose()));
        pieces.exchanger.exchange(leaving, coming, terrain, version, fits, null);
        return coming.stream().map(piece -> Objects.requireNonNull(piece.entity)).toList();
    }

    private static Piece pieceOf(Arrival arrival) {
        Traits traits = arrival.traits;
        var piece = new Piece(arrival.shape.solid(), traits.author, traits.ofObject);
        piece.patternOrigin.set(traits.patternOrigin);
        piece.pose.set(arrival.transform);
        piece.scale = arrival.transform.scale();
        piece.prepareBody().setRemote(true);
        return piece;
    }
}
