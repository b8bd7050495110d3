package org.ragnavoxel.destruction.internal;

import java.util.function.Consumer;
import org.ragnavoxel.destruction.internal.fracture.Fracture;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelWorld;

/** A strike, cracks, or edits that lie together, which one search deals with. */
abstract sealed class PendingDamage permits CrackDamage, EditDamage, StrikeDamage {
    final Author author;
    Box voxels;

    /** Whether a search has been started, after which a worker may be reading it. */
    boolean begun;

    boolean queued;

    /** How many deliberate edits there had been when it was done. */
    long editsBefore;

    /** How many undos there had been then. */
    long undosBefore;

    /** Whether an undo has called it off. */
    boolean cancelled;

    /** Whether the terrain has the result of its search. */
    boolean resolved;

    /** How many searches in a row have thrown. */
    int failures;

    /** How many searches in a row have been overtaken by other edits. */
    int overtaken;

    PendingDamage(Author author, Box voxels) {
        this.author = author;
        this.voxels = voxels;
    }

    abstract Cause cause();

    /** Finds what it cuts off, on a worker. */
    abstract void applyTo(Fracture fracture, PhysicsMaterials materials, int level);

    /** Returns about how much heap it keeps alive. */
    abstract long bytes();

    /** Lists the blocks as they were before it, if the terrain has it already. */
    void forEachReplaced(Consumer<VoxelVolume> block) {}

    /** Returns how hard it is, for an event. */
    double speed() {
        return 0;
    }

    /**
     * Returns whether it came of a state that an undo does away with, and is then not done again.
     */
    boolean followsFromMotion() {
        return false;
    }

    void withdraw() {
        cancelled = true;
    }

    final boolean needsSearch() {
        return !resolved && !cancelled;
    }

    /** Returns the voxels that a search may read or change. */
    final Box reach() {
        return voxels.grown((Fracture.REACH_METRES + 1) * Units.VOXELS_PER_METRE);
    }

    /** Takes a snapshot of all that a search may reach. */
    final TerrainSnapshot surroundings(VoxelWorld terrain) {
        return new TerrainSnapshot(terrain).including(terrain, reach());
    }
}
