package org.ragnavoxel.examples.game.tours;

import static org.ragnavoxel.examples.game.tours.HouseMaterials.BEAM;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.BRICK;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.FOOTING;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.FRAME;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.GLASS;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.PLANK;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.SHUTTER;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.TILES;
import static org.ragnavoxel.examples.game.tours.HouseMaterials.TRIM;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A brick house of two storeys, with wooden floors and rafters, and the cuts that take its walls
 * away. Lengths are in voxels from the middle of its base, and the ridge runs along X.
 */
final class House {
    private static final int HALF_LENGTH = 320;
    private static final int HALF_WIDTH = 224;
    private static final int WALL = 16;
    private static final int BASE = 16;
    private static final int STOREY = 176;
    private static final int EAVES = BASE + 2 * STOREY;
    private static final double PITCH = Math.toRadians(38);

    /** The middles of the windows along the front and the back, and along the gables. */
    private static final int[] FRONT_BAYS = {-192, 0, 192};

    private static final int[] GABLE_BAYS = {-96, 96};
    private static final int HALF_WINDOW = 32;
    private static final int SILL = 52;
    private static final int HEAD = 132;

    /** The walls are cut from the base up to here. */
    private static final int CUT = BASE + HEAD;

    /** What the last cut leaves of a corner is 11 by 9 cm. */
    private static final int POST_X = 7;

    private static final int POST_Z = 6;

    private final Vector3dc foot;
    private final Palette palette;
    private PrimitiveSet.Builder parts = PrimitiveSet.builder();

    /** Takes the middle of its base, in metres. */
    House(Vector3dc foot, Palette palette) {
        this.foot = foot;
        this.palette = palette;
    }

    PrimitiveSet build() {
        box(
                -HALF_LENGTH - 8,
                -128,
                -HALF_WIDTH - 8,
                HALF_LENGTH + 8,
                BASE,
                HALF_WIDTH + 8,
                FOOTING);
        box(-HALF_LENGTH, BASE, -HALF_WIDTH, HALF_LENGTH, EAVES + 192, HALF_WIDTH, BRICK);
        for (int side = 0; side < 4; side++) {
            int half = halfOf(side);
            onWall(side, -half - 2, half + 2, BASE + STOREY - 8, BASE + STOREY, -2, 4, TRIM);
        }
        int inX = HALF_LENGTH - WALL;
        int inZ = HALF_WIDTH - WALL;
        box(-inX, BASE, -inZ, inX, EAVES + 192, inZ, null);
        roof();
        floor(BASE + STOREY);
        for (int side = 0; side < 4; side++) {
            for (int bay : side % 2 == 0 ? FRONT_BAYS : GABLE_BAYS) {
                if (bay == 0) {
                    door(side);
                } else {
                    window(side, bay, BASE + SILL, BASE + HEAD, false);
                }
                window(side, bay, BASE + STOREY + SILL, BASE + STOREY + HEAD, true);
            }
            if (side % 2 == 1) {
                window(side, 0, EAVES + 24, EAVES + 80, false);
            }
        }
        chimney();
        return take();
    }

    /** Returns cuts, of which all but the last leave enough to stand on. */
    List<PrimitiveSet> cuts() {
        List<PrimitiveSet> cuts = new ArrayList<>();
        for (int side = 0; side < 4; side++) {
            for (int bay : side % 2 == 0 ? FRONT_BAYS : GABLE_BAYS) {
                onWall(side, bay - 60, bay + 60, BASE, CUT, -8, WALL + 2, null);
                cuts.add(take());
            }
        }
        box(
                POST_X - HALF_LENGTH,
                BASE,
                -HALF_WIDTH - 8,
                HALF_LENGTH + 8,
                CUT,
                HALF_WIDTH + 8,
                null);
        box(
                -HALF_LENGTH - 8,
                BASE,
                POST_Z - HALF_WIDTH,
                HALF_LENGTH + 8,
                CUT,
                HALF_WIDTH + 8,
                null);
        cuts.add(take());
        return cuts;
    }

    private void floor(int top) {
        for (int x = -288; x <= 288; x += 64) {
            box(x + 4, top - 16, 8 - HALF_WIDTH, x + 11, top - 3, HALF_WIDTH - 8, BEAM);
        }
        // Boards are as long as three bays of joists, and their ends are staggered.
        for (int z = WALL - HALF_WIDTH + 1, row = 0; z < HALF_WIDTH - WALL - 15; z += 16, row++) {
            for (int x = -472 + 64 * (row % 3); x < HALF_LENGTH - WALL; x += 192) {
                int from = Math.max(x, WALL + 1 - HALF_LENGTH);
                int to = Math.min(x + 191, HALF_LENGTH - WALL - 1);
                if (to - from > 32) {
                    box(from, top - 3, z, to, top, z + 15, PLANK);
                }
            }
        }
    }

