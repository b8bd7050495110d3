package org.ragnavoxel.destruction.internal.load;

/** The place of a cell of the load graph, or of a block. */
record GridPoint(int x, int y, int z) implements Comparable<GridPoint> {
    int along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** Faces go by twice their axis for the lower one, and one more for the upper. */
    GridPoint across(int face) {
        int step = (face & 1) == 0 ? -1 : 1;
        int axis = face / 2;
        return new GridPoint(
                axis == 0 ? x + step : x, axis == 1 ? y + step : y, axis == 2 ? z + step : z);
    }

    /** Returns its place in units that are {@code 1 << shift} times as wide. */
    GridPoint coarser(int shift) {
        return new GridPoint(x >> shift, y >> shift, z >> shift);
    }

    @Override
    public int compareTo(GridPoint other) {
        int order = Integer.compare(y, other.y);
        order = order != 0 ? order : Integer.compare(z, other.z);
        return order != 0 ? order : Integer.compare(x, other.x);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof GridPoint that && x == that.x && y == that.y && z == that.z;
    }

    @Override
    public int hashCode() {
        return x * 0x9E3779B1 + y * 0x85EBCA77 + z * 0xC2B2AE3D;
    }
}
