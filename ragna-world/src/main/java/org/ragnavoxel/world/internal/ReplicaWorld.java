package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.ecs.Update;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelPatch;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.fill.Brush;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.EditAuthority;
import org.ragnavoxel.world.LiquidOverlay;
import org.ragnavoxel.world.UndoAction;
import org.ragnavoxel.world.VoxelReplica;

/** What a world does in place of editing once it is a {@link VoxelReplica}. */
final class ReplicaWorld implements VoxelReplica {
    private final WorldCore core;
    private final WorldCore.Ground ground;
    private final Strokes strokes;
    private final Painter painter;
    private final Committer committer;
    private final VoxelBuffer buffer;
    private final Consumer<ChunkCoord> whenReplaced;

    EditAuthority authority;

    ReplicaWorld(
            WorldCore core,
            WorldCore.Ground ground,
            Strokes strokes,
            Painter painter,
            Committer committer,
            VoxelBuffer buffer,
            EditAuthority authority,
            Consumer<ChunkCoord> whenReplaced) {
        this.core = core;
        this.ground = ground;
        this.strokes = strokes;
        this.painter = painter;
        this.committer = committer;
        this.buffer = buffer;
        this.authority = authority;
        this.whenReplaced = whenReplaced;
    }

    CompletableFuture<List<Chunk>> submit(Edit edit, Stroke stroke, @Nullable UndoAction tied) {
        if (edit.cause().isConsequence()) {
            return core.futures.completed(List.of());
        }
        List<Chunk> predicted;
        if (isPlain(edit.operation())) {
            predicted = authority.submit(edit);
        } else {
            Set<ChunkCoord> coords = stroke.chunks();
            if (stroke.manner() == Stroke.Manner.ON_THE_SPOT) {
                core.editor.requireAtHand(coords);
            }
            ChunkCoord coarse = firstCoarse(coords);
            if (coarse != null) {
                return CompletableFuture.failedFuture(
                        new IllegalStateException(
                                "This edit needs the voxels of %s, which have not arrived in full detail"
                                        .formatted(coarse)));
            }
            painter.requireRoom(stroke);
            predicted = submitPainted(edit, stroke, coords);
        }
        if (tied != null) {
            long version = core.changed.version();
            committer.feed.postFirst(() -> tied.committed(version));
        }
        committer.feed.deliver();
        return core.futures.completed(predicted);
    }

    @Nullable ChunkCoord firstCoarse(Set<ChunkCoord> coords) {
        return coords.stream()
                .filter(coord -> core.changed.coarse(coord) != null)
                .findFirst()
                .orElse(null);
    }

    /** Returns whether an authority takes an operation as it is, and not as its voxels. */
    private static boolean isPlain(Edit.Operation operation) {
        return switch (operation) {
            case Edit.SetVoxel _, Edit.FillBox _, Edit.FillSphere _, Edit.Patch _ -> true;
            case Edit.Stamp stamp -> !stamp.shapes().hasGrid();
            default -> false;
        };
    }

    /**
     * Hands the authority what a stroke changes of what the player sees, moving liquid included.
     */
    private List<Chunk> submitPainted(Edit edit, Stroke stroke, Set<ChunkCoord> coords) {
        LiquidOverlay liquid = core.lookup.overlay;
        Box box = stroke.bounds();
        if (liquid == null || !liquid.overlaps(box.min(), box.max())) {
            return submitVoxels(
                    painter.paintChunks(stroke, coords, true), edit.cause(), edit.author());
        }
        var changes =
                VoxelPatch.builder(ground.terrain().palette(), ground.terrain().finestLevel());
        Consumer<VolumeBuilder> brush =
                out -> {
                    liquid.paint(out, box.min(), box.max());
                    VoxelVolume shown = out.build();
                    stroke.brush().accept(out);
                    changes.addChanges(shown, out.build());
                };
        var _ =
                painter.paintChunks(
                        new Stroke(stroke.boxes(), 0, 0, stroke.manner(), brush), coords, false);
        VoxelPatch patch = changes.build();
        return patch.blockCount() == 0
                ? List.of()
                : authority.submit(new Edit(new Edit.Patch(patch), edit.cause(), edit.author()));
    }

