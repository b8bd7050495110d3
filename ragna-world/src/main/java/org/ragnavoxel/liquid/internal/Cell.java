package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The liquid in one span. Lengths are in voxels, and times in steps. */
final class Cell {
    /** A full cell takes in its capacity once more under a sudden head of this many voxels. */
    private static final double STIFFNESS = 300;

    /** A step seldom raises a calm surface by more. */
    private static final double NEAR = 3;

    private static final double OVER_RELAXATION = 1.85;

    /** A cell with less is slower than its flux would make it. */
    private static final int THINNEST_VOLUME = 128;

    final Tile tile;
    final Span span;
    final List<Link> links = new ArrayList<>(4);

    // The span's, as are the fields of the run below. A step is bound by the memory that it reads.
    final int floor;
    final int top;
    final int capacity;

    /** The size of {@link #links} when its tile was last listed. */
    int linkCount;

    /** Those of its highest wet layer. */
    char surfaceBounds;

    /** Its place among its tile's cells. */
    int index;

    int volume;

    /** The volume of the denser liquids that lie under it in its span, and where those end. */
    int bed;

    double bedLevel;

    /** Whether the terrain had voxels of its liquid in it when it was made. */
    boolean hadVoxels;

    /** The height of its surface, or for a full cell the height that its pressure would reach. */
    double head;

    /** The volume that raises the head by one. */
    double storage;

    /** The least of that which a step may meet, shared out among its links as if they were four. */
    double leastStorage;

    /** The head that the terrain's own voxels stand for. */
    double restHead;

    /** The volume that the sea keeps it at with its bed, or 0. */
    int seaVolume;

    float velocityX;
    float velocityZ;

    /** How hard it has been stirred of late, from 0 to 1. */
    float churn;

    /** The volume that has fallen into it in this step, times the height. */
    float impact;

    /** The head above its top at which it holds just its capacity. */
    private double pressure;

    private int seaPressure;
    private int lastVolume;
    private float fluxX;
    private float fluxZ;
    private int run;
    private int runFrom;
    private int runTo;
    private int runFloor;
    private int runTop;
    private int runArea;
    private float storageAbove;

    Cell(Tile tile, Span span) {
        this.tile = tile;
        this.span = span;
        floor = span.floor;
        top = span.top;
        capacity = span.capacity;
        bedLevel = floor;
    }

    void setBed(int voxels) {
        bed = Math.min(voxels, capacity);
        bedLevel = bed == 0 ? floor : span.levelOf(bed);
        findHead();
    }

    /** Returns its volume with that of its bed. */
    int filled() {
        return volume + bed;
    }

    /** Returns how much of its liquid fits under a height. */
    int roomUnder(int y) {
        return Math.max(span.volumeUnder(y) - bed, 0);
    }

    /** Returns how much it has no room for. */
    int excess() {
        return Math.max(filled() - capacity, 0);
    }

    /** Returns whether its own liquid stands against an opening between two heights. */
    boolean wets(int sill, int lintel) {
        return head > sill && (bed == 0 || (volume > 0 && (bedLevel < lintel || isFull())));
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

    /**
     * Takes a full cell's pressure towards that at which as much flows out as in, as a sweep of
     * Gauss-Seidel does. It then holds no more than its capacity, whatever the head.
     */
    void relaxPressure() {
        double sum = 0;
        double weights = 0;
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            Cell other = link.across(this);
            double weight = link.width * (link.top - link.sill);
            double beyond = other.isUnderPressure() ? other.top + other.pressure : other.head;
            sum += weight * Math.max(beyond, link.sill);
            weights += weight;
        }
        if (weights > 0) {
            pressure = Math.max(pressure + OVER_RELAXATION * (sum / weights - top - pressure), 0);
        }
    }

    boolean isUnderPressure() {
        return (pressure > 0 || isFull()) && seaVolume == 0;
    }

    /** Works out what follows from a step's transfers, and returns whether anything has changed. */
    boolean endStep() {
        if (volume == lastVolume
                && pressure == 0
                && filled() <= capacity
                && churn == 0
                && fluxX == 0
                && fluxZ == 0
                && velocityX == 0
                && velocityZ == 0) {
            return false;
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
        churn =
                Math.clamp(
                        Math.max(
                                churn * 0.99f - 0.001f,
                                churn + 0.2f * Math.max(stirred - churn, 0) - 0.02f),
                        0,
                        1);
        fluxX = 0;
        fluxZ = 0;
        impact = 0;
        return true;
    }

    void findHead() {
        lastVolume = volume;
        int filled = filled();
        if (filled <= runFrom || filled > runTo) {
            findRun(filled);
        }
        storage = runArea;
        head = filled >= capacity ? top : runFloor + (filled - runFrom) / storage;
        if (filled >= capacity || pressure > 0) {
            head = Math.max(head, top + pressure + (filled - capacity) / slot());
            storage = slot();
        }
        head += seaPressure;
        double least = head > runTop - NEAR ? Math.min(storage, storageAbove) : storage;
        leastStorage = least * 4 / Math.max(linkCount, 4);
    }

    /** Finds the run that has its highest wet layer, or else the first. */
    private void findRun(int filled) {
        int[] volumes = span.volumes;
        int last = volumes.length - 2;
        while (run > 0 && filled <= volumes[run]) {
            run--;
        }
        while (run < last && filled > volumes[run + 1]) {
            run++;
        }
        runFrom = volumes[run];
        runTo = volumes[run + 1];
        runFloor = span.heights[run];
        runTop = span.heights[run + 1];
        runArea = span.area(run);
        storageAbove =
                (float)
                        Math.min(
                                run < last ? span.area(run + 1) : runArea,
                                runTop > top - NEAR ? slot() : runArea);
        surfaceBounds = span.bounds(run);
    }

    /** Makes it a part of the sea, or with a volume of 0 an ordinary cell. */
    void setSea(int voxels, int level) {
        seaVolume = voxels;
        seaPressure = voxels == 0 ? 0 : Math.max(level - top, 0);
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
    void tellOfTilesBeside(int height, Consumer<Box> missing) {
        int x = span.column & 15;
        int z = span.column >> 4;
        boolean inside = x > 0 && x < 15 && z > 0 && z < 15;
        for (int i = 0; i < Side.ALL.size() && !inside; i++) {
            Side side = Side.ALL.get(i);
            Tile next = tile.neighbours[i];
            if (TileKey.isAtBorder(span.column, side)
                    && (next == null || !next.covers(span.floor, height))
                    && span.touches(side, height)) {
                int minY = span.floor & -Units.VOXELS_PER_METRE;
                int maxY = (height + Units.VOXELS_PER_METRE - 1) & -Units.VOXELS_PER_METRE;
                missing.accept(
                        tile.key.beside(side).box(minY, maxY).union(tile.key.box(minY, maxY)));
            }
        }
    }

    /** Returns whether its liquid lies on its tile's lower end, which may be no real floor. */
    boolean goesOnBelow() {
        return volume > 0 && floor == tile.minY();
    }

    /** Returns whether its liquid is about to reach its tile's upper end. */
    boolean goesOnAbove() {
        return volume > 0 && top == tile.maxY() && head > top - 8;
    }

    boolean isFull() {
        return head >= top;
    }

    double level() {
        return Math.min(head, top);
    }

    /** The area of the narrow shaft that stands for pressure, as a Preissmann slot does. */
    private double slot() {
        return Math.max(capacity / STIFFNESS, 1);
    }
}
