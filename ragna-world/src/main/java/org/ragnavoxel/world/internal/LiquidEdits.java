package org.ragnavoxel.world.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.LiquidOverlay;

/**
 * Lets edits act on moving liquid, whose stored voxels are out of date. The liquids get the shape
 * of an edit that is plain data, and apply it to their own state. A function and the undo history
 * read the stored voxels, so for those the liquid is first stored where it is.
 */
final class LiquidEdits {
    private record Changed(long version, Box voxels) {}

    private final ChunkLookup lookup;
    private final UndoHistory history;
    private final int brickLevel;

    /** What has been edited since the overlay was made. The stored voxels are newer there. */
    private final ArrayDeque<Changed> recent = new ArrayDeque<>();

    LiquidEdits(ChunkLookup lookup, UndoHistory history, int finestLevel) {
        this.history = history;
        this.lookup = lookup;
        brickLevel = finestLevel + Units.BRICK_LEVEL;
    }

    /** Hears of each commit. */
    void changed(ChangeSet changes) {
        LiquidOverlay overlay = overlay();
        if (overlay != null && !changes.cause().equals(LiquidOverlay.CAUSE)) {
            for (ChunkChange chunk : changes.chunks()) {
                if (overlay.overlaps(chunk.minVoxel(), chunk.maxVoxel())) {
                    recent.add(new Changed(changes.version(), VoxelBoxes.changedBy(chunk)));
                }
            }
        }
    }

    /** Posts the shape of an edit that is about to be committed, if liquid moves in it. */
    void announce(Edit.Operation operation, Cause cause, Stroke stroke, ChangeFeed feed) {
        if (lookup.overlay != null && !hasFunction(operation) && !isPrepared(operation, cause)) {
            Box box = boxesOf(operation, stroke).stream().reduce(Box::union).orElse(null);
            if (box != null && lookup.overlay.overlaps(box.min(), box.max())) {
                feed.post(listener -> listener.painted(box.min(), box.max(), stroke.brush()));
            }
        }
    }

    /** Returns whether a new id for a voxel takes more than storing it. */
    boolean affects(int x, int y, int z, int id, Author author) {
        LiquidOverlay overlay = lookup.overlay;
        return overlay != null
                && (overlay.voxelAt(x, y, z, id) != id
                        || (history.of(author) != null
                                && lookup.voxelAt(x, y, z) != lookup.storedAt(x, y, z)));
    }

    /** Returns the stroke that has to come before an edit, or null. */
    @Nullable Stroke before(Edit edit, Stroke stroke) {
        boolean undoable = history.of(edit.author()) != null;
        Edit.Operation operation = edit.operation();
        if (overlay() == null
                || !(hasFunction(operation) || (undoable && !edit.cause().isConsequence()))) {
            return null;
        }
        boolean atOnce = stroke.manner() == Stroke.Manner.ON_THE_SPOT;
        return storing(boxesOf(operation, stroke), atOnce ? 0 : stroke.cubicMetres());
    }

    /** Returns the stroke that has to come before some changes are taken back, or null. */
    @Nullable Stroke before(Map<ChunkCoord, BlockChanges> changes) {
        if (overlay() == null) {
            return null;
        }
        List<Box> boxes = new ArrayList<>();
        changes.values().forEach(each -> boxes.add(each.bounds().scaled(1 << brickLevel)));
        return storing(boxes, 0);
    }

    /** Returns the edit that such a stroke stands for. */
    static Edit editOf(Stroke storing) {
        Box box = storing.bounds();
        // It is never called. A subscriber sends the voxels of a function, and not the function.
        var operation = new Edit.MapVoxels(box.min(), box.max(), (_, _, _, id) -> id);
        return new Edit(operation, LiquidOverlay.CAUSE, LiquidOverlay.AUTHOR);
    }

    private @Nullable Stroke storing(List<Box> boxes, double cubicMetres) {
        LiquidOverlay overlay = overlay();
        if (overlay == null) {
            return null;
        }
        Map<ChunkCoord, Box> wet = new LinkedHashMap<>();
        for (Box box : boxes) {
            Box bricks = box.touched(brickLevel).scaled(1 << brickLevel);
            bricks.touched(Units.CHUNK_LEVEL)
                    .forEach(
                            (x, y, z) -> {
                                var chunk = new ChunkCoord(x, y, z);
                                Box part = VoxelBoxes.voxelsOf(chunk).intersect(bricks);
                                if (overlay.overlaps(part.min(), part.max())) {
                                    wet.merge(chunk, part, Box::union);
                                }
                            });
        }
        List<Box> parts = List.copyOf(wet.values());
        List<Box> kept =
                recent.stream()
                        .map(Changed::voxels)
                        .filter(box -> parts.stream().anyMatch(box::overlaps))
                        .toList();
        return parts.isEmpty()
                ? null
                : new Stroke(
                        parts,
                        cubicMetres,
                        0,
                        Stroke.Manner.BY_CHUNK,
                        out ->
                                store(
                                        overlay,
                                        wet.get(VoxelBoxes.chunkOf(out.region())),
                                        kept,
                                        out));
    }

    private static void store(
            LiquidOverlay overlay, @Nullable Box voxels, List<Box> kept, VolumeBuilder out) {
        if (voxels == null) {
            return;
        }
        VoxelVolume stored = out.build();
        overlay.paint(out, voxels.min(), voxels.max());
        for (Box box : kept) {
            Box in = box.touched(out.region().level());
            out.pasteAt(
                    stored, in.minX(), in.minY(), in.minZ(), in.maxX(), in.maxY(), in.maxZ(), 0, 0,
                    0);
        }
    }

    /** Returns the overlay, and forgets the edits that it has taken in. */
    private @Nullable LiquidOverlay overlay() {
        LiquidOverlay overlay = lookup.overlay;
        while (!recent.isEmpty()
                && (overlay == null || recent.getFirst().version <= overlay.version())) {
            recent.remove();
        }
        return overlay;
    }

    private static boolean hasFunction(Edit.Operation operation) {
        return operation instanceof Edit.FillWhere
                || operation instanceof Edit.FillColumns
                || operation instanceof Edit.MapVoxels;
    }

    /** Such an edit was worked out from the stored voxels, and means only what it changes. */
    private static boolean isPrepared(Edit.Operation operation, Cause cause) {
        return cause.equals(LiquidOverlay.CAUSE)
                || (cause.isConsequence() && operation instanceof Edit.Replace);
    }

    /** A stroke's own boxes may be whole chunks. */
    private static List<Box> boxesOf(Edit.Operation operation, Stroke stroke) {
        List<Box> boxes =
                switch (operation) {
                    case Edit.Stamp stamp -> stamp.shapes().boxes();
                    case Edit.Patch patch -> patch.voxels().boxes();
                    case Edit.Replace replace ->
                            replace.volumes().stream()
                                    .map(volume -> VoxelBoxes.voxelsOf(volume.region()))
                                    .toList();
                    default -> stroke.boxes();
                };
        Box bounds = stroke.bounds();
        return boxes.stream().map(bounds::intersect).filter(box -> !box.isEmpty()).toList();
    }
}
