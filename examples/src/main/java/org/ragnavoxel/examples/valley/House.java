package org.ragnavoxel.examples.valley;

import static org.ragnavoxel.examples.valley.VillageMaterials.BEAM;
import static org.ragnavoxel.examples.valley.VillageMaterials.BOARDS;
import static org.ragnavoxel.examples.valley.VillageMaterials.BRICKWORK;
import static org.ragnavoxel.examples.valley.VillageMaterials.EMBERS;
import static org.ragnavoxel.examples.valley.VillageMaterials.GLASS;
import static org.ragnavoxel.examples.valley.VillageMaterials.MASONRY;
import static org.ragnavoxel.examples.valley.VillageMaterials.SHUTTER;

import org.ragnavoxel.examples.valley.Spot.Kind;

/**
 * A half-timbered house around the middle of its floor, with its door at the front. Its ridge runs
 * along X.
 *
 * @param halfWidth along X, in metres
 * @param halfDepth along Z, in metres
 */
record House(Yard yard, double halfWidth, double halfDepth, int storeys, int wall, int roof) {
    private static final double STOREY = 2.75;
    private static final double WALL = 0.25;
    private static final double DOOR_WIDTH = 1.125;
    private static final double DOOR_HEIGHT = 2.125;

    /** The timbers stand this far out of the wall. */
    private static final double PROUD = 1 / 32.0;

    // One row of tiles.
    private static final double RUN = 0.25;
    private static final double RISE = 0.1875;

    void build() {
        double x = halfWidth;
        double z = halfDepth;
        yard.carve(-x - 0.25, 0, -z - 1.5, x + 0.25, 2, z + 0.25);
        yard.fill(-x - 0.125, -3, -z - 0.125, x + 0.125, 0, z + 0.125, MASONRY);
        yard.fill(-1, -1, -z - 1, 1, -0.125, -z, MASONRY);
        yard.fill(-x, 0, -z, x, eaves(), z, wall);
        yard.carve(WALL - x, 0, WALL - z, x - WALL, eaves(), z - WALL);
        yard.fill(WALL - x, -0.0625, WALL - z, x - WALL, 0, z - WALL, BOARDS);
        for (int storey = 0; storey < storeys; storey++) {
            double floor = storey * STOREY;
            dressWall(yard.inner(0, floor, -z, 0), x, -x / 2 - 0.25, x / 2 + 0.25);
            dressWall(yard.inner(0, floor, z, 0.5), x, -x / 2, x / 2);
            dressWall(yard.inner(-x, floor, 0, 0.25), z, 0);
            dressWall(yard.inner(x, floor, 0, 0.75), z);
        }
        cutDoor(yard.inner(0, 0, -z, 0));
        for (double across = 1.5 - x; across < x - 1; across += 1.5) {
            yard.fill(
                    across - 0.0625,
                    eaves() - 0.1875,
                    WALL - z,
                    across + 0.0625,
                    eaves(),
                    z - WALL,
                    BEAM);
        }
        layRoof();
        layChimney(yard.inner(x - WALL, 0, 0, 0.25));
        yard.put(Kind.LANTERN, 3 - x, eaves() - 0.1875, 0, 0);
        if (storeys > 1) {
            layUpperFloor();
        }
        furnish();
    }

    private double eaves() {
        return storeys * STOREY;
    }

    /** Gives one storey of a wall its timbers and its windows. The wall's face is at Z = 0. */
    private static void dressWall(Yard face, double half, double... windows) {
        face.fill(-half - PROUD, STOREY - 0.1875, -PROUD, half + PROUD, STOREY, WALL / 2, BEAM);
        face.fill(-half - PROUD, 0, -PROUD, half + PROUD, 0.125, WALL / 2, BEAM);
        for (int side = -1; side <= 1; side += 2) {
            face.fill(
                    side * (half + PROUD), 0, -PROUD, side * (half - 0.1875), STOREY, 0.1875, BEAM);
        }
        for (double x : windows) {
            cutWindow(face.inner(x, 0.9375, 0, 0));
        }
    }

    private static void cutWindow(Yard sill) {
        sill.fill(-0.5625, -0.0625, -PROUD, 0.5625, 1.1875, WALL + PROUD, BEAM);
        sill.carve(-0.5, 0, -0.125, 0.5, 1.125, WALL + 0.125);
        sill.fill(-0.5, 0, 0.09375, 0.5, 1.125, 0.125, GLASS);
        sill.fill(-PROUD, 0, 0.0625, PROUD, 1.125, 0.15625, BEAM);
        sill.fill(-0.5, 0.6875, 0.0625, 0.5, 0.75, 0.15625, BEAM);
        sill.fill(-0.625, -0.125, -0.125, 0.625, -0.0625, 0, BEAM);
        for (int side = -1; side <= 1; side += 2) {
            sill.fill(0.5625 * side, 0, -1.5 * PROUD, 0.9375 * side, 1.125, 0, SHUTTER);
        }
    }

