package org.ragnavoxel.work.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;

/** Keeps something for each square column of the world that is within reach of the viewpoint. */
public final class ColumnMap<T> {
    /** The life of what is kept for a column. Distances are level, in metres. */
    public interface Keeper<T> {
        /** The column has come within reach. It is reviewed right after. */
        T enter(int x, int z);

        /** The viewpoint has moved. */
        void review(T column, double distance);

        void leave(T column);
    }

    private record Place(int x, int z) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place(int otherX, int otherZ) && x == otherX && z == otherZ;
        }

        /** Spreads a disc of places further than the default does. */
        @Override
        public int hashCode() {
            return x * 0x9E3779B1 + z;
        }
    }

    private final Map<Place, T> columns = new LinkedHashMap<>();
    private final Viewpoint viewpoint;
    private final double edge;
    private final double reach;
    private final double keepReach;
    private final Keeper<T> keeper;
    private final Vector3d last = new Vector3d(Double.POSITIVE_INFINITY);

    /** Columns enter within {@code reach}, and leave beyond {@code keepReach}; all in metres. */
    public ColumnMap(
            Viewpoint viewpoint, double edge, double reach, double keepReach, Keeper<T> keeper) {
        this.viewpoint = viewpoint;
        this.edge = edge;
        this.reach = reach;
        this.keepReach = keepReach;
        this.keeper = keeper;
    }

    /** Catches up with the viewpoint, unless it has moved less than an eighth of a column. */
    public void follow() {
        Vector3dc position = viewpoint.position();
        if (position.distance(last) < edge / 8) {
            return;
        }
        columns.entrySet().removeIf(entry -> reviewOrLeave(entry.getKey(), entry.getValue()));
        int lastRow = indexOf(position.z() + reach);
        for (int z = indexOf(position.z() - reach); z <= lastRow; z++) {
            enterRow(z, position);
        }
        last.set(position);
    }

    private boolean reviewOrLeave(Place place, T column) {
        double distance = viewpoint.distanceToColumn(place.x * edge, place.z * edge, edge);
        if (distance > keepReach) {
            keeper.leave(column);
            return true;
        }
        keeper.review(column, distance);
        return false;
    }

    private void enterRow(int z, Vector3dc position) {
        double now = halfChord(z, position.z());
        double before = halfChord(z, last.z);
        // Those that were in reach last time are here already.
        int knownFrom = before >= 0 ? indexOf(last.x - before) : Integer.MAX_VALUE;
        int knownTo = indexOf(last.x + before);
        int lastColumn = now >= 0 ? indexOf(position.x() + now) : Integer.MIN_VALUE;
        for (int x = indexOf(position.x() - now); x <= lastColumn; x++) {
            if ((x <= knownFrom || x >= knownTo) && !columns.containsKey(new Place(x, z))) {
                T column = keeper.enter(x, z);
                columns.put(new Place(x, z), column);
                keeper.review(column, viewpoint.distanceToColumn(x * edge, z * edge, edge));
            }
        }
    }

    /** Returns how far along X the reach extends in a row, or -1 if it misses the row. */
    private double halfChord(int row, double centreZ) {
        double gap = Math.max(0, Math.max(row * edge - centreZ, centreZ - (row + 1) * edge));
        return gap <= reach ? Math.sqrt(reach * reach - gap * gap) : -1;
    }

    private int indexOf(double metres) {
        double inside = Math.clamp(metres, -Units.WORLD_LIMIT_METRES, Units.WORLD_LIMIT_METRES);
        return (int) Math.floor(inside / edge);
    }

    /** Makes every column leave. */
    public void clear() {
        columns.values().forEach(keeper::leave);
        columns.clear();
    }
}
