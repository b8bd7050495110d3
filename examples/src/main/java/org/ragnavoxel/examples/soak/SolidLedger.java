package org.ragnavoxel.examples.soak;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsStats;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeListener;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/**
 * Checks that each solid voxel which destruction takes from the terrain is in a piece, loaded or
 * not, or is counted as destroyed or as dust.
 */
final class SolidLedger implements Rewindable, ChangeListener {
    private final World world;
    private final Physics physics;
    private final Faults faults;
    private final Set<String> causes = new TreeSet<>();

    /** The voxels of each piece that has been unloaded since the last quick-load. */
    private final Map<Entity, Long> away = new HashMap<>();

    private long unloaded;
    private long expected;
    private boolean comparable;

    SolidLedger(World world, Physics physics, Faults faults) {
        this.world = world;
        this.physics = physics;
        this.faults = faults;
        var _ = SavedEntities.of(world).onUnload(this::noteUnload);
        var _ = SavedEntities.of(world).onLoad(this::noteLoad);
    }

    /** Counts the voxels of a world's loaded pieces. */
    static long inPieces(World world) {
        return world.query(Debris.class).entities().stream()
                .mapToLong(piece -> voxelsOf(world, piece))
                .sum();
    }

    @Override
    public void changed(ChangeSet changes) {
        Cause cause = changes.cause();
        causes.add(cause.name());
        // An undo takes back digs and pieces as one change.
        comparable &= !cause.equals(Cause.UNDO) && !cause.equals(Cause.REDO);
        if (DestructionCauses.contains(cause)) {
            for (ChunkChange chunk : changes.chunks()) {
                Palette palette = chunk.after().voxels().palette();
                for (ChunkChange.BlockChange block : chunk.blocks()) {
                    expected += openIn(block.after(), palette) - openIn(block.before(), palette);
                }
            }
        }
    }

    /** Compares what has happened since the last call. */
    void check() {
        if (!comparable) {
            forgetUndone();
        }
        PhysicsStats stats = physics.stats();
        long found = inPieces(world) + unloaded + stats.destroyedVoxels() + stats.dustVoxels();
        if (comparable && found != expected) {
            faults.add("%d solid voxels are lost, after %s".formatted(expected - found, causes));
        }
        if (unloaded < 0) {
            faults.add("More voxels of pieces were loaded than had been unloaded");
        }
        expected = found;
        comparable = true;
        causes.clear();
    }

    /** Returns the voxels of the pieces that only the save has. */
    long unloaded() {
        return unloaded;
    }

    @Override
    public Runnable mark() {
        long all = unloaded + inPieces(world);
        return () -> {
            unloaded = all - inPieces(world);
            away.clear();
            comparable = false;
        };
    }

    private void noteUnload(Entity root) {
        away.put(root, voxelsOf(world, root));
        unloaded += voxelsOf(world, root);
    }

    private void noteLoad(Entity root) {
        away.remove(root);
        unloaded -= voxelsOf(world, root);
    }

    /** An undo removes an unloaded piece without loading it. */
    private void forgetUndone() {
        for (Entity piece : List.copyOf(away.keySet())) {
            if (!world.isReserved(piece)) {
                unloaded -= away.getOrDefault(piece, 0L);
                away.remove(piece);
            }
        }
    }

    private static long voxelsOf(World world, Entity entity) {
        return world.has(entity, Debris.class) ? world.get(entity, Debris.class).voxels() : 0;
    }

    private static long openIn(VoxelBlock block, Palette palette) {
        long open = block.count(Palette.AIR);
        for (int id = 1; id < palette.size(); id++) {
            if (palette.material(id).kind() == Material.Kind.LIQUID) {
                open += block.count(id);
            }
        }
        return open;
    }
}
