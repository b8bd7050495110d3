package org.ragnavoxel.destruction.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.destruction.internal.load.UnfinishedDamage;
import org.ragnavoxel.destruction.internal.merge.MaterialMapping;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Has a save keep the damage that is still being searched or solved, and finds that again once it
 * is loaded. A save in the background cannot wait for it, and what was cut through would stand for
 * good.
 */
final class DamageSaving {
    /** Loaded damage waits for the terrain around it to settle, but for no more than this. */
    private static final int MOST_STEPS_WAITED = 600;

    private record Group(Author author, ChunkCoord chunk) {}

    private final World world;
    private final VoxelWorld terrain;
    private final MaterialMapping mapping;
    private final Query1<UnfinishedDamage> holders;

    /** The holders that stand for damage which is still under way here. */
    private final Set<Entity> own = new LinkedHashSet<>();

    private int stepsWaited;

    DamageSaving(World world, AttachedTerrain terrain) {
        this.world = world;
        this.terrain = terrain.voxels;
        mapping = new MaterialMapping(terrain.materials, terrain.voxels.finestLevel());
        holders = world.query(UnfinishedDamage.class);
    }

    /** Replaces its holders. It takes what lists the blocks of all unfinished damage. */
    void write(Consumer<BiConsumer<Author, VoxelVolume>> unfinished) {
        clear();
        Map<Group, List<VoxelVolume>> groups = new LinkedHashMap<>();
        unfinished.accept(
                (author, block) ->
                        groups.computeIfAbsent(
                                        new Group(author, VoxelBoxes.chunkOf(block.region())),
                                        _ -> new ArrayList<>())
                                .add(block));
        groups.forEach(
                (group, blocks) -> {
                    var middle =
                            new Vector3d(
                                    group.chunk.x() + 0.5,
                                    group.chunk.y() + 0.5,
                                    group.chunk.z() + 0.5);
                    own.add(
                            world.create(
                                    Transform.at(middle.mul(Units.CHUNK_METRES)),
                                    new UnfinishedDamage(group.author.id(), blocks)));
                });
    }

    /**
     * Destroys its holders, unless a query is under way. One that is unloaded counts as loaded
     * damage later.
     */
    void clear() {
        if (!own.isEmpty() && !world.isClosed() && !world.isIterating()) {
            own.stream().filter(world::alive).forEach(world::destroy);
            own.clear();
        }
    }

    boolean holdsAny() {
        return !own.isEmpty();
    }

    void step() {
        stepsWaited = anyLoaded() ? stepsWaited + 1 : 0;
    }

    /** Returns whether there is loaded damage to {@link #take}. */
    boolean isDue() {
        return anyLoaded()
                && !world.isIterating()
                && (stepsWaited > MOST_STEPS_WAITED || terrain.settled());
    }

    /** Hands over the blocks of all loaded damage, in the terrain's materials. */
    void take(BiConsumer<Author, VoxelVolume> blocks) {
        for (Entity holder : holders.entities()) {
            if (!own.contains(holder)) {
                UnfinishedDamage damage = world.get(holder, UnfinishedDamage.class);
                world.destroy(holder);
                for (VoxelVolume block : damage.replaced()) {
                    if (block.region().level() == terrain.finestLevel()) {
                        blocks.accept(new Author(damage.author()), mapping.convert(block));
                    }
                }
            }
        }
    }

    private boolean anyLoaded() {
        return !world.isClosed() && holders.count() > 0 && !own.containsAll(holders.entities());
    }
}
