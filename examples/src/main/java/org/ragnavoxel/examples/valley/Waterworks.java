package org.ragnavoxel.examples.valley;

import static org.ragnavoxel.examples.valley.VillageMaterials.BEAM;
import static org.ragnavoxel.examples.valley.VillageMaterials.BOARDS;
import static org.ragnavoxel.examples.valley.VillageMaterials.BRICKWORK;
import static org.ragnavoxel.examples.valley.VillageMaterials.MASONRY;
import static org.ragnavoxel.examples.valley.VillageMaterials.SOIL;
import static org.ragnavoxel.examples.valley.VillageMaterials.WATER;

import org.joml.Vector3d;
import org.ragnavoxel.examples.valley.Spot.Kind;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

/** What the village has built by the water. Each yard's origin is level with the lake. */
final class Waterworks {
    static final double DECK_METRES = 4;
    static final double POND_FLOOR_METRES = 1.75;
    static final double CAVE_FLOOR_METRES = 4.25;

    private static final double BED_METRES = -5;

    private Waterworks() {}

    /** A bridge on two trestles, which runs along Z. */
    static void bridge(Yard creek) {
        double half = 9.5;
        double under = DECK_METRES - 0.125;
        creek.carve(-1.75, under, -half - 1, 1.75, DECK_METRES + 1, half + 1);
        creek.fill(-1.75, under, -half, 1.75, DECK_METRES, half, BOARDS);
        for (int side = -1; side <= 1; side += 2) {
            creek.fill(-2, 1, side * (half - 0.25), 2, under, side * (half + 1), MASONRY);
            creek.fill(-2, 1, side * (half + 1), 2, under - 0.1875, side * (half + 2), MASONRY);
            creek.fill(1.125 * side, under - 0.25, -half, 1.3125 * side, under, half, BEAM);
            creek.fill(-1.75, under - 0.5, 3 * side, 1.75, under - 0.25, 3.25 * side, BEAM);
            creek.fill(
                    1.625 * side,
                    DECK_METRES + 0.875,
                    -half,
                    1.75 * side,
                    DECK_METRES + 1,
                    half,
                    BEAM);
            for (double z = -9; z <= 9; z += 1.5) {
                creek.post(1.6875 * side, z, 0.125, DECK_METRES, DECK_METRES + 0.875, BEAM);
            }
            for (int end = -1; end <= 1; end += 2) {
                creek.post(1.25 * side, 3.125 * end, 0.25, BED_METRES, under - 0.5, BEAM);
            }
        }
    }

    /** A pond in a stone basin, whose side towards −X is a brick dam. */
    static void dam(Yard pond) {
        double rim = 4.125;
        pond.fill(-5.5, -1, -5.5, 6, rim, 5.5, MASONRY);
        pond.carve(-5.5, POND_FLOOR_METRES, -5, 5.5, rim + 1, 5);
        pond.fill(-6, BED_METRES, -9, -5.5, rim, 9, BRICKWORK);
        pond.fill(-6.125, rim, -9, -5.375, rim + 0.125, 9, MASONRY);
        for (double z = -4.5; z <= 4.5; z += 3) {
            pond.fill(-6.5, BED_METRES, z - 0.25, -6, 3, z + 0.25, BRICKWORK);
            pond.fill(-7, BED_METRES, z - 0.25, -6.5, 1.5, z + 0.25, BRICKWORK);
        }
        pond.fill(-5.5, POND_FLOOR_METRES, -5, 5.5, 3.5, 5, WATER);
    }

    /** A jetty that runs from the shore towards −Z, with the boat beside it. */
    static void jetty(Yard shore) {
        double deck = 0.875;
        shore.carve(-1, deck, -14, 1, deck + 1, 3);
        shore.fill(-1, deck - 0.125, -14, 1, deck, 3, BOARDS);
        for (double z = -13.5; z < 1; z += 3) {
            shore.post(-1.0625, z, 0.1875, BED_METRES, deck + 0.375, BEAM);
            shore.post(1.0625, z, 0.1875, BED_METRES, deck + 0.375, BEAM);
        }
        shore.put(Kind.BOAT, 2.75, 0, -11, 0);
        shore.put(Kind.CRATE, -0.5, deck, -6, 0.03);
        shore.put(Kind.BARREL, -0.55, deck, -7, 0);
    }

    /** A crag with a cave that opens towards +Z. A bank of earth holds a pool in it. */
    static void floodedCave(Yard crag, Dice dice) {
        double floor = CAVE_FLOOR_METRES;
        crag.shapes()
                .add(
                        Primitive.ellipsoid(
                                crag.point(0, 3, 0), new Vector3d(8, 7, 8.5), Materials.ROCK));
        for (int i = 0; i < 40; i++) {
            double rise = i / 40.0;
            Vector3d at = Dice.towards(i * Dice.GOLDEN_TURN, 6.5 * Math.sqrt(1 - rise * rise));
            var size =
                    new Vector3d(
                            dice.between(2.5, 4.5), dice.between(3, 6), dice.between(2.5, 4.5));
            int id = dice.chance(0.3) ? Materials.DARK_STONE : Materials.ROCK;
            crag.shapes()
                    .add(
                            Primitive.box(
                                    crag.point(at.x, 3.5 + 5 * rise, at.z),
                                    size,
                                    dice.tilt(0.4),
                                    id));
        }
        crag.shapes()
                .add(
                        Primitive.ellipsoid(
                                        crag.point(0, 5.75, 0),
                                        new Vector3d(4, 2.75, 4),
                                        Palette.AIR)
                                .withPriority(Priority.CARVE));
        crag.shapes()
                .add(
                        Primitive.capsule(
                                        crag.point(0, 5.75, 0),
                                        crag.point(0, 5.75, 10),
                                        1.9,
                                        Palette.AIR)
                                .withPriority(Priority.CARVE));
        crag.fill(-4.5, 2, -4.5, 4.5, floor, 4.5, Materials.ROCK);
        crag.fill(-2, 2, 0, 2, floor, 8, Materials.ROCK);
        crag.fill(-2, 2, 8, 2, floor - 0.375, 10, Materials.ROCK);
        crag.shapes()
                .add(
                        crag.box(-2.5, floor, 5.5, 2.5, floor + 1.125, 6.5, SOIL)
                                .withPriority(Priority.INTO_AIR));
        for (int i = 0; i < 7; i++) {
            Vector3d foot = Dice.towards(i * Dice.GOLDEN_TURN, 0.12 * i);
            Vector3d tip = crag.point(2 * foot.x, floor + dice.between(0.4, 0.8), 2 * foot.z - 1.5);
            crag.shapes()
                    .add(
                            Primitive.capsule(
                                    crag.point(foot.x, floor, foot.z - 1.5),
                                    0.14,
                                    tip,
                                    0.03,
                                    Materials.CRYSTALS.getFirst()));
        }
        crag.shapes()
                .add(
                        crag.box(-4.25, floor, -4.25, 4.25, floor + 0.875, 5.5, WATER)
                                .withPriority(Priority.INTO_AIR));
    }
}
