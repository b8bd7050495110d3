package org.ragnavoxel.work.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

        /** The column is new, has crossed a border, or is inside the first one and has moved. */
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

    private static final Vector3dc NOWHERE = new Vector3d(Double.POSITIVE_INFINITY);

    private static final int MEASURES_A_CLOCK_READING = 8;

    private final Map<Place, T> columns = new HashMap<>();

    // The columns again, in arrays that can be searched without a cache miss for each.
    private int count;
    private int[] xs = new int[64];
    private int[] zs = new int[64];

    /** How many borders lie between each column and the viewpoints. */
    private int[] zones = new int[64];

    /** The distance travelled at which each column may be in another zone. */
    private double[] due = new double[64];

    private double travelled;
    private int cursor;
    private int unswept;

    private final Viewpoints viewpoints;
    private final double edge;
    private final Keeper<T> keeper;

    /** Where the viewpoints were when the map last caught up. */
    private final List<Vector3dc> followed = new ArrayList<>();

    private double reach;
    private double keepReach;
    private double[] borders = {};

    public ColumnMap(Viewpoints viewpoints, double edge, Keeper<T> keeper) {
        this.viewpoints = viewpoints;
        this.edge = edge;
        this.keeper = keeper;
    }

    /**
     * Columns enter within {@code metres}, and leave beyond {@code keepMetres}. The borders are the
     * distances at which the keeper may decide otherwise.
     */
    public void setReach(double metres, double keepMetres, double... borders) {
        this.borders = borders.clone();
        Arrays.sort(this.borders);
        reach = metres;
        // The margin keeps rounding from dropping a column that counts as in reach.
        keepReach = keepMetres + 1e-6;
        followed.replaceAll(_ -> NOWHERE);
    }

    /** Catches up with the viewpoints, unless each has moved less than an eighth of a column. */
    public void follow() {
        follow(System.nanoTime() + Long.MAX_VALUE);
    }

    /**
     * The same, but reviews that miss a deadline by {@link System#nanoTime} wait for the next call.
     */
    public void follow(long deadline) {
        double moved = furthestMove();
        if (moved == Double.POSITIVE_INFINITY) {
            for (int i = count - 1; i >= 0; i--) {
                reviewOrLeave(i, true);
            }
            enterNewColumns(true);
            unswept = 0;
            return;
        }
        if (moved >= edge / 8 || (moved > 0 && isBehind())) {
            travelled += moved;
            enterNewColumns(false);
            unswept = count;
        }
        sweep(deadline);
    }

    /** Returns whether a deadline has left reviews undone. */
    public boolean isBehind() {
        return unswept > 0 && count > 0;
    }

    /** Goes round the columns from where it last stopped, and measures those that are due. */
    private void sweep(long deadline) {
        for (int measured = 0; isBehind(); ) {
            cursor = cursor < count ? cursor : 0;
            int before = count;
            if (due[cursor] <= travelled) {
                if (++measured % MEASURES_A_CLOCK_READING == 0
                        && System.nanoTime() - deadline > 0) {
                    return;
                }
                reviewOrLeave(cursor, false);
            }
            // When a column leaves, another takes its index.
            if (count == before) {
                cursor++;
                unswept--;
            }
        }
    }

    private void enterNewColumns(boolean all) {
        List<Vector3dc> before = List.copyOf(followed);
        followed.clear();
        for (int i = 0; i < viewpoints.size(); i++) {
            var now = new Vector3d(viewpoints.get(i).position());
            int lastRow = indexOf(now.z + reach);
            for (int z = indexOf(now.z - reach); z <= lastRow; z++) {
                enterRow(z, now, all ? NOWHERE : before.get(i));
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

    private void reviewOrLeave(int index, boolean evenInItsZone) {
        double distance = viewpoints.distanceToColumn(xs[index] * edge, zs[index] * edge, edge);
        if (distance > keepReach) {
            leave(index);
            return;
        }
        int zone = 0;
        while (zone < borders.length && distance >= borders[zone]) {
            zone++;
        }
        boolean innermost = zone == 0 && borders.length > 0;
        if (evenInItsZone || innermost || zone != zones[index]) {
            keeper.review(Objects.requireNonNull(get(xs[index], zs[index])), distance);
        }
        zones[index] = zone;
        double slack = innermost ? 0 : keepReach - distance;
        for (double border : borders) {
            slack = Math.min(slack, Math.abs(distance - border));
        }
        due[index] = travelled + slack;
    }

    private void enter(int x, int z) {
        columns.put(new Place(x, z), keeper.enter(x, z));
        if (count == due.length) {
            xs = Arrays.copyOf(xs, 2 * count);
            zs = Arrays.copyOf(zs, 2 * count);
            zones = Arrays.copyOf(zones, 2 * count);
            due = Arrays.copyOf(due, 2 * count);
        }
        xs[count] = x;
        zs[count] = z;
        reviewOrLeave(count++, true);
    }

    private void leave(int index) {
        keeper.leave(Objects.requireNonNull(columns.remove(new Place(xs[index], zs[index]))));
        count--;
        xs[index] = xs[count];
        zs[index] = zs[count];
        zones[index] = zones[count];
        due[index] = due[count];
    }

    private void enterRow(int z, Vector3dc now, Vector3dc before) {
        double chord = halfChord(z, now.z());
        double oldChord = halfChord(z, before.z());
        if (chord < 0) {
            return;
        }
        // Those that were in reach last time are here already.
        int knownFrom = oldChord >= 0 ? indexOf(before.x() - oldChord) : Integer.MAX_VALUE;
        int knownTo = oldChord >= 0 ? indexOf(before.x() + oldChord) : Integer.MIN_VALUE;
        int last = indexOf(now.x() + chord);
        for (int x = indexOf(now.x() - chord); x <= last; x++) {
            if (x >= knownFrom && x <= knownTo) {
                x = knownTo;
            } else if (!columns.containsKey(new Place(x, z))) {
                enter(x, z);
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
        while (count > 0) {
            leave(count - 1);
        }
    }
}
