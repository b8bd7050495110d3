package org.ragnavoxel.destruction.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.Author;

class PieceBudgetTest {
    private static final Palette PALETTE = Palette.of(Material.builder("stone").build());

    private final PieceBudget budget = new PieceBudget();

    @Test
    void piecesThatAreAboutToBreakLeaveLessRoomForTheNext() {
        Piece first = house();
        assertEquals(0, budget.allow(List.of(first)));
        assertEquals(0, budget.allow(List.of(first)));
        budget.step(100, 1000);
        assertEquals(2, budget.allow(List.of(house())));
        assertFalse(budget.isSpent());
        budget.step(400, 1000);
        assertTrue(budget.isSpent());
        budget.step(400, 2000);
        assertFalse(budget.isSpent());

        first.consumed = true;
        budget.step(400, 1000);
        assertFalse(budget.isSpent());
    }

    /** Returns a piece of 64 m³, which is good for 1,600 shards. */
    private static Piece house() {
        VoxelVolume cells = new VolumeBuilder(PALETTE, Region.cube(3, 0, 0, 0, 32)).fill(1).build();
        VoxelShape shape =
                Objects.requireNonNull(
                        VoxelShape.of(cells, new PhysicsMaterials(PALETTE, 0), null));
        var piece = new Piece(shape, Author.GAME, false);
        piece.busy = true;
        return piece;
    }
}
