package org.ragnavoxel.liquid.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.liquid.internal.SeaSurface.Patch;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Tells the open sea from the parts of it that edits have walled off, by a flood fill over its
 * surface. A tile with any new solid in that surface stops the fill. That errs on the safe side:
 * what does not count as the sea is simulated, and so is still fed through the gaps in a wall.
 */
final class SeaSearch {
    /** Water that is more tiles across than this is open, whatever lies around it. */
    private static final int WIDEST_ENCLOSURE = 64;

    /** A smaller lake stays open while this share of it is in one piece. */
    private static final double MAIN_SHARE = 0.75;

    private static final int READS_A_STEP = 24;
    private static final int MOST_SURFACES = 1 << 15;

    private record Node(TileKey key, Patch patch) {}

    /** What a flood fill has found. */
    private static final class Fill {
        final Set<Node> nodes = new HashSet<>();
        long area;
        boolean wide;
        boolean walled;
        boolean unfinished;
    }

    private final ColumnVoxels reader;
    private final Box world;
    private final Map<TileKey, SeaSurface> surfaces = new HashMap<>();
    private final Map<Node, Boolean> open = new HashMap<>();
    private int readsLeft = READS_A_STEP;
    private boolean unfinished;
    private boolean outdated;

    SeaSearch(ColumnVoxels reader, Box world) {
        this.reader = reader;
        this.world = world;
    }

    /**
     * Returns whether a cell at the generated sea's surface is in the open sea. That is false too
     * until the search has ended, which may take some steps.
     */
    boolean isOpen(Cell cell, TerrainReader terrain) {
        TileKey key = cell.tile.key;
        SeaSurface surface = surfaces.computeIfAbsent(key, _ -> read(key, terrain));
        Mask voxels = cell.span.layer(terrain.seaLevel() - 1);
        for (Patch patch : surface.patches()) {
            if (patch.meets(cell.span.column, voxels)) {
                return isOpen(new Node(key, patch), terrain);
            }
        }
        return false;
    }

    /** Returns whether an answer so far was given before its search had ended. */
    boolean isUnfinished() {
        return unfinished;
    }

    /** Follows a change of some voxels, which the terrain has. */
    void changed(Box voxels, TerrainReader terrain) {
        int bottom = (terrain.seaLevel() - 1) & -Bricks.EDGE;
        if (surfaces.isEmpty()
                || voxels.maxY() <= bottom
                || voxels.minY() >= bottom + Bricks.EDGE) {
            return;
        }
        for (TileKey key : TileKey.across(voxels)) {
            SeaSurface known = surfaces.get(key);
            if (known != null && read(key, terrain).walled() != known.walled()) {
                surfaces.put(key, new SeaSurface(known.patches(), !known.walled()));
                open.clear();
                outdated = true;
            }
        }
    }

    /** Forgets all that it has read, as when the source may generate something else. */
    void forget() {
        outdated |= !surfaces.isEmpty();
        surfaces.clear();
        open.clear();
    }

    /** Lets it read further tiles, and returns whether its earlier answers should be asked anew. */
    boolean beginStep() {
        if (surfaces.size() > MOST_SURFACES && !unfinished) {
            forget();
        }
        boolean again = outdated || unfinished;
        outdated = false;
        unfinished = false;
        readsLeft = READS_A_STEP;
        return again;
    }

    private boolean isOpen(Node start, TerrainReader terrain) {
        Boolean known = open.get(start);
        if (known != null || unfinished) {
            return known != null && known;
        }
        Fill part = fill(start, false, terrain);
        Fill whole =
                part.walled && !part.wide && !part.unfinished ? fill(start, true, terrain) : part;
        unfinished = whole.unfinished;
        if (unfinished) {
            return false;
        }
        boolean isOpen = part.wide || (!whole.wide && part.area >= MAIN_SHARE * whole.area);
        part.nodes.forEach(node -> open.put(node, isOpen));
        return isOpen;
    }

    /** Goes on from the furthest tile first, so that a line of tiles proves the sea to be wide. */
    private Fill fill(Node start, boolean throughWalls, TerrainReader terrain) {
        var fill = new Fill();
        var next = new PriorityQueue<>(furthestFrom(start.key));
        next.add(start);
        fill.nodes.add(start);
        Box extent = cubeOf(start.key);
        while (!next.isEmpty() && !fill.wide && !fill.unfinished) {
            Node node = next.remove();
            fill.area += node.patch.area;
            extent = extent.union(cubeOf(node.key));
            fill.wide =
                    Math.max(extent.maxX() - extent.minX(), extent.maxZ() - extent.minZ())
                            > WIDEST_ENCLOSURE;
            for (Side side : Side.ALL) {
                if (!fill.wide && node.patch.reaches(side)) {
                    cross(node, side, throughWalls, fill, next, terrain);
                }
            }
        }
        fill.unfinished &= !fill.wide;
        return fill;
    }

    private void cross(
            Node from,
            Side side,
            boolean throughWalls,
            Fill fill,
            PriorityQueue<Node> next,
            TerrainReader terrain) {
        TileKey key = from.key.beside(side);
        SeaSurface surface = surfaceAt(key, terrain);
        if (surface == null) {
            fill.unfinished = true;
            return;
        }
        for (Patch patch : surface.patches()) {
            if (!from.patch.joins(patch, side)) {
                continue;
            }
            var node = new Node(key, patch);
            if (surface.walled() && !throughWalls) {
                fill.walled = true;
            } else if (fill.nodes.add(node)) {
                // Only a wide body has nodes that its own fill has left out.
                fill.wide |= !throughWalls && open.containsKey(node);
                next.add(node);
            }
        }
    }

    /** Returns null if this step may read no more. */
    private @Nullable SeaSurface surfaceAt(TileKey key, TerrainReader terrain) {
        if (!surfaces.containsKey(key) && readsLeft > 0) {
            readsLeft--;
            surfaces.put(key, read(key, terrain));
        }
        return surfaces.get(key);
    }

    private SeaSurface read(TileKey key, TerrainReader terrain) {
        return world.contains(key.box(terrain.seaLevel() - 1, terrain.seaLevel()))
                ? SeaSurface.read(key, reader, terrain.newest())
                : new SeaSurface(List.of(), false);
    }

    private static Comparator<Node> furthestFrom(TileKey start) {
        return Comparator.comparingInt(
                node ->
                        -Math.max(
                                Math.abs(node.key.x() - start.x()),
                                Math.abs(node.key.z() - start.z())));
    }

    private static Box cubeOf(TileKey key) {
        return Box.cube(key.x(), 0, key.z(), 1);
    }
}
