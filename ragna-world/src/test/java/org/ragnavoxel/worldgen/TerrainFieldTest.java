package org.ragnavoxel.worldgen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.worldgen.TerrainField.constant;
import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.x;
import static org.ragnavoxel.worldgen.TerrainField.y;
import static org.ragnavoxel.worldgen.TerrainField.z;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.worldgen.internal.field.Domain;
import org.ragnavoxel.worldgen.internal.field.Interval;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Planner;
import org.ragnavoxel.worldgen.internal.field.PointPlane;
import org.ragnavoxel.worldgen.internal.field.Points;

class TerrainFieldTest {
    static void assertRefused(String cause, Executable call) {
        String message = assertThrows(RuntimeException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void eachOperationIsItsFormula() {
        assertEquals(2 * 3 - 5 + 1, x().times(y()).minus(z()).plus(1).at(2, 3, 5));
        assertEquals(4, x().abs().min(z()).max(1).at(-4, 9));
        assertEquals(5, TerrainField.distanceTo(1, 1).at(4, 5));
        assertEquals(0.5, x().smoothStep(4, 0).at(2, 0));
        assertEquals(1, x().smoothStep(4, 0).at(-2, 0));
        assertEquals(0, x().above(2).plus(x().below(2)).at(2, 0));
        assertEquals(1, x().above(2).at(2.001, 0));
        assertEquals(12.5, constant(10).blend(constant(20), x()).at(0.25, 0));
        assertEquals(20, constant(10).blend(constant(20), x()).at(7, 0));
        assertEquals(7, x().warped(z(), constant(0)).at(3, 4));
        assertEquals(1 + 3, x().plus(y()).scaled(2, 4).moved(10, 0).at(12, 12, 0));
        assertEquals(
                noise(1, 9, 3).at(1, 2),
                noise(1, 9, 3).scaled(2, 1).moved(10, 20).at(12, 24),
                1e-6);
        assertEquals(
                FractalNoise.builder(5).octaves(6).wavelength(80).build().at(3.5, -77),
                noise(5, 80, 6).at(3.5, -77),
                1e-6);
    }

    @Test
    void aCurvePassesThroughItsPointsAndNeverTurnsBackBetweenThem() {
        TerrainField curve = x().curve(-1, -20, 0, 2, 0.1, 3, 1, 90);
        assertEquals(-20, curve.at(-5, 0));
        assertEquals(2, curve.at(0, 0));
        assertEquals(90, curve.at(1, 0));
        for (int i = -100; i < 100; i++) {
            assertTrue(curve.at(i / 100.0, 0) < curve.at((i + 1) / 100.0, 0));
        }
    }

    @Test
    void aGridPassesThroughItsSamplesAndKeepsItsEdges() {
        TerrainField grid =
                TerrainField.grid(40, 3, 2, (column, row) -> column * column + 100f * row);
        assertEquals(25 + 100, grid.at(10, 2));
        assertEquals(5.5 * 5.5 + 100, grid.at(11, 2));
        assertEquals(39 * 39, grid.at(1e6, -50));
        assertEquals(7, TerrainField.grid(1, 1, 1, (_, _) -> 7).at(3, 3));
    }

    @Test
    void boundsHoldEveryValue() {
        RandomWorlds.seeds(300)
                .forEach(
                        seed -> {
                            var random = new RandomWorlds(seed);
                            Node field = random.field(random.below(4), true).node;
                            for (double size = 0.01; size < 2000; size *= 3.3) {
                                double[][] places = new double[3][40];
                                var box = new Interval[3];
                                for (int axis = 0; axis < 3; axis++) {
                                    double min = random.between(-1000, 1000);
                                    double width = size * random.between(0.3, 1);
                                    box[axis] = new Interval(min, min + width);
                                    Arrays.setAll(
                                            places[axis],
                                            i ->
                                                    min
                                                            + width
                                                                    * (i < 12
                                                                            ? random.below(2)
                                                                            : random.between(
                                                                                    0, 1)));
                                }
                                double least = random.below(2) * size / 4;
                                Interval bound =
                                        new Domain(box[0], box[1], box[2], least).bound(field);
                                for (float value :
                                        Points.of(places[0], places[1], places[2])
                                                .values(Planner.withoutFinerThan(field, least))) {
                                    assertTrue(
                                            value >= bound.min() - 1e-5
                                                    && value <= bound.max() + 1e-5,
                                            "seed " + seed + ": " + value + " is outside " + bound);
                                }
                            }
                        });
    }

    @Test
    void aPlanIsWithinItsToleranceAndTheSameInEveryWindow() {
        RandomWorlds.seeds(120)
                .forEach(
                        seed -> {
                            var random = new RandomWorlds(seed);
                            Node field =
                                    random.field(random.below(4), false)
                                            .times(random.between(2, 200))
                                            .node;
                            for (int level = random.below(3);
                                    level <= Units.MAX_LEVEL;
                                    level += 3) {
                                double tolerance =
                                        HeightLayer.TOLERANCE_CELLS * Units.cellMetres(level);
                                Node plan = Planner.within(field, level, tolerance);
                                int x = (int) (random.between(-900, 900) / Units.cellMetres(level));
                                int z = (int) (random.between(-900, 900) / Units.cellMetres(level));
                                var plane = new PointPlane(level, x, z, x + 18, z + 18, null);
                                float[] planned = plane.values(plan);
                                float[] exact = plane.values(field);
                                for (int i = 0; i < exact.length; i++) {
                                    assertEquals(
                                            exact[i],
                                            planned[i],
                                            tolerance,
                                            "seed " + seed + ", level " + level);
                                }
                                assertEquals(
                                        planned[19 * 6 + 3],
                                        new PointPlane(level, x + 3, z + 6, x + 3, z + 6, null)
                                                .values(plan)[0],
                                        0);
                            }
                        });
    }

    @Test
    void faintPartsAreLeftOutAndSlowOnesSampledSparsely() {
        var calls = new AtomicInteger();
        TerrainField counted =
                TerrainField.of((_, _) -> calls.incrementAndGet() * 0.0, -0.1, 0.1, 1e-4);
        Node field = noise(1, 100).times(10).plus(counted).node;
        new PointPlane(6, 0, 0, 127, 127, null).values(Planner.within(field, 6, 0.4));
        assertEquals(0, calls.get());
        new PointPlane(0, 0, 0, 127, 127, null).values(Planner.within(field, 0, 0.006));
        assertTrue(calls.get() > 0 && calls.get() < 100, calls + " calls");
    }

    @Test
    void aSharedFieldIsComputedOnceHoweverDeeplyItIsShared() {
        var calls = new AtomicInteger();
        TerrainField field =
                TerrainField.of((x, _) -> calls.incrementAndGet() > 0 ? x / 100 : 0, -1, 1);
        for (int i = 0; i < 40; i++) {
            field = field.abs().min(field.times(0.9).plus(0.05));
        }
        new PointPlane(0, 0, 0, 3, 3, null).values(Planner.within(field.node, 0, 0.006));
        assertEquals(16, calls.get());
    }

    @Test
    void mistakesAreNamed() {
        assertRefused("wavelength", () -> noise(1, 0));
        assertRefused("1 to 24 octaves", () -> noise(1, 5, 0));
        assertRefused("must be finite", () -> x().plus(Double.NaN));
        assertRefused("inputs must rise", () -> x().curve(1, 0, 1, 2));
        assertRefused("pairs", () -> x().curve(1, 0, 2));
        assertRefused("two different values", () -> x().smoothStep(1, 1));
        assertRefused("within 1e18", () -> x().times(x()).times(x()));
        assertRefused("only on a world's ground", () -> TerrainField.slope().at(0, 0));
        assertRefused(
                "at x = 3.0 m, z = 0.0 m it is 3.0",
                () -> TerrainField.of((x, _) -> x, 0, 1).at(3, 0));
        assertRefused(
                "column 1 and row 0 is NaN",
                () -> TerrainField.grid(2, 2, 1, (column, _) -> column == 1 ? Float.NaN : 0));
        assertRefused(
                "may nest 200",
                () -> {
                    TerrainField field = x();
                    for (int i = 0; i < 10_000; i++) {
                        field = field.abs();
                    }
                });
    }
}
