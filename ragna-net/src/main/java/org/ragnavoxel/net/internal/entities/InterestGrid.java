package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.Transform;

/**
 * Squares of ground, each with the trees of entities in it and the players who watch it. Work is
 * done only when one of those crosses a border, and both go a little further before they leave.
 */
final class InterestGrid {
    private static final double CELL_METRES = 32;

    /**
     * A tree stays in its cell until it is this far outside, and a player looks again after as
     * much.
     */
    private static final double SLACK_METRES = 3;

    private static final double KEPT_SHARE = 1.25;

    static final class Cell {
        final int x;
        final int z;
        final Set<Tracked> roots = new LinkedHashSet<>();
        final List<Viewer> watchers = new ArrayList<>(1);

        Cell(int x, int z) {
            this.x = x;
            this.z = z;
        }

        double distance(double toX, double toZ) {
            return InterestGrid.distance(x, z, toX, toZ);
        }
    }

    private record Square(int x, int z) {
        @Override
        public int hashCode() {
            return x * 0x9E3779B1 + z;
        }
    }

    /** Holds the trees that have no place, or are sent wherever they are. All players watch it. */
    final Cell everywhere = new Cell(0, 0);

    private final Map<Square, Cell> cells = new HashMap<>();

    /** Puts a root at a place, or with null everywhere. */
    void place(Tracked root, @Nullable Transform at) {
        Cell old = root.cell;
        if (at == null
                ? everywhere.equals(old)
                : old != null
                        && !old.equals(everywhere)
                        && old.distance(at.x(), at.z()) <= SLACK_METRES) {
            return;
        }
        remove(root);
        Cell next = at == null ? everywhere : cell(index(at.x()), index(at.z()));
        root.cell = next;
        next.roots.add(root);
        for (Viewer viewer : next.watchers) {
            if (old == null || !viewer.cells.contains(old)) {
                viewer.review(root);
            }
        }
        if (old != null) {
            for (Viewer viewer : old.watchers) {
                if (!viewer.cells.contains(next)) {
                    viewer.review(root);
                }
            }
        }
    }

    void remove(Tracked root) {
        Cell old = root.cell;
        root.cell = null;
        if (old != null) {
            old.roots.remove(root);
            dropIfEmpty(old);
        }
    }

    /** Has a player watch the cells around their place. */
    void follow(Viewer viewer, double metres) {
        Vector3dc at = viewer.peer.position();
        if (metres == viewer.watchedMetres && viewer.watchedFrom.distance(at) < SLACK_METRES) {
            return;
        }
        viewer.watchedMetres = metres;
        viewer.watchedFrom.set(at);
        double reach = metres + 2 * SLACK_METRES;
        for (Cell cell : List.copyOf(viewer.cells)) {
            if (!cell.equals(everywhere) && cell.distance(at.x(), at.z()) > KEPT_SHARE * reach) {
                unwatch(viewer, cell);
                cell.roots.forEach(viewer::review);
            }
        }
        watch(viewer, everywhere);
        for (int z = index(at.z() - reach); z <= index(at.z() + reach); z++) {
            for (int x = index(at.x() - reach); x <= index(at.x() + reach); x++) {
                if (distance(x, z, at.x(), at.z()) <= reach) {
                    watch(viewer, cell(x, z));
                }
            }
        }
    }

    void leave(Viewer viewer) {
        List.copyOf(viewer.cells).forEach(cell -> unwatch(viewer, cell));
    }

    /** Visits at least the roots within a distance. */
    void forEachNear(Vector3dc at, double metres, Consumer<Tracked> action) {
        everywhere.roots.forEach(action);
        for (int z = index(at.z() - metres - SLACK_METRES);
                z <= index(at.z() + metres + SLACK_METRES);
                z++) {
            for (int x = index(at.x() - metres - SLACK_METRES);
                    x <= index(at.x() + metres + SLACK_METRES);
                    x++) {
                Cell cell = cells.get(new Square(x, z));
                if (cell != null) {
                    cell.roots.forEach(action);
                }
            }
        }
    }

    List<Viewer> watchersAt(Vector3dc place) {
        Cell cell = cells.get(new Square(index(place.x()), index(place.z())));
        return cell == null ? List.of() : cell.watchers;
    }

    private static void watch(Viewer viewer, Cell cell) {
        if (viewer.cells.add(cell)) {
            cell.watchers.add(viewer);
            cell.roots.forEach(viewer::review);
        }
    }

    private void unwatch(Viewer viewer, Cell cell) {
        viewer.cells.remove(cell);
        cell.watchers.remove(viewer);
        dropIfEmpty(cell);
    }

    private Cell cell(int x, int z) {
        return cells.computeIfAbsent(new Square(x, z), _ -> new Cell(x, z));
    }

    private void dropIfEmpty(Cell cell) {
        if (cell.roots.isEmpty() && cell.watchers.isEmpty()) {
            cells.remove(new Square(cell.x, cell.z), cell);
        }
    }

    private static int index(double metres) {
        return (int) Math.floor(Math.clamp(metres / CELL_METRES, -1e9, 1e9));
    }

    private static double distance(int x, int z, double toX, double toZ) {
        double dx = Math.max(Math.abs(toX - (x + 0.5) * CELL_METRES) - CELL_METRES / 2, 0);
        double dz = Math.max(Math.abs(toZ - (z + 0.5) * CELL_METRES) - CELL_METRES / 2, 0);
        return Math.sqrt(dx * dx + dz * dz);
    }
}
