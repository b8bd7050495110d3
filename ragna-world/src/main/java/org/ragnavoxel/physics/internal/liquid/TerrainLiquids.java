package org.ragnavoxel.physics.internal.liquid;

import org.joml.Vector3dc;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/** All the liquids of a terrain: those that move, with their currents, and the still ones. */
public final class TerrainLiquids implements Liquids {
    private final AttachedTerrain terrain;
    private final StillLiquids still;
    private final MovingLiquids.Found moving = new MovingLiquids.Found();

    public TerrainLiquids(AttachedTerrain terrain) {
        this.terrain = terrain;
        still = new StillLiquids(terrain);
    }

    @Override
    public boolean mayWet(Vector3dc min, Vector3dc max) {
        return still.mayWet(min, max) || terrain.moving.touches(min, max);
    }

    @Override
    public boolean probe(double x, double z, double lowY, double highY, Sample found) {
        if (!terrain.moving.probe(x, z, lowY, highY, moving)) {
            return still.probe(x, z, lowY, highY, found);
        }
        found.level = Math.min(moving.surface, highY);
        found.id = moving.id;
        found.density = terrain.materials.palette().material(moving.id).density();
        found.current.set(moving.current);
        return true;
    }
}
