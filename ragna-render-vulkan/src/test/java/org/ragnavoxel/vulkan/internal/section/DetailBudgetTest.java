package org.ragnavoxel.vulkan.internal.section;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** A world whose meshes grow with the square of the detail, in a memory of 1,000 bytes. */
class DetailBudgetTest {
    private static final long MEMORY = 1000;

    private final DetailBudget budget = new DetailBudget();
    private double detail = 1;

    @Test
    void detailFallsUntilTheWorldFitsAndThenHoldsStill() {
        live(20 * MEMORY, 100);
        double settled = detail;
        assertTrue(settled * settled * 20 <= 1 && settled * settled * 20 > 0.5, "" + settled);
        for (int i = 0; i < 5 * DetailBudget.REVIEWS_TO_GROW; i++) {
            live(20 * MEMORY, 1);
            assertEquals(settled, detail);
        }
    }

    @Test
    void allOfItReturnsWhenTheWorldHasBecomeLight() {
        live(100 * MEMORY, 100);
        live(MEMORY / 2, 15 * DetailBudget.REVIEWS_TO_GROW);
        assertEquals(1, detail);
    }

    @Test
    void aRefusalWhileOldMeshesLeaveDoesNotKeepTheDetailLow() {
        live(100 * MEMORY, 100);
        // After a teleport, nearly all that fills the memory has been released.
        budget.refuse(MEMORY / 1000);
        detail = budget.review(MEMORY / 1000, true);
        live(MEMORY / 2, 15 * DetailBudget.REVIEWS_TO_GROW);
        assertEquals(1, detail);
    }

    @Test
    void allOfItReturnsWhenTheBudgetHasGrown() {
        budget.setRoom(MEMORY);
        live(4 * MEMORY, 100);
        budget.setRoom(10 * MEMORY);
        for (int frame = 0; frame < 15 * DetailBudget.REVIEWS_TO_GROW; frame++) {
            detail = budget.review(Math.round(4 * MEMORY * detail * detail), false);
        }
        assertEquals(1, detail);
    }

    private void live(long bytesAtFullDetail, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            long wanted = Math.round(bytesAtFullDetail * detail * detail);
            if (wanted > MEMORY) {
                budget.refuse(MEMORY);
            }
            detail = budget.review(Math.min(wanted, MEMORY), false);
        }
    }
}
