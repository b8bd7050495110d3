package org.ragnavoxel.liquid.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gathers levelled liquid into the cubes of a terrain whose finest level is above 0. Each body
 * keeps its whole layers, and the rest of it fills some cubes of one more.
 */
final class CubeRounder {
    /** The cells that share their cubes, and the layer of those that they do not fill. */
    private record Stack(List<Cell> cells, int y, long volume, long room) {
        Cell first() {
            return cells.getFirst();
        }

        int x() {
            return first().tile.key.voxelX(first().span.column);
        }

        int z() {
            return first().tile.key.voxelZ(first().span.column);
        }

        void setLayer(long voxels) {
            for (Cell cell : cells) {
                cell.setVolume(cell.roomUnder(y) + (int) (voxels / cells.size()));
            }
        }
    }

    /** The stacks of one body that have some liquid in their last layer, and how much that is. */
    private record Layer(List<Stack> stacks, long volume) {}

    private final int edge;
    private final long cube;
    private final Set<Cell> seen = new HashSet<>();

    CubeRounder(int level) {
        edge = 1 << level;
        cube = 1L << (3 * level);
    }

    /**
     * The bodies with the largest parts of a cube get those of the others.
     *
     * @return what is left, which is less than one cube
     */
    long round(List<List<Cell>> bodies) {
        List<Layer> layers = new ArrayList<>();
        bodies.forEach(body -> layers.add(lastLayerOf(body)));
        layers.sort(Comparator.comparingLong(layer -> -(layer.volume % cube)));
        long spare = layers.stream().mapToLong(layer -> layer.volume % cube).sum();
        for (Layer layer : layers) {
            long more = spare >= cube ? cube : 0;
            spare -= more;
            fill(layer.stacks, layer.volume - layer.volume % cube + more);
        }
        return spare;
    }

    private Layer lastLayerOf(List<Cell> body) {
        List<Stack> stacks = new ArrayList<>();
        for (Cell cell : body) {
            Stack stack = seen.contains(cell) ? null : stackOf(cell);
            if (stack != null && stack.volume > 0) {
                stacks.add(stack);
            }
        }
        return new Layer(stacks, stacks.stream().mapToLong(Stack::volume).sum());
    }

    private Stack stackOf(Cell one) {
        int columns = Math.max(edge / TileKey.COLUMN_VOXELS, 1);
        int corner = one.span.column & ~(0x11 * (columns - 1));
        List<Cell> cells = new ArrayList<>();
        long volume = 0;
        for (int i = 0; i < columns * columns; i++) {
            for (Cell cell : one.tile.columns[corner + 16 * (i / columns) + i % columns]) {
                if (columns == 1 ? cell == one : cell.floor == one.floor) {
                    cells.add(cell);
                    volume += cell.volume;
                }
            }
        }
        seen.addAll(cells);
        int y = (int) Math.floor(one.span.levelOf(one.bed + (int) (volume / cells.size()))) & -edge;
        long under = (long) cells.size() * one.roomUnder(y);
        long through = (long) cells.size() * one.roomUnder(y + edge);
        return new Stack(cells, y, volume - under, through - under);
    }

    /**
     * A layer that is mostly full keeps what it has run into, and leaves its far shallows. One that
     * is mostly empty draws together.
     */
    private static void fill(List<Stack> stacks, long volume) {
        boolean mostlyFull = 2 * volume >= stacks.stream().mapToLong(Stack::room).sum();
        double x = stacks.stream().mapToInt(Stack::x).average().orElse(0);
        double z = stacks.stream().mapToInt(Stack::z).average().orElse(0);
        stacks.sort(
                Comparator.comparingInt(Stack::y)
                        .thenComparing(stack -> mostlyFull && stack.first().restHead > stack.y)
                        .thenComparingInt(stack -> mostlyFull ? stack.first().floor : 0)
                        .thenComparingDouble(stack -> Math.hypot(stack.x() - x, stack.z() - z)));
        long left = volume;
        for (Stack stack : stacks) {
            long share = Math.min(left, stack.room);
            stack.setLayer(share);
            left -= share;
        }
    }
}
