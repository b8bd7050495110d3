package org.ragnavoxel.cells.internal;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;
import org.ragnavoxel.world.WorldView;

/** A voxel world as physics sees it. For the thread that edits it. */
public final class LiveCells {
    /** A change to one chunk. */
    public record Edit(
            Change change,
            @Nullable VoxelVolume chunkBefore,
            @Nullable WorldSnapshot cellsBefore,
            long version) {}

    /** The colliders in one chunk. */
    public record Colliders(int tiles, int triangles, int building) {
        public static final Colliders NONE = new Colliders(0, 0, 0);
    }

    /** Follows a world. */
    public interface Listener {
        void changed(Edit edit);

        void closing();

        Colliders collidersIn(ChunkCoord chunk);
    }

    private final VoxelWorld world;
    private final WorldSnapshot first;
    private @Nullable Listener listener;
    private @Nullable Subscription subscription;

    private LiveCells(VoxelWorld world) {
        this.world = world;
        first = world.snapshot();
    }

    public static LiveCells of(VoxelWorld world) {
        return new LiveCells(world);
    }

    public @Nullable Listener listener() {
        return listener;
    }

    public void setListener(@Nullable Listener next) {
        if (subscription != null) {
            subscription.close();
        }
        listener = next;
        subscription = next == null ? null : world.subscribe(new Relay(next));
    }

    private final class Relay implements ChangeListener {
        private final Listener to;

        Relay(Listener to) {
            this.to = to;
        }

        @Override
        public void changed(ChangeSet changes) {
            boolean restores =
                    changes.cause().equals(Cause.UNDO) || changes.cause().equals(Cause.REDO);
            for (ChunkChange chunk : changes.chunks()) {
                Box voxels = VoxelBoxes.between(chunk.minVoxel(), chunk.maxVoxel());
                int shift = Math.min(6 + world.finestLevel(), 10);
                var change = new Change(voxels.touched(shift).scaled(1 << shift), 0);
                to.changed(
                        new Edit(
                                change,
                                chunk.before().voxels(),
                                restores ? null : first,
                                changes.version()));
            }
        }

        @Override
        public void reloaded(ChunkCoord chunk) {
            to.changed(new Edit(Change.ofChunk(chunk, 0), null, null, world.version()));
        }

        @Override
        public void closing() {
            to.closing();
        }
    }

    public WorldSnapshot cells() {
        return world.snapshot();
    }

    public long version() {
        world.publish();
        return world.version();
    }

    public @Nullable VoxelVolume resident(ChunkCoord chunk) {
        VoxelVolume cells = world.chunkAt(chunk.x(), chunk.y(), chunk.z());
        return cells != null && cells.region().level() == world.finestLevel() ? cells : null;
    }

    public @Nullable ChunkBounds limits() {
        return world.limits().orElse(null);
    }

    public boolean isBeingEdited(ChunkCoord chunk) {
        return world.hasPendingEdits(chunk);
    }

    public CompletableFuture<?> paint(List<VoxelVolume> blocks) {
        return world.submit(
                org.ragnavoxel.world.Edit.of(new org.ragnavoxel.world.Edit.Replace(blocks)));
    }

    public void finishEdits() {
        world.flushEdits();
    }

    public long shownVersion() {
        return world.view().map(WorldView::shownVersion).orElse(Long.MAX_VALUE);
    }

    public boolean isDrawn() {
        return world.view().isPresent();
    }

    public void syncScene(World ecs) {
        if (isDrawn() && world.limits().isPresent()) {
            world.update(ecs);
            world.awaitWork();
        }
    }

    public void hideFrom(long version) {
        world.view().ifPresent(view -> view.holdBackFrom(version));
    }

    public List<Vector3dc> foci() {
        return world.foci();
    }
}
