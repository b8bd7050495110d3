package org.ragnavoxel.voxel.primitives;

import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.internal.fill.Brush;
import org.ragnavoxel.voxel.internal.fill.Canvas;
import org.ragnavoxel.voxel.internal.fill.ConvexFill;
import org.ragnavoxel.voxel.internal.fill.FringeFill;
import org.ragnavoxel.voxel.internal.fill.GridFill;
import org.ragnavoxel.voxel.internal.fill.Magnifier;
import org.ragnavoxel.voxel.internal.fill.Sampling;
import org.ragnavoxel.voxel.internal.fill.SpeckledCanvas;
import org.ragnavoxel.voxel.internal.shape.ConvexSolid;
import org.ragnavoxel.voxel.internal.shape.PlacedGrid;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Rasterises one primitive into one builder: its priority, and who wins a cell that it cuts. */
final class Stamper {
    private final Primitive primitive;
    private final Palette palette;
    private final GridBuilder grid;

    /** The level that the shape is cut at: the builder's, or its grain's if that is coarser. */
    private final int level;

    private final int magnification;
    private final Box cells;

    private Stamper(Primitive primitive, VolumeBuilder out, int level, Box cells) {
        this.primitive = primitive;
        this.level = level;
        this.cells = cells;
        palette = out.palette();
        grid = out.grid();
        magnification = level - out.region().level();
    }

    static void stamp(Primitive primitive, VolumeBuilder out) {
        Region region = out.region();
        int level = Math.max(region.level(), primitive.grain().level());
        Box cells =
                out.grid()
                        .bricks()
                        .scaled(Bricks.EDGE)
                        .touched(level - region.level())
                        .intersect(primitive.voxels.touched(level));
        if (!cells.isEmpty()) {
            new Stamper(primitive, out, level, cells).stamp();
        }
    }

    private void stamp() {
        int grain = primitive.grain().level();
        Priority priority = primitive.priority();
        Brush.Rule rule = ruleOf(priority);
        if (level == grain || priority == Priority.CARVE) {
            paint(new Sampling(level, grain, true), rule, _ -> true);
            return;
        }
        boolean clear = false;
        boolean opaque = false;
        for (int id : primitive.stampedIds()) {
            clear |= !palette.isOpaque(id);
            opaque |= palette.isOpaque(id);
        }
        // What lets light through takes only the air of a cell that it cuts, as in coarsening.
        if (clear) {
            paint(new Sampling(level, grain, true), rule, id -> !palette.isOpaque(id));
            if (priority != Priority.PAINT_ONLY) {
                paint(
                        new Sampling(level, grain, false),
                        (_, current) -> current == AIR,
                        id -> !palette.isOpaque(id));
            }
        }
        if (opaque) {
            paint(
                    new Sampling(level, priority == Priority.PAINT_ONLY ? level : grain, false),
                    rule,
                    palette::isOpaque);
        }
    }

    private Brush.@Nullable Rule ruleOf(Priority priority) {
        return switch (priority) {
            case ALWAYS, CARVE -> null;
            case INTO_AIR -> (_, current) -> current == AIR;
            case OVER_SOFTER ->
                    (id, current) ->
                            current == AIR
                                    || (id != AIR
                                            && palette.material(current).density()
                                                    < palette.material(id).density());
            case PAINT_ONLY ->
                    (_, current) ->
                            current != AIR
                                    && palette.material(current).kind() != Material.Kind.LIQUID;
        };
    }

    /** Paints the parts of the primitive whose world ids pass a test. */
    private void paint(Sampling sampling, Brush.@Nullable Rule rule, IntPredicate test) {
        boolean carving = primitive.priority() == Priority.CARVE;
        var speckle = carving ? primitive.speckle.mixed(new int[0], 0) : primitive.speckle;
        Brush.Rule allowed =
                speckle.ids().length == 0
                        ? rule
                        : (id, current) ->
                                test.test(id) && (rule == null || rule.replaces(id, current));
        Canvas canvas = Magnifier.over(new Brush(grid, allowed), magnification);
        if (!speckle.isPlain()) {
            canvas = new SpeckledCanvas(canvas, speckle, sampling);
        }
        int[] ids = primitive.ids;
        boolean fine = level == primitive.grain().level();
        switch (fine || carving
                ? primitive.shape
                : primitive.outline(
                        Math.min(level - primitive.grain().level(), FringeFill.DEPTH))) {
            case ConvexSolid convex when fine && primitive.fringe.isPresent() ->
                    FringeFill.fill(
                            convex,
                            level,
                            primitive.fringe.getAsLong(),
                            cells,
                            canvas,
                            carving ? AIR : ids[0]);
            case ConvexSolid convex ->
                    ConvexFill.fill(convex, sampling, cells, canvas, carving ? AIR : ids[0]);
            case PlacedGrid placed ->
                    new GridFill(
                                    placed,
                                    sampling,
                                    carving ? new int[ids.length] : ids,
                                    id -> ids[id] != AIR && test.test(ids[id]),
                                    canvas)
                            .fill(cells);
        }
    }
}
