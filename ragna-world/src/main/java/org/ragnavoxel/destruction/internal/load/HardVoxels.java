package org.ragnavoxel.destruction.internal.load;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Block;

/** Tells which points of a terrain are hard. For one thread. */
final class HardVoxels {
    private final PhysicsMaterials materials;
    private final double cellMetres;
    private final Function<GridPoint, Block> source;
    private final Map<GridPoint, Block> blocks = new HashMap<>();

    HardVoxels(BlockSource terrain, PhysicsMaterials materials) {
        this.materials = materials;
        cellMetres = Units.cellMetres(terrain.level());
        source = LoadSolver.blocksOf(terrain);
    }

    boolean contains(Vector3dc metres) {
        int x = (int) Math.floor(metres.x() / cellMetres);
        int y = (int) Math.floor(metres.y() / cellMetres);
        int z = (int) Math.floor(metres.z() / cellMetres);
        Block block = blocks.computeIfAbsent(new GridPoint(x, y, z).coarser(6), source);
        return materials.is(block.get(x, y, z), PhysicsMaterials.HARD);
    }
}
