package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Brings calm liquid to rest. Each body of it gets one level in whole voxels, and what is left over
 * lies in one piece of a further layer.
 */
final class Leveller {
    private static final Comparator<Cell> IN_ROWS =
            Comparator.<Cell>comparingInt(cell -> cell.tile.key.voxelZ(cell.span.column))
                    .thenComparingInt(cell -> cell.tile.key.voxelX(cell.span.column));

    private Leveller() {}

    /**
     * Levels tiles that have no other neighbours, and returns the cells that are joined to the sea.
     */
    static List<Cell> level(List<Tile> tiles, TerrainReader terrain, Books books) {
        int seaLevel = terrain.seaLevel();
        List<Cell> joinedToSea = new ArrayList<>();
        for (List<Cell> body : bodiesIn(tiles)) {
            long volume = body.stream().mapToLong(cell -> cell.volume).sum();
            if (body.stream().anyMatch(cell -> cell.seaVolume > 0)) {
                body.forEach(cell -> cell.setVolume(cell.roomUnder(seaLevel)));
                joinedToSea.addAll(body);
                books.addFromSea(volumeUnder(body, seaLevel) - volume);
            } else {
                books.crushed += overflow(body.getFirst(), fill(body, volume));
            }
        }
        stop(tiles, terrain, books);
        return joinedToSea;
    }

    /** Stops tiles that have no other neighbours in mid-flow. What is in the air lands. */
    static void freeze(List<Tile> tiles, TerrainReader terrain, Books books) {
        for (Tile tile : tiles) {
            tile.list();
            tile.drops.forEach(drop -> drop.cell.setVolume(drop.cell.volume + drop.volume));
            tile.drops.clear();
        }
        for (List<Cell> body : bodiesIn(tiles)) {
            long excess = 0;
            for (Cell cell : body) {
                excess += cell.excess();
                cell.setVolume(cell.volume - cell.excess());
            }
            books.crushed += overflow(body.getFirst(), excess);
        }
        stop(tiles, terrain, books);
    }

    private static void stop(List<Tile> tiles, TerrainReader terrain, Books books) {
        if (terrain.level() > 0) {
            books.toDrains += new CubeRounder(terrain.level()).round(bodiesIn(tiles));
        }
        for (Tile tile : tiles) {
            for (Cell cell : tile.cells) {
                cell.restHead = cell.head;
                cell.hadVoxels = cell.volume > 0;
                cell.velocityX = 0;
                cell.velocityZ = 0;
                cell.churn = 0;
                cell.links.forEach(Link::stop);
            }
            tile.resting = true;
            tile.written = false;
            tile.state = null;
        }
    }

    /** Returns a tile's voxels at a level, with its liquid where its cells have it. */
    static VoxelVolume voxelsOf(Tile tile, ColumnVoxels reader, int level) {
        VolumeBuilder out = tile.voxels.toBuilder();
        for (int column = 0; column < TileKey.COLUMNS; column++) {
            int x = tile.key.voxelX(column);
            int z = tile.key.voxelZ(column);
            Mask[] wet = tile.wetVoxels(column, reader, 1 << level);
            Mask[] liquid = reader.liquid(tile.voxels, x, z);
            paint(out, x, z, wet, liquid, reader.id);
            paint(out, x, z, liquid, wet, Palette.AIR);
        }
        return out.build().coarsen(level);
    }

    /** Lists the connected bodies of liquid. */
    static List<List<Cell>> bodiesIn(List<Tile> tiles) {
        Set<Cell> seen = new HashSet<>();
        List<List<Cell>> bodies = new ArrayList<>();
        for (Tile tile : tiles) {
            for (Cell cell : tile.cells) {
                if (cell.volume > 0 && !seen.contains(cell)) {
                    bodies.add(reach(cell, Link::isFlooded, seen));
                }
            }
        }
        return bodies;
    }

    private static void paint(VolumeBuilder out, int x, int z, Mask[] in, Mask[] notIn, int id) {
        long[] words = new long[Bricks.EDGE];
        for (int at = 0; at < in.length; at += Bricks.EDGE) {
            for (int word = 0; word < 4; word++) {
                long any = 0;
                for (int i = 0; i < Bricks.EDGE; i++) {
                    words[i] = in[at + i].word(word) & ~notIn[at + i].word(word);
                    any |= words[i];
                }
                if (any != 0) {
                    int y = (out.region().minY() + at) >> 3;
                    out.grid()
                            .paintBrick(
                                    (x >> 3) + (word & 1), y, (z >> 3) + (word >> 1), words, id);
                }
            }
        }
    }

    /** Lists the cells that some links lead to, the nearest first. */
    private static List<Cell> reach(Cell start, Predicate<Link> through, Set<Cell> seen) {
        List<Cell> cells = new ArrayList<>(List.of(start));
        seen.add(start);
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            for (Link link : cell.links) {
                if (through.test(link) && seen.add(link.across(cell))) {
                    cells.add(link.across(cell));
                }
            }
        }
        return cells;
    }

    /** Returns the volume that there is no room for. */
    private static long fill(List<Cell> body, long volume) {
        int low = body.stream().mapToInt(cell -> cell.span.floor).min().orElseThrow();
        int high = body.stream().mapToInt(cell -> cell.span.top).max().orElseThrow();
        while (low < high) {
            int middle = low + (high - low + 1) / 2;
            if (volumeUnder(body, middle) <= volume) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        long left = volume - volumeUnder(body, low);
        body.sort(IN_ROWS);
        for (Cell cell : body) {
            int under = cell.roomUnder(low);
            int more = (int) Math.min(left, cell.roomUnder(low + 1) - under);
            cell.setVolume(under + more);
            left -= more;
        }
        return left;
    }

    /** Puts a volume in the nearest cells that have room, and returns what is still left. */
    private static long overflow(Cell full, long volume) {
        long left = volume;
        if (left > 0) {
            for (Cell cell : reach(full, _ -> true, new HashSet<>())) {
                int more =
                        Math.clamp(
                                cell.capacity - cell.filled(),
                                0,
                                (int) Math.min(left, Flow.MOST_IN_A_CELL));
                cell.setVolume(cell.volume + more);
                left -= more;
            }
        }
        return left;
    }

    private static long volumeUnder(List<Cell> body, int level) {
        long volume = 0;
        for (Cell cell : body) {
            volume += cell.roomUnder(level);
        }
        return volume;
    }
}
