package org.ragnavoxel.sections.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.Units;

class DetailRuleTest {
    private static DetailRule rule(double cellPixels) {
        double cellsAway = DetailRule.cellsAway(900, Math.toRadians(70), cellPixels);
        return new DetailRule(cellsAway, level -> level < 3 ? 40 : Double.POSITIVE_INFINITY, 0.1);
    }

    @Test
    void threePixelsAtNineHundredRowsDrawVoxelsToSevenMetres() {
        assertEquals(6.7, rule(3).splitMetres(1), 0.05);
        assertEquals(13.4, rule(3).splitMetres(2), 0.05);
    }

    @Test
    void halfAPixelDrawsVoxelsToTheEdgeOfTheirRing() {
        assertEquals(40, rule(0.5).splitMetres(1));
        assertEquals(40, rule(0.25).splitMetres(1));
    }

    @Test
    void aParentSplitsBeforeAnySectionBesideItCanBeSplit() {
        for (double pixels : new double[] {0.25, 3, 64}) {
            DetailRule rule = rule(pixels);
            for (int level = 1; level < Units.MAX_LEVEL; level++) {
                assertTrue(rule.splitMetres(level + 1) >= rule.mergeMetres(level) + (1 << level));
            }
        }
    }
}
