package org.ragnavoxel.physics.internal.liquid;

import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundTiles;
import org.ragnavoxel.physics.internal.ground.TileLiquid;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** The liquid voxels of a terrain as its tiles have them, but for those that are on the move. */
final class StillLiquids implements Liquids {
    private static final int LOOKS = 4;

    private final AttachedTerrain terrain;
    private final GroundTiles ground;
    private final Palette palette;
    private final double cellMetres;
    private final double tilesPerMetre;

    // The tile of the last look, which most looks share.
    private int tileX = Integer.MIN_VALUE;
    private int tileY;
    private int tileZ;
    private @Nullable TileLiquid tile;

    /** The surface that was found last, which is tried first. */
    private double lastLevel;

    StillLiquids(AttachedTerrain terrain) {
        this.terrain = terrain;
        ground = terrain.ground.tiles;
        palette = terrain.materials.palette();
        cellMetres = Units.cellMetres(terrain.voxels.finestLevel());
        tilesPerMetre = 1 / (ground.cellMetres() * SectionKey.CELLS);
    }

    @Override
    public boolean mayWet(Vector3dc min, Vector3dc max) {
        tileX = Integer.MIN_VALUE;
        if (!ground.hasLiquid()) {
            return false;
        }
        for (int y = tileAt(min.y()); y <= tileAt(max.y()); y++) {
            for (int z = tileAt(min.z()); z <= tileAt(max.z()); z++) {
                for (int x = tileAt(min.x()); x <= tileAt(max.x()); x++) {
                    TileLiquid liquid = ground.liquidIn(x, y, z);
                    if (liquid != null && liquid.topMetres() > min.y()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    @Override
    public boolean probe(double x, double z, double lowY, double highY, Sample found) {
        // From the top down, since the bottom may lie in the ground.
        int looks = highY - lowY < cellMetres ? 1 : LOOKS;
        double dry = highY;
        for (int look = 0; look <= looks; look++) {
            double y = highY + (lowY - highY) * look / looks;
            int id = idAt(x, y, z);
            if (id != Palette.AIR) {
                found.level = look == 0 ? highY : surfaceBetween(x, z, y, dry);
                found.id = id;
                found.density = palette.material(id).density();
                found.current.zero();
                return true;
            }
            dry = y;
        }
        return false;
    }

    private double surfaceBetween(double x, double z, double wetY, double dryY) {
        long wet = (long) Math.floor(wetY / cellMetres);
        long dry = (long) Math.floor(dryY / cellMetres);
        long guess = Math.round(lastLevel / cellMetres);
        while (dry - wet > 1) {
            long next = Math.clamp(guess, wet + 1, dry - 1);
            next = guess > wet && guess <= dry ? next : (wet + dry) >> 1;
            if (idAt(x, (next + 0.5) * cellMetres, z) != Palette.AIR) {
                wet = next;
            } else {
                dry = next;
            }
        }
        lastLevel = dry * cellMetres;
        return lastLevel;
    }

    private int idAt(double x, double y, double z) {
        if (tileAt(x) != tileX || tileAt(y) != tileY || tileAt(z) != tileZ) {
            tileX = tileAt(x);
            tileY = tileAt(y);
            tileZ = tileAt(z);
            tile = ground.liquidIn(tileX, tileY, tileZ);
        }
        int id = tile == null || y >= tile.topMetres() ? Palette.AIR : tile.idAt(x, y, z);
        return id == Palette.AIR || terrain.moving.replaces(id, x, y, z) ? Palette.AIR : id;
    }

    private int tileAt(double metres) {
        return (int) Math.floor(metres * tilesPerMetre);
    }
}
