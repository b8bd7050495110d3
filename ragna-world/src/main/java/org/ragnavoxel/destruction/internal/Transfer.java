package org.ragnavoxel.destruction.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.UndoAction;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Voxels pass from some pieces to others, to the terrain or from it. It is undone and redone whole
 * or not at all, so each voxel is always in one place: once another author has split or merged a
 * piece that it made, or changed a voxel that it wrote, it stays.
 */
final class Transfer implements UndoAction {
    private final LoosePieces pieces;
    private final @Nullable VoxelWorld terrain;
    private final List<Piece> before;
    private final List<Piece> after;
    private final long dust;
    private final long destroyed;
    private final Map<Piece, BodyPose> fits = new HashMap<>();
    private @Nullable UndoAction companion;
    private @Nullable Runnable preparation;
    private byte @Nullable [] recipe;

    /**
     * Describes one.
     *
     * @param terrain null if it stays as it is
     * @param dust how many cells vanish on the way
     * @param destroyed how many more do, in the shape of some damage
     */
    Transfer(
            LoosePieces pieces,
            @Nullable VoxelWorld terrain,
            List<Piece> before,
            List<Piece> after,
            long dust,
            long destroyed) {
        this.pieces = pieces;
        this.terrain = terrain;
        this.before = before;
        this.after = after;
        this.dust = dust;
        this.destroyed = destroyed;
        before.forEach(piece -> fits.put(piece, piece.copyOfPose()));
        after.forEach(piece -> fits.put(piece, piece.copyOfPose()));
    }

    /** Notes that a piece's voxels go into the terrain at another pose than its own. */
    void placed(Piece piece, BodyPose pose) {
        fits.put(piece, pose);
    }

    /** Adds the recipe that its first {@link PieceExchange} has. */
    Transfer describedBy(byte @Nullable [] bytes) {
        recipe = bytes;
        return this;
    }

    /** Adds an action that is undone and redone with it. */
    Transfer with(UndoAction other) {
        companion = other;
        return this;
    }

    /** Adds what is done once, as the terrain's part is committed and before the pieces change. */
    Transfer preparedBy(Runnable work) {
        preparation = work;
        return this;
    }

    @Override
    public void committed(long version) {
        Runnable work = preparation;
        preparation = null;
        if (work != null) {
            work.run();
        }
        apply(version);
    }

    /** Makes one that leaves the terrain as it is, and adds it to an author's history, if any. */
    void make(@Nullable VoxelWorld history, Cause cause, Author author) {
        if (history != null) {
            history.addUndoAction(cause, author, this);
        }
        apply(0);
    }

    /** Like a hole that was dug, a piece that the game has destroyed comes back by an undo. */
    @Override
    public boolean canUndo() {
        return after.stream().noneMatch(piece -> piece.consumed || pieces.isOutOfReach(piece));
    }

    @Override
    public boolean canRedo() {
        return before.stream()
                .allMatch(piece -> pieces.exists(piece) && !pieces.isOutOfReach(piece));
    }

    @Override
    public void undo() {
        if (companion != null) {
            companion.undo();
        }
        pieces.dust -= dust;
        pieces.destroyed -= destroyed;
        pieces.exchanger.exchange(
                after, before, terrain, terrain == null ? 0 : terrain.version(), fits, null);
    }

    @Override
    public void redo() {
        if (companion != null) {
            companion.redo();
        }
        apply(terrain == null ? 0 : terrain.version());
    }

    @Override
    public long bytes() {
        return Stream.concat(before.stream(), after.stream())
                        .mapToLong(piece -> piece.shape.bytes())
                        .sum()
                + (companion == null ? 64 : 64 + companion.bytes());
    }

    private void apply(long version) {
        pieces.dust += dust;
        pieces.destroyed += destroyed;
        byte[] once = recipe;
        recipe = null;
        pieces.exchanger.exchange(before, after, terrain, version, fits, once);
    }
}
