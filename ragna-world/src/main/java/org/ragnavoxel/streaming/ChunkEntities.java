package org.ragnavoxel.streaming;

import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Keeps an entity for each resident chunk. A game may destroy one; it comes back when it changes.
 */
final class ChunkEntities {
    private final World world;
    private final Map<ChunkCoord, Entity> entities = new LinkedHashMap<>();
    private final Vector3i origin;

    ChunkEntities(World world, Vector3ic origin) {
        this.world = world;
        this.origin = new Vector3i(origin);
    }

    int count() {
        return entities.size();
    }

    void put(ChunkCoord coord, VoxelVolume voxels) {
        Entity entity = entities.get(coord);
        if (entity != null && world.alive(entity) && world.has(entity, ChunkVoxelsRef.class)) {
            world.set(entity, new ChunkVoxelsRef(voxels));
        } else {
            remove(coord);
            entities.put(coord, world.create(coord, new ChunkVoxelsRef(voxels), place(coord)));
        }
    }

    void remove(ChunkCoord coord) {
        Entity entity = entities.remove(coord);
        if (entity != null && world.alive(entity)) {
            world.destroy(entity);
        }
    }

    void setOrigin(Vector3ic blocks) {
        if (origin.equals(blocks.x(), blocks.y(), blocks.z())) {
            return;
        }
        origin.set(blocks);
        entities.forEach(
                (coord, entity) -> {
                    if (world.alive(entity) && world.has(entity, ChunkRender.class)) {
                        world.set(entity, place(coord));
                    }
                });
    }

    private ChunkRender place(ChunkCoord coord) {
        return new ChunkRender(
                (float) (coord.x() * Units.CHUNK_METRES - origin.x),
                (float) (coord.y() * Units.CHUNK_METRES - origin.y),
                (float) (coord.z() * Units.CHUNK_METRES - origin.z));
    }
}
