package org.ragnavoxel.liquid.internal;

import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.VoxelWorld;

/** One tile of liquid that runs along X for ever, on which code is run to have it compiled. */
public record SteadyCurrent(VoxelWorld terrain, FlowFrame frame) implements FlowSource {
    private static final char WHOLE_COLUMN = 0xF0F0;

    /** Takes the tile's voxels, and the heights between which half of its columns are wet. */
    public static SteadyCurrent of(VoxelWorld terrain, int id, Box tile, int floor, int level) {
        var spans = new Span[TileKey.COLUMNS];
        Arrays.setAll(spans, column -> new Span(column, floor, tile.maxY(), WHOLE_COLUMN));
        var cells = new TileCells(spans);
        for (int cell = 0; cell < spans.length; cell++) {
            boolean wet = (cell & 64) == 0;
            cells.flags[cell] = (byte) (wet ? TileCells.WET | TileCells.SURFACE : 0);
            cells.beds[cell] = (float) floor - tile.minY();
            cells.levels[cell] = (float) (wet ? level : floor) - tile.minY();
            cells.velocities[2 * cell] = (cell & 1) / 2f;
        }
        var state = new TileState(id, tile, true, cells, List.of());
        return new SteadyCurrent(terrain, FlowFrame.of(0, List.of(state)));
    }

    @Override
    public boolean isStill() {
        return false;
    }

    @Override
    public long unwritten() {
        return 0;
    }
}