    private void roof() {
        double slope = (HALF_WIDTH + 28) / Math.cos(PITCH);
        for (int sign = -1; sign <= 1; sign += 2) {
            onRoof(sign, -HALF_LENGTH - 8, HALF_LENGTH + 8, -160, slope + 64, 0, 200, null);
        }
        for (int sign = -1; sign <= 1; sign += 2) {
            for (int x = -288; x <= 288; x += 64) {
                onRoof(sign, x + 4, x + 10, 2, slope - 6, -10, 0, BEAM);
            }
            onRoof(sign, -HALF_LENGTH - 20, HALF_LENGTH + 20, -3, slope, -1, 6, TILES);
            for (int end = -1; end <= 1; end += 2) {
                int x = end * (HALF_LENGTH + 21);
                onRoof(sign, x - 1, x + 1, 0, slope, -7, 5, FRAME);
            }
        }
    }

    private void chimney() {
        int x = HALF_LENGTH - 44;
        box(x, BASE + STOREY, 44, HALF_LENGTH, EAVES + 224, 92, BRICK);
        box(x - 3, EAVES + 224, 41, HALF_LENGTH + 3, EAVES + 232, 95, TRIM);
        box(x + 10, EAVES, 54, HALF_LENGTH - 10, EAVES + 232, 82, null);
    }

    private void window(int side, int middle, int sill, int head, boolean shutters) {
        int from = middle - HALF_WINDOW;
        int to = middle + HALF_WINDOW;
        onWall(side, from - 8, to + 8, head, head + 12, -1, WALL, TRIM);
        onWall(side, from - 4, to + 4, sill - 5, sill, -4, WALL, TRIM);
        onWall(side, from, to, sill, head, -1, WALL, null);
        onWall(side, from, to, sill, head, 4, 8, FRAME);
        int bar = sill + 2 * (head - sill) / 3;
        for (int left : new int[] {from + 4, middle + 1}) {
            for (int[] rows : new int[][] {{sill + 4, bar - 1}, {bar + 1, head - 4}}) {
                onWall(side, left, left + HALF_WINDOW - 5, rows[0], rows[1], 4, 8, null);
                onWall(side, left, left + HALF_WINDOW - 5, rows[0], rows[1], 5, 6, GLASS);
            }
        }
        if (shutters) {
            onWall(side, from - 26, from - 2, sill, head - 1, -2, 0, SHUTTER);
            onWall(side, to + 2, to + 26, sill, head - 1, -2, 0, SHUTTER);
        }
    }

    private void door(int side) {
        onWall(side, -44, 44, CUT, CUT + 12, -1, WALL, TRIM);
        onWall(side, -36, 36, BASE, CUT, -1, WALL, null);
        onWall(side, -36, 36, BASE, CUT, 5, 9, FRAME);
        onWall(side, -31, 31, BASE, CUT - 5, 4, 9, SHUTTER);
        onWall(side, -20, 20, CUT - 48, CUT - 16, 4, 9, null);
        onWall(side, -20, 20, CUT - 48, CUT - 16, 6, 7, GLASS);
    }

    private static int halfOf(int side) {
        return side % 2 == 0 ? HALF_LENGTH : HALF_WIDTH;
    }

    /** Adds a box by where it is along one of the four walls, and how deep under its outer face. */
    private void onWall(
            int side,
            int from,
            int to,
            int low,
            int high,
            int outer,
            int inner,
            @Nullable Material of) {
        int face = halfOf(side + 1);
        int near = side < 2 ? face - inner : outer - face;
        int far = near + inner - outer;
        if (side % 2 == 0) {
            box(from, low, near, to, high, far, of);
        } else {
            box(near, low, from, far, high, to, of);
        }
    }

    /** Adds a box by how far down one side of the roof it is, and how far over its plane. */
    private void onRoof(
            int sign,
            int x0,
            int x1,
            double from,
            double to,
            int low,
            int high,
            @Nullable Material of) {
        var tilt = new Quaterniond().rotationX(sign * PITCH);
        Vector3d middle =
                tilt.transform(
                                new Vector3d(
                                        (x0 + x1) / 2.0,
                                        (low + high) / 2.0,
                                        sign * (from + to) / 2))
                        .add(0, EAVES + HALF_WIDTH * Math.tan(PITCH) - 8, 0);
        add(middle, new Vector3d(x1 - x0, high - low, to - from), tilt, of);
    }

    private void box(int x0, int y0, int z0, int x1, int y1, int z1, @Nullable Material of) {
        Vector3d size = new Vector3d(x1 - x0, y1 - y0, z1 - z0);
        add(new Vector3d(x0, y0, z0).fma(0.5, size), size, new Quaterniond(), of);
    }

    /** With no material, it carves. */
    private void add(Vector3d middle, Vector3d size, Quaterniond tilt, @Nullable Material of) {
        parts.add(
                Primitive.box(
                        middle.div(Units.VOXELS_PER_METRE).add(foot),
                        size.div(Units.VOXELS_PER_METRE),
                        tilt,
                        of == null ? Palette.AIR : palette.idOf(of)));
    }

    private PrimitiveSet take() {
        PrimitiveSet set = parts.build();
        parts = PrimitiveSet.builder();
        return set;
    }
}
