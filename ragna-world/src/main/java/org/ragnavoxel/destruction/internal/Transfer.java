package org.ragnavoxel.destruction.internal;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
    private @Nullable UndoAction companion;

    /**
     * Describes one.
     *
     * @param terrain null if it stays as it is
     * @param dust how many cells vanish on the way
     */
    Transfer(
            LoosePieces pieces,
            @Nullable VoxelWorld terrain,
            List<Piece> before,
            List<Piece> after,
            long dust) {
        this.pieces = pieces;
        this.terrain = terrain;
        this.before = before;
        this.after = after;
        this.dust = dust;
    }

    /** Adds an action that is undone and redone with it. */
    Transfer with(UndoAction other) {
        companion = other;
        return this;
    }

    /** Exchanges the pieces, in the call that has made the terrain's part. */
    void apply() {
        pieces.dust += dust;
        pieces.exchange(before, after, terrain);
    }

    /** Like a hole that was dug, a piece that the game has destroyed comes back by an undo. */
    @Override
    public boolean canUndo() {
        return after.stream().noneMatch(piece -> piece.consumed);
    }

    @Override
    public boolean canRedo() {
        return before.stream().allMatch(pieces::exists);
    }

    @Override
    public void undo() {
        if (companion != null) {
            companion.undo();
        }
        pieces.dust -= dust;
        pieces.exchange(after, before, terrain);
    }

    @Override
    public void redo() {
        if (companion != null) {
            companion.redo();
        }
        apply();
    }

    @Override
    public long bytes() {
        return Stream.concat(before.stream(), after.stream())
                        .mapToLong(piece -> piece.shape.bytes())
                        .sum()
                + (companion == null ? 64 : 64 + companion.bytes());
    }
}
