package org.ragnavoxel.work.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;

/**
 * Keeps something for each square column of the world that is within reach of a viewpoint. Columns
 * lie in tiles, each of which knows the viewpoints near it. So a viewpoint that comes, moves or
 * goes costs the same however many others there are elsewhere.
 */
public final class ColumnMap<T> {
    /** The life of what is kept for a column. Distances are level, in metres. */
    public interface Keeper<T> {
        /** The column has come within reach. It is reviewed right after. */
        T enter(int x, int z, Viewpoints near);

        /** The column is new, has crossed a border, or is inside the first one and has moved. */
        void review(T column, double distance);

        void leave(T column);
    }

    private static final int TILE_SHIFT = 3;
    private static final int TILE_MASK = (1 << TILE_SHIFT) - 1;
    private static final int COLUMNS_A_TILE = 1 << (2 * TILE_SHIFT);

    /** However late it is, a call looks at this many tiles that wait. */
    private static final int LEAST_TILES = 2;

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

    private final class Tile {
        final Place place;
        final Viewpoints near = viewpoints.none();
        final List<@Nullable T> columns =
                new ArrayList<>(Collections.<@Nullable T>nCopies(COLUMNS_A_TILE, null));

        /** How many borders lie between each column and the viewpoints. */
        final byte[] zones = new byte[COLUMNS_A_TILE];

        int count;
        int reviewedIn = generation;

        Tile(Place place) {
            this.place = place;
        }
    }

    /** Where a viewpoint was when the tiles last heard of it, and how far its tiles reach. */
    private record Disc(
            double x, double y, double z, double radius, double innerRadius, int generation) {}

    private final Viewpoints viewpoints;
    private final double edge;
    private final Keeper<T> keeper;
    private final Map<Place, Tile> tiles = new HashMap<>();
    private final Map<Viewpoint, Disc> followed = new LinkedHashMap<>();

    /** The tiles inside the first border, which never wait, and the others. */
    private final SequencedSet<Tile> urgent = new LinkedHashSet<>();

