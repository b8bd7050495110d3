package org.ragnavoxel.voxel.models;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.fill.Brush;
import org.ragnavoxel.voxel.internal.fill.GridFill;
import org.ragnavoxel.voxel.internal.fill.Sampling;
import org.ragnavoxel.voxel.internal.fill.ShiftedPaste;
import org.ragnavoxel.voxel.internal.shape.PlacedGrid;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Paints parts over each other into one volume, in tiles that the job system shares out. */
final class Flattener {
    private static final int TILE_LEVEL = 7;

    private Flattener() {}

    /** Paints the pieces, of which the last wins, into a builder of air that holds them all. */
    static void paint(List<Overlay.Piece> pieces, VolumeBuilder out) {
        Map<Box, List<Overlay.Piece>> byTile = new HashMap<>();
        for (Overlay.Piece piece : pieces) {
            piece.bounds()
                    .touched(TILE_LEVEL)
                    .forEach(
                            (x, y, z) ->
                                    byTile.computeIfAbsent(
                                                    Box.cube(x, y, z, 1), _ -> new ArrayList<>())
                                            .add(piece));
        }
        var tiles = List.copyOf(byTile.entrySet());
        int[] sameIds = IntStream.range(0, out.palette().size()).toArray();
        var painted = new Grid[tiles.size()];
        JobSystem.global()
                .parallelFor(
                        painted.length,
                        1,
                        i -> {
                            Box bricks =
                                    tiles.get(i).getKey().scaled((1 << TILE_LEVEL) / Bricks.EDGE);
                            painted[i] =
                                    paintTile(
                                            bricks.intersect(out.grid().bricks()),
                                            tiles.get(i).getValue(),
                                            sameIds);
                        });
        for (Grid tile : painted) {
            out.grid().paste(tile);
        }
    }

    private static Grid paintTile(Box bricks, List<Overlay.Piece> pieces, int[] sameIds) {
        var tile = new GridBuilder(bricks);
        var brush = new Brush(tile, null);
        boolean isEmpty = true;
        for (Overlay.Piece piece : pieces) {
            Placement by = piece.placement();
            if (isEmpty && by.equals(Placement.at(by.x(), by.y(), by.z()))) {
                // Copying is quicker than sampling, but takes the air along.
                Box cells = Overlay.place(piece.bounds(), by.inverse());
                ShiftedPaste.paste(tile, piece.cells().grid(), cells, by.x(), by.y(), by.z());
            } else {
                var shape = new PlacedGrid(piece.cells().grid(), piece.placement().toMatrix());
                new GridFill(shape, Sampling.CENTRES, sameIds, id -> id != Palette.AIR, brush)
                        .fill(piece.bounds().intersect(bricks.scaled(Bricks.EDGE)));
            }
            isEmpty = false;
        }
        return tile.build();
    }
}
