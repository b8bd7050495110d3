package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Change;
import org.ragnavoxel.cells.internal.LiveCells;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.MaterialTable;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.WorldSnapshot;

/** A blast, or edits that lie together, which one search deals with. */
final class Damage {
    /** Edits that lie within this many voxels of each other are searched together. */
    private static final int NEARBY_VOXELS = 8 * Units.VOXELS_PER_METRE;

    private static final int MOST_CHUNKS = 27;

    final @Nullable Explosion blast;

    /** Whether a search has been started, and its blast has hit the bodies. */
    boolean begun;

    private final List<LiveCells.Edit> edits = new ArrayList<>();
    private Box voxels;

    Damage(Explosion blast) {
        this.blast = blast;
        voxels = AttachedTerrain.voxelsAround(blast.centre(), blast.reach() + 1);
    }

    Damage(LiveCells.Edit edit) {
        blast = null;
        voxels = edit.change().voxels();
        edits.add(edit);
    }

    /** Takes an edit in too if it lies near, and returns whether it does. */
    boolean absorb(LiveCells.Edit edit) {
        Box both = new Change(voxels, 0).and(edit.change()).voxels();
        if (blast != null
                || !Fracture.grown(voxels, NEARBY_VOXELS).overlaps(edit.change().voxels())
                || both.touched(Units.CHUNK_LEVEL).count() > MOST_CHUNKS) {
            return false;
        }
        voxels = both;
        return edits.add(edit);
    }

    /** Takes a snapshot of all that a search may reach. */
    TerrainSnapshot surroundings(LiveCells cells) {
        int reach = (Fracture.REACH_METRES + 1) * Units.VOXELS_PER_METRE;
        return new TerrainSnapshot(cells).including(cells, Fracture.grown(voxels, reach));
    }

    /** Finds what it cuts off, on a worker. */
    Fracture search(TerrainSnapshot snapshot, MaterialTable materials, JobSystem jobs) {
        Fracture fracture = Fracture.ofWorld(snapshot, materials, voxels, jobs);
        if (blast != null) {
            fracture.blast(blast.pattern(Units.cellMetres(snapshot.level())));
        }
        for (LiveCells.Edit edit : edits) {
            VoxelVolume before = chunkBefore(edit, snapshot.level());
            if (before != null) {
                fracture.compare(before, edit.change().voxels());
            }
        }
        return fracture;
    }

    /** Returns the chunk that an edit changed, if it was in memory at a level or was uniform. */
    private static @Nullable VoxelVolume chunkBefore(LiveCells.Edit edit, int level) {
        VoxelVolume before = edit.chunkBefore();
        WorldSnapshot world = edit.cellsBefore();
        if (before != null || world == null) {
            return before != null && before.region().level() == level ? before : null;
        }
        Box changed = edit.change().voxels();
        Region chunk =
                Region.ofChunk(
                        ChunkCoord.ofVoxel(changed.minX(), changed.minY(), changed.minZ()), level);
        int id = world.classify(chunk);
        return id == VoxelVolume.MIXED
                ? null
                : new VolumeBuilder(world.palette(), chunk).fill(id).build();
    }
}