    private static void cutDoor(Yard step) {
        double half = DOOR_WIDTH / 2;
        step.fill(
                -half - 0.125,
                0,
                -2 * PROUD,
                half + 0.125,
                DOOR_HEIGHT + 0.125,
                WALL + PROUD,
                BEAM);
        step.carve(-half, 0, -0.125, half, DOOR_HEIGHT, WALL + 0.125);
        step.put(Kind.DOOR, 0, 0, WALL / 2, 0);
    }

    private void layRoof() {
        double y = eaves() - 2 * RISE;
        for (double out = halfDepth + 2 * RUN; out > 0; out -= RUN, y += RISE) {
            for (int side = -1; side <= 1; side += 2) {
                if (y >= eaves()) {
                    yard.fill(
                            side * halfWidth,
                            y,
                            -out,
                            side * (halfWidth - WALL),
                            y + RISE,
                            out,
                            wall);
                }
                double eave = side * out;
                double inner = side * (out - 1.5 * RUN);
                yard.fill(
                        -halfWidth - RUN,
                        y + RISE / 3,
                        eave,
                        halfWidth + RUN,
                        y + RISE,
                        inner,
                        BOARDS);
                yard.fill(
                        -halfWidth - 0.375,
                        y + RISE,
                        eave + side * 0.0625,
                        halfWidth + 0.375,
                        y + RISE * 4 / 3,
                        inner,
                        roof);
            }
        }
    }

    /** The hearth's back is at Z = 0. */
    private void layChimney(Yard hearth) {
        double top = eaves() + RISE * halfDepth / RUN + 1;
        hearth.fill(-0.75, 0, -0.625, 0.75, 1.375, 0, BRICKWORK);
        hearth.fill(-0.375, 0, -0.5, 0.375, top, 0.125, BRICKWORK);
        hearth.fill(-0.4375, top, -0.5625, 0.4375, top + 0.125, 0.1875, MASONRY);
        hearth.fill(-0.875, 1.375, -0.75, 0.875, 1.4375, 0, BEAM);
        hearth.carve(-0.5, 0.0625, -0.75, 0.5, 0.9375, -0.125);
        hearth.fill(-0.25, 0.0625, -0.4375, 0.25, 0.15625, -0.1875, EMBERS);
    }

    /** The stair climbs along the back wall, towards −X. */
    private void layUpperFloor() {
        double x = halfWidth - WALL;
        double z = halfDepth - WALL;
        int steps = 11;
        double foot = -x + 1.25 + 0.3125 * steps;
        yard.fill(-x, STOREY - 0.125, -z, x - 0.5, STOREY, z, BOARDS);
        yard.fill(x - 0.5, STOREY - 0.125, -z, x, STOREY, -0.375, BOARDS);
        yard.fill(x - 0.5, STOREY - 0.125, 0.375, x, STOREY, z, BOARDS);
        yard.carve(-x + 1.25, STOREY - 0.125, z - 1.25, foot + 0.25, STOREY, z);
        for (int step = 0; step < steps; step++) {
            double top = (step + 1) * STOREY / steps;
            double edge = foot - 0.3125 * step;
            yard.fill(edge - 0.375, Math.max(0, top - 0.375), z - 1.25, edge, top, z, BOARDS);
        }
        yard.put(Kind.LANTERN, 1, STOREY - 0.125, -0.5, 0);
        yard.put(Kind.BED, x - 2, STOREY, 1.1 - z, 0.5);
        yard.put(Kind.BARREL, x - 0.6, 0, z - 0.6, 0);
        yard.put(Kind.BARREL, x - 1.4, 0, z - 0.5, 0.1);
        layTable(yard.inner(2.2, 0, -1.6, 0));
    }

    private void furnish() {
        double x = halfWidth - WALL;
        double z = halfDepth - WALL;
        double upstairs = eaves() - STOREY;
        layTable(yard.inner(1.5 - x, 0, 1.1 - z, 0));
        yard.put(Kind.BED, 1.1 - x, upstairs, storeys > 1 ? 0.6 - z : z - 0.6, 0.25);
        yard.put(Kind.DRESSER, storeys > 1 ? x - 2.6 : 0, 0, z - 0.3, 0);
        yard.put(Kind.VILLAGER, 0.25, 0, 0, 0);
    }

    private static void layTable(Yard floor) {
        floor.put(Kind.TABLE, 0, 0, 0, 0);
        floor.put(Kind.CHAIR, -0.95, 0, 0, 0.75);
        floor.put(Kind.CHAIR, 0.1, 0, 0.75, 0.02);
    }
}
