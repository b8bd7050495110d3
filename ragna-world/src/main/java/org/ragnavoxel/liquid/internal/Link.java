package org.ragnavoxel.liquid.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An opening between two cells, and the flow through it from the first to the second. What one cell
 * gives the other takes, in whole voxels. Lengths are in voxels, and times in steps.
 */
final class Link {
    static final double GRAVITY = 9.81 * 64 / (Flow.STEPS_A_SECOND * Flow.STEPS_A_SECOND);

    /** Liquid that drops further than this is a fall, and not a slope. */
    static final int FALL = 20;

    /** The largest cross-section that flows: a column's side, 3 m high. */
    private static final double MOST_AREA = 16 * 192;

    static final double MOST_SPEED = 7;
    private static final double THINNEST = 1 / 16.0;

    /** Liquid runs onto dry ground only from higher up than this, so puddles have an end. */
    private static final double WETTING_HEAD = 1.01;

    /** Of a drop, so much drives the flow. */
    private static final double STEEPEST = 8;

    /** The share of a difference in head that one step may even out, which keeps it stable. */
    private static final double MOST_LEVELLING = 0.2;

    private static final double DAMPING = 0.006;
    private static final double PIPE_DAMPING = 0.03;
    private static final double BED_FRICTION = 0.008;
    private static final double ORIFICE_LOSS = 0.5 / TileKey.COLUMN_VOXELS;

    // Under any of these it counts as still: 3 cm/s, 0.2 litres a second, and 5 for a metre's
    // width.
    private static final double LEAST_SPEED = 0.032;
    private static final double LEAST_FLUX = 0.85;
    private static final double LEAST_FILM = 0.35;

    /** A leak under pressure is as lively as can be from this speed on, however small it is. */
    private static final double SPURT_SPEED = 1;

    private static final double MEAN_RATE = 1 / 20.0;

    final Cell first;
    final Cell second;

    /** The side of the first that the second is at, or null within a column. */
    final @Nullable Side side;

    final int sill;
    final int top;
    final double width;

    /** A bit for each voxel along the side that it has at any height. */
    final int extent;

    double speed;

    /** The volume of the last step, before rounding. */
    double flux;

    private double owed;

    /** Whole voxels make small cells tremble for ever, which this leaves out. */
    private double meanFlux;

    Link(Cell first, Cell second, @Nullable Side side, int sill, int top, double area, int extent) {
        this.first = first;
        this.second = second;
        this.side = side;
        this.sill = sill;
        this.top = top;
        this.extent = extent;
        width = area / (top - sill);
        takeSpeedOfCells();
    }

    /** Goes on with the flow that its cells have from before. */
    void takeSpeedOfCells() {
        if (side != null) {
            speed =
                    (side.x * (first.velocityX + second.velocityX)
                                    + side.z * (first.velocityZ + second.velocityZ))
                            / 2;
        }
    }

    /** Lists the openings from a cell to one in the next column. One that widens much is two. */
    static void find(Cell first, Cell second, Side side, List<Link> found) {
        Span one = first.span;
        Span other = second.span;
        int end = Math.min(one.top, other.top);
        int y = Math.max(one.floor, other.floor);
        int sill = y;
        int area = 0;
        int extent = 0;
        for (int i = one.runAt(y), j = other.runAt(y); y < end; ) {
            int next = Math.min(one.heights[i + 1], other.heights[j + 1]);
            int shared = one.edge(i, side) & other.edge(j, side.opposite());
            int width = Integer.bitCount(shared);
            int even = width * (y - sill);
            if (area > 0
                    && (width == 0 || (y - sill >= 8 && (even > 3 * area || 3 * even < area)))) {
                found.add(new Link(first, second, side, sill, y, area, extent));
                area = 0;
                extent = 0;
            }
            sill = area == 0 ? y : sill;
            area += width * (next - y);
            extent |= shared;
            y = next;
            i += one.heights[i + 1] == y ? 1 : 0;
            j += other.heights[j + 1] == y ? 1 : 0;
        }
        if (area > 0) {
            found.add(new Link(first, second, side, sill, end, area, extent));
        }
    }

    Cell across(Cell from) {
        return from == first ? second : first;
    }

    /** Returns whether one body of liquid stands on both sides. */
    boolean isFlooded() {
        return first.wets(sill, top) && second.wets(sill, top);
    }

    /**
     * Moves liquid by the heads that the step began with, and returns how lively that was: under 1
     * if it counts as still.
     */
    double step() {
        double depth = max(first.head, second.head) - sill;
        if (depth < THINNEST) {
            return stop();
        }
        double lowest = sill - STEEPEST;
        double fall = max(first.head, lowest) - max(second.head, lowest);
        double area = min(width * min(depth, top - sill), MOST_AREA);
        double gain =
                min(
                        GRAVITY / TileKey.COLUMN_VOXELS,
                        MOST_LEVELLING * min(first.leastStorage, second.leastStorage) / area);
        double pace = Math.abs(speed);
        double friction =
                first.isUnderPressure() || second.isUnderPressure()
                        ? PIPE_DAMPING
                        : DAMPING
                                + pace * (depth > top - sill ? ORIFICE_LOSS : BED_FRICTION / depth);
        speed = (speed + gain * fall) / (1 + friction);
        Cell from = speed > 0 ? first : second;
        Cell to = across(from);
        double above = from.head - max(sill, from.bedLevel);
        if (from.volume == 0
                || above < THINNEST
                || !from.wets(sill, top)
                || (to.volume == 0 && from.head - to.head < WETTING_HEAD)) {
            return stop();
        }
        double drop = min(max(sill - to.head, 0), STEEPEST);
        double most = min(1.3 * GRAVITY * (above + drop), MOST_SPEED * MOST_SPEED);
        if (speed * speed > most) {
            speed = Math.copySign(Math.sqrt(most), speed);
        }
        area = min(area, width * above);
        // The second term damps ripples of a cell's length.
        double amount =
                min(
                        max(
                                area
                                        * (Math.abs(speed)
                                                + 0.5 * gain * (from == first ? fall : -fall)),
                                0),
                        0.5 * above * from.storage);
        flux = from == first ? amount : -amount;
        owed += flux;
        int whole = (int) owed;
        owed -= whole;
        int moved = Math.clamp(whole, -second.volume, first.volume);
        first.volume -= moved;
        second.volume += moved;
        if (side != null) {
            first.carry(side, flux);
            second.carry(side, flux);
        }
        if (sill - to.head > FALL) {
            to.impact += (float) (amount * (sill - to.head));
        }
        meanFlux += (flux - meanFlux) * MEAN_RATE;
        double vigour =
                Math.abs(meanFlux) / max(max(LEAST_FLUX, LEAST_FILM * width), LEAST_SPEED * area);
        return vigour > 1 && pace > SPURT_SPEED && depth > top - sill ? Double.MAX_VALUE : vigour;
    }

    /** Returns 0, for it is not lively. */
    double stop() {
        speed = 0;
        flux = 0;
        meanFlux = 0;
        return 0;
    }

    /** Those of {@link Math} spend time on NaN and signed zeros. */
    private static double min(double a, double b) {
        return a < b ? a : b;
    }

    private static double max(double a, double b) {
        return a > b ? a : b;
    }
}
