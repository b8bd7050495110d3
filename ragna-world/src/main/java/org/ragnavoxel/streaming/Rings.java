package org.ragnavoxel.streaming;

import static org.ragnavoxel.voxel.Units.CHUNK_METRES;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.internal.Viewpoint;
import org.ragnavoxel.work.internal.Viewpoints;

/** Says which level belongs at which distance, in metres. */
final class Rings {
    /** The level of a column that has no data yet: coarser than any ring. */
    static final int NO_LEVEL = Integer.MAX_VALUE;

    private static final int HALF_BLOCK_LEVEL = Units.BLOCK_LEVEL - 1;

    private final StreamingConfig config;
    private final int finestLevel;
    private final double keepFactor;
    private double scale = 1;

    Rings(StreamingConfig config, int finestLevel) {
        this.config = config;
        this.finestLevel = finestLevel;
        keepFactor = 1 + config.hysteresis();
    }

    /**
     * Draws in the rings of chunks in memory, down to the play radius. What is drawn stays as it
     * is.
     */
    void setScale(double share) {
        scale = share;
    }

    int finestLevel() {
        return finestLevel;
    }

    double outerRadius() {
        return scaled(config.blockRadiusMetres());
    }

    double outerKeepRadius() {
        return outerRadius() * keepFactor;
    }

    /** Returns how far saved entities are loaded: in the second ring, whichever that is. */
    double entityRadius() {
        return config.halfBlockRadiusMetres() == 0
                ? config.blockRadiusMetres()
                : config.brickRadiusMetres();
    }

    /** Returns how far out a level may be drawn. */
    double reachOf(int level) {
        if (level < Units.BRICK_LEVEL) {
            return config.voxelRadiusMetres();
        }
        if (level < HALF_BLOCK_LEVEL) {
            return Math.max(config.voxelRadiusMetres(), config.brickRadiusMetres());
        }
        if (level == HALF_BLOCK_LEVEL) {
            return Math.max(config.voxelRadiusMetres(), config.halfBlockRadiusMetres());
        }
        return level == Units.BLOCK_LEVEL ? config.blockRadiusMetres() : Double.POSITIVE_INFINITY;
    }

    /** Returns the level of a column's chunks outside the first ring, given the one that it has. */
    int columnLevel(double distance, int current) {
        int wanted = levelAt(distance);
        return wanted <= current ? wanted : Math.max(current, levelAt(distance / keepFactor));
    }

    /**
     * Returns the distances at which a column's level may change. Within the lowest, which chunks
     * it has in the first ring may change at any time.
     */
    double[] borders() {
        double first = scaled(config.voxelRadiusMetres()) * keepFactor;
        return DoubleStream.of(config.brickRadiusMetres(), config.halfBlockRadiusMetres())
                .flatMap(radius -> DoubleStream.of(0, scaled(radius), scaled(radius) * keepFactor))
                .map(metres -> Math.max(first, metres))
                .toArray();
    }

    double firstRingRadius() {
        return scaled(config.voxelRadiusMetres());
    }

    boolean mayBeInFirstRing(double columnDistance) {
        return columnDistance < firstRingRadius();
    }

    /** Returns whether a chunk belongs to some focus's first ring, given whether it does so far. */
    boolean isInFirstRing(Viewpoints foci, ChunkCoord chunk, boolean soFar) {
        double factor = soFar ? keepFactor : 1;
        for (int i = 0; i < foci.size(); i++) {
            Viewpoint focus = foci.get(i);
            double across =
                    focus.distanceToColumn(
                            chunk.x() * CHUNK_METRES, chunk.z() * CHUNK_METRES, CHUNK_METRES);
            double centre = (chunk.y() + 0.5) * CHUNK_METRES;
            double height = Math.abs(focus.position().y() - centre) - CHUNK_METRES / 2.0;
            if (across < scaled(config.voxelRadiusMetres()) * factor
                    && height <= firstRingHeight() * factor) {
                return true;
            }
        }
        return false;
    }

    /** Returns the layers of a column that lie in some focus's first ring, some perhaps twice. */
    IntStream firstRingLayers(Viewpoints foci, ChunkCoord column) {
        return IntStream.range(0, foci.size())
                .mapToObj(foci::get)
                .filter(focus -> isNear(focus, column))
                .flatMapToInt(
                        focus ->
                                IntStream.rangeClosed(
                                        Cells.layerAt(
                                                focus.position().y() - firstRingHeight(),
                                                CHUNK_METRES),
                                        Cells.layerAt(
                                                focus.position().y() + firstRingHeight(),
                                                CHUNK_METRES)));
    }

    /** Returns whether some focus's first ring has a buried layer of a column. */
    boolean reachesBuriedLayer(ChunkColumn column) {
        double height = firstRingHeight();
        for (int i = 0; i < column.near.size(); i++) {
            Viewpoint focus = column.near.get(i);
            int from = Cells.layerAt(focus.position().y() - height, CHUNK_METRES);
            int to = Cells.layerAt(focus.position().y() + height, CHUNK_METRES);
            for (int y = from; y <= to && y < column.layers.first(); y++) {
                if (column.isBuried(y) && isNear(focus, column.place)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns how far around a focus chunks stay in full detail whatever the memory budget. */
    double playRadius() {
        return Math.min(config.playRadiusMetres(), config.voxelRadiusMetres());
    }

    private boolean isNear(Viewpoint focus, ChunkCoord column) {
        return mayBeInFirstRing(
                focus.distanceToColumn(
                        column.x() * CHUNK_METRES, column.z() * CHUNK_METRES, CHUNK_METRES));
    }

    private double scaled(double radius) {
        return Math.max(scale * radius, playRadius());
    }

    private double firstRingHeight() {
        double height = config.voxelHeightMetres();
        return Math.max(scale * height, Math.min(height, config.playRadiusMetres() / 2));
    }

    private int levelAt(double distance) {
        if (config.halfBlockRadiusMetres() == 0) {
            return Units.BLOCK_LEVEL;
        }
        int level =
                distance < scaled(config.brickRadiusMetres())
                        ? Units.BRICK_LEVEL
                        : distance < scaled(config.halfBlockRadiusMetres())
                                ? HALF_BLOCK_LEVEL
                                : Units.BLOCK_LEVEL;
        return Math.max(level, finestLevel);
    }
}
