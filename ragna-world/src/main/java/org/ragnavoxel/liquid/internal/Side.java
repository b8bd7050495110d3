package org.ragnavoxel.liquid.internal;

import java.util.List;

/** The four sides of a column. */
@SuppressWarnings("EnumOrdinal") // The order is that of the bits and arrays that have one of each.
public enum Side {
    WEST(-1, 0),
    EAST(1, 0),
    NORTH(0, -1),
    SOUTH(0, 1);

    public static final List<Side> ALL = List.of(values());

    public final int x;
    public final int z;
    public final int index = ordinal();

    Side(int x, int z) {
        this.x = x;
        this.z = z;
    }

    public Side opposite() {
        return ALL.get(index ^ 1);
    }
}
