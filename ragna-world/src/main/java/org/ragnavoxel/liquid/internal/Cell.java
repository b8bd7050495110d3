package org.ragnavoxel.liquid.internal;

import java.util.function.Consumer;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import java.util.ArrayList;
import java.util.List;

/** The liquid in one span. Lengths are in voxels, and times in steps. */
final class Cell {
    /** A full cell takes in its capacity once more under a sudden head of this many voxels. */
    private static final double STIFFNESS = 300;

    /** The share of that which turns into pressure in a step. It is below a pipe's friction. */
    private static final double PRESSURE_RATE = 0.016;

    private static final double MOST_PRESSURE = 1 << 14;

    /** A cell with less is slower than its flux would make it. */
    private static final int THINNEST_VOLUME = 128;

    final Tile tile;
    final Span span;
    final List<Link> links = new ArrayList<>(4);

    /** Its place among its tile's cells. */
    int index;

    int volume;

    /** The height of its surface, or for a full cell the height that its pressure would reach. */
    double head;

    /** The volume that raises the head by one. */
    double storage;

    /** The head that the terrain's own voxels stand for. */
    double restHead;

    /** The volume that the sea keeps it at, or 0. */
    int seaVolume;

    float velocityX;
    float velocityZ;

    /** How hard it has been stirred of late, from 0 to 1. */
    float churn;

    /** The volume that has fallen into it in this step, times the height. */
    float impact;

    private double pressure;
    private int seaPressure;
    private int run;
    private int lastVolume;
    private float fluxX;
    private float fluxZ;

    Cell(Tile tile, Span span) {
        this.tile = tile;
        this.span = span;
    }

    void setVolume(int voxels) {
        volume = voxels;
        pressure = 0;
        findHead();
    }

    /** Notes a flux through one of its sides, along the axis of a side. */
    void carry(Side axis, double flux) {
        fluxX += (float) (axis.x * flux);
        fluxZ += (float) (axis.z * flux);
    }

    /** Works out what follows from a step's transfers, and returns whether anything has changed. */
    boolean endStep() {
        if (volume == lastVolume
                && pressure == 0
                && volume <= span.capacity
                && churn == 0
                && fluxX == 0
                && fluxZ == 0
                && velocityX == 0
                && velocityZ == 0) {
            return false;
        }
        // Pressure follows what it holds too much or too little, until that is nothing.
        if (volume > span.capacity || pressure > 0) {
            double more = PRESSURE_RATE * (volume - span.capacity) / slot();
            pressure = Math.clamp(pressure + more, 0, MOST_PRESSURE);
        }
        double before = level();
        findHead();
        float perFlux = TileKey.COLUMN_VOXELS / 2f / Math.max(volume, THINNEST_VOLUME);
        float most = (float) Link.MOST_SPEED;
        velocityX = Math.clamp(fluxX * perFlux, -most, most);
        velocityZ = Math.clamp(fluxZ * perFlux, -most, most);
        float stirred =
                0.1f * (velocityX * velocityX + velocityZ * velocityZ)
                        + (float) (level() - before)
                        + impact / 2000
                        - 0.15f;
        churn = Math.clamp(Math.max(churn * 0.99f - 0.001f, churn + 0.2f * Math.max(stirred - churn, 0) - 0.02f), 0, 1);
        fluxX = 0;
        fluxZ = 0;
        impact = 0;
        return true;
    }

    void findHead() {
        lastVolume = volume;
        int[] volumes = span.volumes;
        while (run > 0 && volume < volumes[run]) {
            run--;
        }
        while (run < volumes.length - 2 && volume >= volumes[run + 1]) {
            run++;
        }
        storage = span.area(run);
        head = Math.min(span.top, span.heights[run] + (volume - volumes[run]) / storage);
        if (volume >= span.capacity || pressure > 0) {
            head = Math.max(head, span.top + pressure + (volume - span.capacity) / slot());
            storage = slot();
        }
        head += seaPressure;
    }

    /** Makes it a part of the sea, or with a volume of 0 an ordinary cell. */
    void setSea(int voxels, int level) {
        seaVolume = voxels;
        seaPressure = voxels == 0 ? 0 : Math.max(level - span.top, 0);
        findHead();
    }

    Box lowestVoxel() {
        return voxelAt(span.floor);
    }

    /** Returns the voxel at a height that is straight above its lowest. */
    Box voxelAt(int y) {
        int x = tile.key.voxelX(span.column) + (span.seed & 15);
        return Box.cube(x, y, tile.key.voxelZ(span.column) + (span.seed >> 4), 1);
    }

    /**
     * Tells of each tile that it opens into under a height and that is not there, as a box around
     * that tile and its own.
     */
    void tellOfTilesBeside(int top, Consumer<Box> missing) {
        for (int i = 0; i < Side.ALL.size(); i++) {
            Side side = Side.ALL.get(i);
            Tile next = tile.neighbours[i];
            if (TileKey.isAtBorder(span.column, side)
                    && (next == null || !next.covers(span.floor, top))
                    && span.touches(side, top)) {
                int minY = span.floor & -Units.VOXELS_PER_METRE;
                int maxY = (top + Units.VOXELS_PER_METRE - 1) & -Units.VOXELS_PER_METRE;
                missing.accept(tile.key.beside(side).box(minY, maxY).union(tile.key.box(minY, maxY)));
            }
        }
    }

    boolean isFull() {
        return head >= span.top;
    }

    double level() {
        return Math.min(head, span.top);
    }

    /** The area of the narrow shaft that stands for pressure, as a Preissmann slot does. */
    private double slot() {
        return Math.max(span.capacity / STIFFNESS, 1);
    }
}