    /** Hands the authority the voxels that some chunks would change by. */
    List<Chunk> submitVoxels(List<ChunkEdit> edits, Cause cause, Author author) {
        if (edits.isEmpty()) {
            return List.of();
        }
        var patch = VoxelPatch.builder(ground.terrain().palette(), ground.terrain().finestLevel());
        edits.forEach(edit -> patch.addChanges(edit.before().voxels(), edit.after().voxels()));
        return authority.submit(new Edit(new Edit.Patch(patch.build()), cause, author));
    }

    @Override
    public List<ChunkCoord> chunks() {
        core.guard.requireOpen();
        return core.changed.cells().changedChunks();
    }

    @Override
    public Optional<VoxelVolume> held(ChunkCoord chunk) {
        core.guard.requireOpen();
        return Optional.ofNullable(core.changed.held(chunk)).map(Chunk::voxels);
    }

    /** A lazy chunk of the rings is unedited, and its blocks need then be generated only once. */
    @Override
    public VoxelVolume generated(ChunkCoord chunk) {
        core.guard.requireOpen();
        VoxelVolume loaded =
                core.changed.index().get(chunk) == null ? ground.loaded().fullDetail(chunk) : null;
        return loaded != null && loaded.grid().isLazy()
                ? loaded
                : core.changed.cells().generatedChunk(chunk);
    }

    @Override
    public Brush brush(Edit.Operation operation) {
        core.guard.requireOpen();
        Stroke stroke = strokes.of(operation);
        return new Brush() {
            @Override
            public Set<ChunkCoord> chunks() {
                return stroke.chunks();
            }

            @Override
            public VoxelVolume paint(VoxelVolume chunk) {
                VolumeBuilder out = chunk.toBuilder();
                stroke.brush().accept(out);
                return out.build();
            }
        };
    }

    @Override
    public List<Chunk> commit(List<Update> updates, Cause cause, Author author) {
        try (var _ = enter()) {
            List<ChunkEdit> edits = new ArrayList<>();
            long growth = 0;
            for (Update update : updates) {
                ChunkCoord coord = requireInWorld(Chunk.of(update.cells()));
                if (core.changed.coarse(coord) != null) {
                    throw new IllegalStateException(coord + " is not held in full detail");
                }
                Chunk held = core.changed.held(coord);
                ChunkEdit edit =
                        ChunkEdit.of(
                                held != null ? held : Chunk.of(update.generated()),
                                update.cells(),
                                VoxelBoxes.voxelsOf(coord));
                if (edit != null) {
                    edits.add(edit);
                    growth += edit.blocks().growth();
                }
            }
            if (growth > 0) {
                core.memory.require(growth);
            }
            committer.advance(edits, cause, author, Optional.empty());
            return ChunkEdit.chunksOf(edits);
        }
    }

    @Override
    public void load(Chunk chunk) {
        try (var _ = enter()) {
            ChunkCoord coord = requireInWorld(chunk);
            core.memory.require(chunk.voxels().bytes());
            replace(coord, chunk);
        }
    }

    @Override
    public void unload(ChunkCoord chunk) {
        try (var _ = enter()) {
            if (core.changed.index().get(chunk) != null) {
                replace(chunk, null);
            }
        }
    }

    private void replace(ChunkCoord coord, @Nullable Chunk chunk) {
        synchronized (committer.lock) {
            core.changed.replace(coord, chunk);
        }
        whenReplaced.accept(coord);
        core.lookup.forget();
        committer.feed.post(listener -> listener.reloaded(coord));
    }

    private EditGuard enter() {
        core.guard.requireOpen();
        if (!buffer.isEmpty()) {
            throw new IllegalStateException("Publish the single voxels before changing a replica");
        }
        return core.guard.enterToEdit();
    }

    private ChunkCoord requireInWorld(Chunk chunk) {
        ChunkCoord coord = chunk.coord();
        VoxelVolume cells = chunk.voxels();
        if (!strokes.contains(coord)
                || cells.region().level() < ground.terrain().finestLevel()
                || !cells.palette().equals(ground.terrain().palette())) {
            throw new IllegalArgumentException(
                    chunk + " lies outside the world, is too fine for it, or has another palette");
        }
        return coord;
    }
}
