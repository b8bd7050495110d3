package org.ragnavoxel.net.internal.liquid;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.Side;
import org.ragnavoxel.liquid.internal.Span;
import org.ragnavoxel.liquid.internal.TileCells;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A tile in whole numbers, as it is sent. Server and client keep equal ones, and send differences.
 * It is not changed once it has been filled in.
 */
final class TileImage {
    /** A tile with more cells, or any falls past so many, are not sent. */
    static final int MOST_CELLS = 1 << 14;

    static final int MOST_FALLS = 512;

    /** The parts of a voxel that heights and places are in. */
    static final int STEPS_A_VOXEL = 4;

    // The fields of a cell, which are all 0 if it is dry. Heights are above its floor.
    static final int FLAGS = 0;
    static final int LEVEL = 1;
    static final int VELOCITY_X = 2;
    static final int VELOCITY_Z = 3;
    static final int CHURN = 4;
    static final int BED = 5;
    static final int REST_LEVEL = 6;

    /** The bits in which its surface's bounds differ from its outline. */
    static final int BOUNDS = 7;

    /** The first of one for each side. */
    static final int BESIDE = 8;

    static final int FIELDS = 12;

    /** The parts of a voxel a step, and of full churn. */
    static final float SPEED_STEPS = 16;

    static final float CHURN_STEPS = 12;

    /** A velocity is sent again when it is off by this share, and a step more. */
    private static final float SPEED_TOLERANCE = 0.1f;

    final Box box;
    final boolean lively;
    final TileShape shape;
    final int[] values;
    final FallImages falls;

    TileImage(Box box, boolean lively, TileShape shape, FallImages falls) {
        this.box = box;
        this.lively = lively;
        this.shape = shape;
        this.falls = falls;
        values = new int[FIELDS * shape.count()];
    }

    /** Rounds a tile. What has hardly changed since its last image stays as it was. */
    static TileImage of(TileState tile, @Nullable TileImage last) {
        TileShape shape = TileShape.of(tile.cells.spans, last == null ? null : last.shape);
        var image = new TileImage(tile.box(), tile.lively, shape, FallImages.of(tile));
        int[] match = shape.match(last == null ? null : last.shape);
        var none = new int[FIELDS];
        for (int cell = 0; cell < match.length; cell++) {
            if (!tile.looksDry(cell)) {
                // The last image of a flood is exact, since its voxels take over from it.
                boolean known = last != null && match[cell] >= 0 && tile.lively;
                image.round(
                        tile,
                        cell,
                        known ? Objects.requireNonNull(last).values : none,
                        known ? FIELDS * match[cell] : 0);
            }
        }
        return last != null && image.isLike(last) ? last : image;
    }

    /** Returns a measure of the memory that it takes on a client, with its mesh. */
    int weight() {
        return shape.count() + falls.count() * (32 + (box.maxY() - box.minY()) / 32);
    }

    /** Returns its cells, with every value made possible. */
    TileCells toCells() {
        var cells = new TileCells(shape.toSpans());
        for (int cell = 0; cell < shape.count(); cell++) {
            int at = FIELDS * cell;
            Span span = cells.spans[cell];
            cells.flags[cell] = (byte) (values[at + FLAGS] & 7);
            cells.levels[cell] = heightOf(span, values[at + LEVEL]);
            cells.beds[cell] = Math.min(heightOf(span, values[at + BED]), cells.levels[cell]);
            cells.restLevels[cell] = heightOf(span, values[at + REST_LEVEL]);
            cells.velocities[2 * cell] = speedOf(values[at + VELOCITY_X]);
            cells.velocities[2 * cell + 1] = speedOf(values[at + VELOCITY_Z]);
            cells.churns[cell] = Math.clamp(values[at + CHURN] / CHURN_STEPS, 0, 1);
            cells.bounds[cell] = (char) (values[at + BOUNDS] ^ shape.outlines[cell]);
            for (int side = 0; side < 4; side++) {
                cells.beside[4 * cell + side] = (char) values[at + BESIDE + side];
            }
        }
        return cells;
    }

    private void round(TileState tile, int cell, int[] last, int was) {
        int at = FIELDS * cell;
        int floor = shape.floors[cell];
        values[at + FLAGS] = tile.cells.flags[cell];
        values[at + LEVEL] =
                Math.max(
                        near(STEPS_A_VOXEL * (tile.level(cell) - floor), last[was + LEVEL], 0.9),
                        1);
        values[at + BED] = near(STEPS_A_VOXEL * (tile.bed(cell) - floor), last[was + BED], 0.9);
        double slack =
                1
                        + SPEED_TOLERANCE
                                * SPEED_STEPS
                                * (Math.abs(tile.velocityX(cell)) + Math.abs(tile.velocityZ(cell)));
        values[at + VELOCITY_X] =
                near(SPEED_STEPS * tile.velocityX(cell), last[was + VELOCITY_X], slack);
        values[at + VELOCITY_Z] =
                near(SPEED_STEPS * tile.velocityZ(cell), last[was + VELOCITY_Z], slack);
        values[at + CHURN] =
                near(
                        CHURN_STEPS * tile.churn(cell),
                        last[was + CHURN],
                        tile.churn(cell) == 0 ? 0 : 1.2);
        values[at + BOUNDS] = tile.cells.bounds[cell] ^ shape.outlines[cell];
        for (Side side : Side.ALL) {
            values[at + BESIDE + side.index] = tile.cells.beside[4 * cell + side.index];
            // It serves only the seam against still liquid.
            if (TileKey.isAtBorder(tile.span(cell).column, side)) {
                values[at + REST_LEVEL] =
                        (int) Math.round(STEPS_A_VOXEL * (tile.restLevel(cell) - floor));
            }
        }
    }

    private static int near(double value, int last, double slack) {
        return Math.abs(value - last) < slack ? last : (int) Math.round(value);
    }

    private float heightOf(Span span, int steps) {
        return span.floor
                - box.minY()
                + Math.clamp((float) steps / STEPS_A_VOXEL, 0, span.top - span.floor);
    }

    private static float speedOf(int steps) {
        return Math.clamp(steps / SPEED_STEPS, -8, 8);
    }

    private boolean isLike(TileImage other) {
        return shape == other.shape
                && box.equals(other.box)
                && lively == other.lively
                && Arrays.equals(values, other.values)
                && Arrays.equals(falls.values, other.falls.values);
    }
}
