package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.TerrainSnapshot;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Finds room for a character that is deep in the ground, in ever coarser cells around it. */
public final class OpenSpace {
    /** Cells of 25 cm, which show 7 m around it, up to cells of 1 m, which show 28 m. */
    private static final int FIRST_LEVEL = 4;

    private static final int LAST_LEVEL = 6;
    private static final int REACH_CELLS = 28;

    /** How often it looks again further up, in one search. */
    private static final int MOST_RISES = 16;

    private final AttachedTerrain terrain;
    private final TerrainSnapshot world;
    private final double radius;
    private final double height;
    private final double lowest;

    /** Takes the least height that the feet may have. */
    public OpenSpace(AttachedTerrain terrain, double radius, double height, double lowest) {
        this.terrain = terrain;
        this.radius = radius;
        this.height = height;
        this.lowest = lowest;
        world = new TerrainSnapshot(terrain.voxels);
    }

    /** Returns a place for the feet, or if there is none, where to go on searching. */
    public Vector3d nearestTo(Vector3dc feet) {
        var from = new Vector3d(feet);
        for (int round = 0; round < MOST_RISES; round++) {
            int level = Math.max(world.level(), Math.min(FIRST_LEVEL + round, LAST_LEVEL));
            Vector3d found = search(level, from);
            if (found != null) {
                return found;
            }
            from.y += FIRST_LEVEL + round < LAST_LEVEL ? 0 : REACH_CELLS * Units.cellMetres(level);
        }
        return from;
    }

    private @Nullable Vector3d search(int level, Vector3dc feet) {
        double cell = Units.cellMetres(level);
        Region region =
                Region.cube(
                        level,
                        cornerFor(feet.x() / cell),
                        cornerFor(feet.y() / cell),
                        cornerFor(feet.z() / cell),
                        64);
        VoxelVolume cells = world.generate(region);
        if (cells.uniformId() != VoxelVolume.MIXED
                && terrain.materials.is(cells.uniformId(), PhysicsMaterials.HARD)) {
            return null;
        }
        // Coarse cells make a room look smaller than it is.
        int wide = Math.min(REACH_CELLS, (int) Math.ceil(2 * radius / cell));
        int tall = Math.clamp((int) (height / cell), 1, REACH_CELLS);
        Vector3d best = null;
        var place = new Vector3d();
        double least = REACH_CELLS * cell;
        for (int y = region.maxY() - tall; y >= region.minY(); y--) {
            for (int z = region.minZ(); z <= region.maxZ() - wide; z++) {
                for (int x = region.minX(); x <= region.maxX() - wide; x++) {
                    place.set(x + wide / 2.0, y, z + wide / 2.0).mul(cell);
                    if (place.distanceSquared(feet) < least * least
                            && place.y >= lowest
                            && isOpen(cells, new Box(x, y, z, x + wide, y + tall, z + wide))
                            && terrain.isWithinLimits(place)) {
                        best = new Vector3d(place);
                        least = place.distance(feet);
                    }
                }
            }
        }
        // Straight up or down is the shortest way of all to a cell above or below.
        if (best != null && best.distance(feet.x(), best.y, feet.z()) < cell) {
            best.set(feet.x(), best.y, feet.z());
        }
        return best;
    }

    private boolean isOpen(VoxelVolume cells, Box box) {
        for (int y = box.minY(); y < box.maxY(); y++) {
            for (int z = box.minZ(); z < box.maxZ(); z++) {
                for (int x = box.minX(); x < box.maxX(); x++) {
                    if (terrain.materials.is(cells.get(x, y, z), PhysicsMaterials.HARD)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private static int cornerFor(double cells) {
        return ((int) Math.floor(cells) - REACH_CELLS) & -8;
    }
}
