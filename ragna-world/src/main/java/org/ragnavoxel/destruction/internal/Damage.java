package org.ragnavoxel.destruction.internal;

import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelWorld;

/** A blast, or edits that lie together, which one search deals with. */
abstract sealed class Damage permits BlastDamage, EditDamage {
    final Author author;
    Box voxels;

    /** Whether a search has been started, after which a worker may be reading it. */
    boolean begun;

    boolean queued;

    /** How many deliberate edits there had been when it was done. */
    long editsBefore;

    /** Whether the terrain has the result of its search. */
    boolean resolved;

    /** How many searches in a row have thrown. */
    int failures;

    /** How many searches in a row have been overtaken by other edits. */
    int overtaken;

    Damage(Author author, Box voxels) {
        this.author = author;
        this.voxels = voxels;
    }

    abstract Cause cause();

    /** Finds what it cuts off, on a worker. */
    abstract void applyTo(Fracture fracture, int level);

    /** Returns about how much heap it keeps alive. */
    abstract long bytes();

    boolean needsSearch() {
        return !resolved;
    }

    /** Takes a snapshot of all that a search may reach. */
    final TerrainSnapshot surroundings(VoxelWorld terrain) {
        int reach = (Fracture.REACH_METRES + 1) * Units.VOXELS_PER_METRE;
        return new TerrainSnapshot(terrain).including(terrain, Fracture.grown(voxels, reach));
    }
}
