package org.ragnavoxel.work.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;

/** Keeps something for each square column of the world that is within reach of a viewpoint. */
public final class ColumnMap<T> {
    /** The life of what is kept for a column. Distances are level, in metres. */
    public interface Keeper<T> {
        /** The column has come within reach. It is reviewed right after. */
        T enter(int x, int z);

        /** Returns how far the viewpoints can move before the column needs another review. */
        double review(T column, double distance);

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

    private static final Vector3dc NOWHERE = new Vector3d(Double.POSITIVE_INFINITY);

    private record Kept<T>(Place place, T column) {}

    private final Map<Place, T> columns = new HashMap<>();

    /** The columns again, each with the distance travelled at which it is due for a review. */
    private final List<Kept<T>> kept = new ArrayList<>();

    private double[] due = new double[64];
    private double travelled;

    private final Viewpoints viewpoints;
    private final double edge;
    private final Keeper<T> keeper;

    /** Where the viewpoints were when the map last caught up. */
    private final List<Vector3dc> followed = new ArrayList<>();

    private double reach;
    private double keepReach;

    public ColumnMap(Viewpoints viewpoints, double edge, Keeper<T> keeper) {
        this.viewpoints = viewpoints;
        this.edge = edge;
        this.keeper = keeper;
    }

    /** Columns enter within {@code metres}, and leave beyond {@code keepMetres}. */
    public void setReach(double metres, double keepMetres) {
        reach = metres;
        keepReach = keepMetres;
        followed.replaceAll(_ -> NOWHERE);
    }

    /** Catches up with the viewpoints, unless each has moved less than an eighth of a column. */
    public void follow() {
        double moved = furthestMove();
        if (moved < edge / 8) {
            return;
        }
        boolean all = moved == Double.POSITIVE_INFINITY;
        travelled += all ? 0 : moved;
        for (int i = kept.size() - 1; i >= 0; i--) {
            if (all || due[i] <= travelled) {
                reviewOrLeave(i);
            }
        }
        List<Vector3dc> before = List.copyOf(followed);
        followed.clear();
        for (int i = 0; i < viewpoints.size(); i++) {
            var now = new Vector3d(viewpoints.get(i).position());
            int lastRow = indexOf(now.z + reach);
            for (int z = indexOf(now.z - reach); z <= lastRow; z++) {
                enterRow(z, now, i < before.size() ? before.get(i) : NOWHERE);
            }
            followed.add(now);
        }
    }

    private double furthestMove() {
        if (followed.size() != viewpoints.size()) {
            return Double.POSITIVE_INFINITY;
        }
        double moved = 0;
        for (int i = 0; i < followed.size(); i++) {
            moved = Math.max(moved, viewpoints.get(i).position().distance(followed.get(i)));
        }
        return moved;
    }

    private void reviewOrLeave(int index) {
        Place place = kept.get(index).place;
        double distance = viewpoints.distanceToColumn(place.x * edge, place.z * edge, edge);
        if (distance <= keepReach) {
            review(index, distance);
            return;
        }
        keeper.leave(kept.get(index).column);
        columns.remove(place);
        due[index] = due[kept.size() - 1];
        kept.set(index, kept.getLast());
        kept.removeLast();
    }

    private void review(int index, double distance) {
        double slack = keeper.review(kept.get(index).column, distance);
        due[index] = travelled + Math.min(slack, keepReach - distance);
    }

    private void enterRow(int z, Vector3dc now, Vector3dc before) {
        double chord = halfChord(z, now.z());
        double oldChord = halfChord(z, before.z());
        // Those that were in reach last time are here already.
        int knownFrom = oldChord >= 0 ? indexOf(before.x() - oldChord) : Integer.MAX_VALUE;
        int knownTo = indexOf(before.x() + oldChord);
        int last = chord >= 0 ? indexOf(now.x() + chord) : Integer.MIN_VALUE;
        for (int x = indexOf(now.x() - chord); x <= last; x++) {
            if ((x <= knownFrom || x >= knownTo) && !columns.containsKey(new Place(x, z))) {
                T column = keeper.enter(x, z);
                columns.put(new Place(x, z), column);
                kept.add(new Kept<>(new Place(x, z), column));
                if (kept.size() > due.length) {
                    due = Arrays.copyOf(due, 2 * due.length);
                }
                review(kept.size() - 1, viewpoints.distanceToColumn(x * edge, z * edge, edge));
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

    /** Returns what is kept for a column, if it is within reach. */
    public @Nullable T get(int x, int z) {
        return columns.get(new Place(x, z));
    }

    /** Returns a live view of all that is kept. */
    public Collection<T> values() {
        return columns.values();
    }

    /** Makes every column leave. */
    public void clear() {
        kept.forEach(each -> keeper.leave(each.column));
        kept.clear();
        columns.clear();
    }
}
