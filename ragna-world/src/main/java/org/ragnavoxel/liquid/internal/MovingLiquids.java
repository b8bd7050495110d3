package org.ragnavoxel.liquid.internal;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;

/**
 * The resource through which physics and drawing read an engine's moving liquids, in world metres.
 * It belongs to the engine's thread.
 */
public final class MovingLiquids {
    private static final double METRES_A_SECOND =
            (double) Flow.STEPS_A_SECOND / Units.VOXELS_PER_METRE;

    private static final double STIRRING_METRES = 0.02;
    private static final double MARGIN_METRES = 0.02;
    private static final double STIRRING_SPEED = 0.3;

    /** What a {@link #probe} has found. */
    public static final class Found {
        public int id;
        public double surface;
        public double floor;
        public final Vector3d current = new Vector3d();
    }

    /** Threads that probe at once each see a whole one, whichever of them has made it. */
    private record Lookup(FlowFrame frame, TileKey key, List<TileState> tiles) {}

    /** That of the engine's terrain, if anything can flow in it. */
    public @Nullable FlowSource source;

    private final Found stirring = new Found();
    private Lookup last = new Lookup(FlowFrame.EMPTY, new TileKey(0, 0), List.of());

    public FlowFrame frame() {
        return source == null ? FlowFrame.EMPTY : source.frame();
    }

    /** Returns whether the terrain's voxels of a liquid are out of date at a point. */
    public boolean replaces(int id, double x, double y, double z) {
        return frame().replaces(id, Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
    }

    /** Returns false if a box is clear of moving liquid for certain. */
    public boolean touches(Vector3dc min, Vector3dc max) {
        return touches(min, max, false);
    }

    /**
     * Returns whether a body in a box should be awake: at a surface that moves, or in a current.
     */
    public boolean stirs(Vector3dc min, Vector3dc max) {
        double x = (min.x() + max.x()) / 2;
        double z = (min.z() + max.z()) / 2;
        return touches(min, max, true)
                && probe(x, z, min.y() - STIRRING_METRES, max.y(), stirring)
                && (stirring.surface < max.y() || stirring.current.length() > STIRRING_SPEED);
    }

    private boolean touches(Vector3dc min, Vector3dc max, boolean lively) {
        FlowFrame frame = frame();
        if (frame.tiles.isEmpty()) {
            return false;
        }
        TileKey first = TileKey.ofVoxel(Units.voxelAt(min.x()), Units.voxelAt(min.z()));
        TileKey last = TileKey.ofVoxel(Units.voxelAt(max.x()), Units.voxelAt(max.z()));
        for (int z = first.z(); z <= last.z(); z++) {
            for (int x = first.x(); x <= last.x(); x++) {
                List<TileState> tiles = tilesAt(frame, x, z);
                for (int i = 0; i < tiles.size(); i++) {
                    TileState tile = tiles.get(i);
                    if ((tile.lively || !lively)
                            && tile.minY <= Units.voxelAt(max.y())
                            && tile.maxY > Units.voxelAt(min.y())
                            && (lively || reaches(tile, min, max))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean reaches(TileState tile, Vector3dc min, Vector3dc max) {
        int fromX = columnIn(tile.key.x(), min.x(), -1);
        int toX = columnIn(tile.key.x(), max.x(), 1);
        int toZ = columnIn(tile.key.z(), max.z(), 1);
        for (int z = columnIn(tile.key.z(), min.z(), -1); z <= toZ; z++) {
            for (int x = fromX; x <= toX; x++) {
                if (tile.reaches(16 * z + x, (min.y() - MARGIN_METRES) * Units.VOXELS_PER_METRE)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int columnIn(int tile, double metres, int way) {
        int voxel = Units.voxelAt(metres + way * MARGIN_METRES);
        return Math.clamp((voxel >> TileKey.COLUMN_LEVEL) - 16L * tile, 0, 15);
    }

    /**
     * Looks along an upright line for the highest moving liquid, and returns whether there is any.
     */
    public boolean probe(double x, double z, double lowY, double highY, Found found) {
        FlowFrame frame = frame();
        int voxelX = Units.voxelAt(x);
        int voxelZ = Units.voxelAt(z);
        double scale = Units.VOXELS_PER_METRE;
        boolean any = false;
        List<TileState> tiles = tilesAt(frame, voxelX >> TileKey.LEVEL, voxelZ >> TileKey.LEVEL);
        for (int i = 0; i < tiles.size(); i++) {
            TileState tile = tiles.get(i);
            int cell = tile.wetCell(voxelX, voxelZ, lowY * scale, highY * scale);
            if (cell != TileState.NO_CELL && !(any && found.surface > tile.level(cell) / scale)) {
                any = true;
                found.id = tile.id;
                found.surface = tile.level(cell) / scale;
                found.floor = tile.bed(cell) / scale;
                found.current
                        .set(tile.velocityX(cell), 0, tile.velocityZ(cell))
                        .mul(METRES_A_SECOND);
            }
        }
        return any;
    }

    /**
     * The probes of one body mostly share a tile. Callers use no iterator, which would allocate.
     */
    private List<TileState> tilesAt(FlowFrame frame, int x, int z) {
        Lookup known = last;
        if (frame != known.frame || known.key.x() != x || known.key.z() != z) {
            var key = new TileKey(x, z);
            known = new Lookup(frame, key, frame.at(key));
            last = known;
        }
        return known.tiles;
    }
}