    private final SequencedSet<Tile> due = new LinkedHashSet<>();
    private final double[] squares = new double[COLUMNS_A_TILE];
    private final double[] squaresAlongX = new double[1 << TILE_SHIFT];
    private double reach;
    private double keepReach;
    private double[] borders = {};
    private int generation;
    private int count;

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
        generation++;
    }

    /**
     * Catches up with the viewpoints, but for those that have moved less than an eighth of a
     * column.
     */
    public void follow() {
        follow(System.nanoTime() + Long.MAX_VALUE);
    }

    /**
     * The same, but what lies outside the first border and misses a deadline by {@link
     * System#nanoTime} waits for the next call.
     */
    public void follow(long deadline) {
        for (int i = 0; i < viewpoints.size(); i++) {
            follow(viewpoints.get(i));
        }
        if (followed.size() > viewpoints.size()) {
            for (Viewpoint gone : viewpoints.missingFrom(followed.keySet())) {
                move(gone, followed.remove(gone), null);
            }
        }
        while (!urgent.isEmpty()) {
            review(urgent.removeFirst());
        }
        for (int done = 0;
                !due.isEmpty() && (done < LEAST_TILES || System.nanoTime() - deadline < 0);
                done++) {
            review(due.getFirst());
        }
    }

    /** Returns whether a deadline has left reviews undone. */
    public boolean isBehind() {
        return !due.isEmpty();
    }

    public int size() {
        return count;
    }

    public int tileCount() {
        return tiles.size();
    }

    /** Returns what is kept for a column, if it is within reach. */
    public @Nullable T get(int x, int z) {
        Tile tile = tiles.get(new Place(x >> TILE_SHIFT, z >> TILE_SHIFT));
        return tile == null
                ? null
                : tile.columns.get(((z & TILE_MASK) << TILE_SHIFT) | (x & TILE_MASK));
    }

    public void forEach(Consumer<T> visitor) {
        for (Tile tile : tiles.values()) {
            for (T column : tile.columns) {
                if (column != null) {
                    visitor.accept(column);
                }
            }
        }
    }

    /** Makes every column leave. */
    public void clear() {
        forEach(keeper::leave);
        tiles.clear();
        followed.clear();
        due.clear();
        count = 0;
    }

    private void follow(Viewpoint viewpoint) {
        Vector3dc at = viewpoint.position();
        Disc old = followed.get(viewpoint);
        if (old == null
                || old.generation != generation
                || at.distance(old.x, old.y, old.z) >= edge / 8) {
            var now =
                    new Disc(
                            at.x(),
                            at.y(),
                            at.z(),
                            keepReach + edge / 8,
                            borders.length == 0 ? 0 : borders[0] + edge / 8,
                            generation);
            followed.put(viewpoint, now);
            move(viewpoint, old, now);
        }
    }

    private void move(Viewpoint viewpoint, @Nullable Disc from, @Nullable Disc to) {
        if (to != null) {
            forEachPlace(
                    to,
                    place -> {
                        Tile tile = tiles.computeIfAbsent(place, Tile::new);
                        if (from == null || distance(from, place) > from.radius) {
                            tile.near.add(viewpoint);
                        }
                        mark(tile, to);
                    });
        }
        if (from != null) {
            forEachPlace(
                    from,
                    place -> {
                        Tile tile = Objects.requireNonNull(tiles.get(place));
                        if (to == null || distance(to, place) > to.radius) {
                            tile.near.remove(viewpoint);
                        }
                        mark(tile, from);
                    });
        }
    }

    private void mark(Tile tile, Disc disc) {
        if (tile.count == 0 && tile.near.size() == 0) {
            tiles.remove(tile.place);
            urgent.remove(tile);
            due.remove(tile);
        } else {
            (distance(disc, tile.place) < disc.innerRadius ? urgent : due).add(tile);
        }
    }

    private void forEachPlace(Disc disc, Consumer<Place> visitor) {
        int lastX = indexOf(disc.x + disc.radius) >> TILE_SHIFT;
        int lastZ = indexOf(disc.z + disc.radius) >> TILE_SHIFT;
        // A tile whose far edge lies just at the radius counts as within it.
        for (int z = (indexOf(disc.z - disc.radius) - 1) >> TILE_SHIFT; z <= lastZ; z++) {
            for (int x = (indexOf(disc.x - disc.radius) - 1) >> TILE_SHIFT; x <= lastX; x++) {
                var place = new Place(x, z);
                if (distance(disc, place) <= disc.radius) {
                    visitor.accept(place);
                }
            }
        }
    }

    private double distance(Disc disc, Place place) {
        double size = edge * (1 << TILE_SHIFT);
        double dx = Viewpoint.gap(disc.x, place.x * size, size);
        double dz = Viewpoint.gap(disc.z, place.z * size, size);
        return Math.sqrt(dx * dx + dz * dz);
    }

    private void review(Tile tile) {
        due.remove(tile);
        measure(tile);
        int first = indexOf(Double.NEGATIVE_INFINITY);
        int last = indexOf(Double.POSITIVE_INFINITY);
        for (int i = 0; i < COLUMNS_A_TILE; i++) {
            int x = (tile.place.x << TILE_SHIFT) + (i & TILE_MASK);
            int z = (tile.place.z << TILE_SHIFT) + (i >> TILE_SHIFT);
            if (needsReview(tile, i) && Math.min(x, z) >= first && Math.max(x, z) <= last) {
                review(tile, i, x, z);
            }
        }
        tile.reviewedIn = generation;
        if (tile.near.size() == 0) {
            tiles.remove(tile.place);
        }
    }

    /** Works out the square of each column's distance from the nearest viewpoint. */
    private void measure(Tile tile) {
        Arrays.fill(squares, Double.POSITIVE_INFINITY);
        for (int point = 0; point < tile.near.size(); point++) {
            Vector3dc at = tile.near.get(point).position();
            for (int i = 0; i <= TILE_MASK; i++) {
                double dx = Viewpoint.gap(at.x(), ((tile.place.x << TILE_SHIFT) + i) * edge, edge);
                squaresAlongX[i] = dx * dx;
            }
            for (int row = 0; row <= TILE_MASK; row++) {
                double dz =
                        Viewpoint.gap(at.z(), ((tile.place.z << TILE_SHIFT) + row) * edge, edge);
                for (int i = 0; i <= TILE_MASK; i++) {
                    double square = squaresAlongX[i] + dz * dz;
                    if (square < squares[(row << TILE_SHIFT) + i]) {
                        squares[(row << TILE_SHIFT) + i] = square;
                    }
                }
            }
        }
    }

    /** Returns false for the many columns that are plainly where they were, which need no root. */
    private boolean needsReview(Tile tile, int index) {
        double square = squares[index];
        if (tile.columns.get(index) == null) {
            return square <= (reach + 1) * (reach + 1);
        }
        int zone = tile.zones[index];
        if (zone == 0 || tile.reviewedIn != generation) {
            return true;
        }
        double outer = zone < borders.length ? Math.min(borders[zone], keepReach) : keepReach;
        return square <= borders[zone - 1] * borders[zone - 1] || square >= outer * outer;
    }

    private void review(Tile tile, int index, int x, int z) {
        double distance = Math.sqrt(squares[index]);
        T column = tile.columns.get(index);
        boolean entering = column == null;
        if (distance > (entering ? reach : keepReach)) {
            if (column != null) {
                tile.columns.set(index, null);
                tile.count--;
                count--;
                keeper.leave(column);
            }
            return;
        }
        if (column == null) {
            column = keeper.enter(x, z, tile.near);
            tile.columns.set(index, column);
            tile.count++;
            count++;
        }
        byte zone = 0;
        while (zone < borders.length && distance >= borders[zone]) {
            zone++;
        }
        boolean innermost = zone == 0 && borders.length > 0;
        if (entering || innermost || zone != tile.zones[index] || tile.reviewedIn != generation) {
            keeper.review(column, distance);
        }
        tile.zones[index] = zone;
    }

    private int indexOf(double metres) {
        double inside = Math.clamp(metres, -Units.WORLD_LIMIT_METRES, Units.WORLD_LIMIT_METRES);
        return (int) Math.floor(inside / edge);
    }
}
