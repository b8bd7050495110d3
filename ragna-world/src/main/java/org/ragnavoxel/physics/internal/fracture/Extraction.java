package org.ragnavoxel.physics.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.Matter;
import org.ragnavoxel.physics.internal.shape.Solid;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Moves the cells of groups that fall out of their blocks. Several threads may do so at once. */
final class Extraction {
    /** Two cubic metres. */
    private static final int LARGE_BRICKS = 1024;

    private final Matter matter;
    private final int level;
    private final Consumer<VoxelVolume> onLarge;

    Extraction(Matter matter, int level, Consumer<VoxelVolume> onLarge) {
        this.onLarge = onLarge;
        this.matter = matter;
        this.level = level;
    }

    /** Copies a group into a volume of its own, whose lowest brick is at zero. */
    @Nullable Fragment copy(Group group) {
        var min = new Vector3i(Integer.MAX_VALUE);
        var max = new Vector3i(Integer.MIN_VALUE);
        var at = new Vector3i();
        for (Part part : group.parts) {
            at.set(
                    part.site.brickX(part.brick),
                    part.site.brickY(part.brick),
                    part.site.brickZ(part.brick));
            min.min(at);
            max.max(at);
        }
        for (Clump clump : group.clumps) {
            min.min(at.set(clump.x, clump.y, clump.z).mul(4));
            max.max(at.add(3, 3, 3));
        }
        max.sub(min).add(1, 1, 1).mul(EDGE);
        var out =
                new VolumeBuilder(
                        matter.palette(), new Region(level, 0, 0, 0, max.x, max.y, max.z));
        GridBuilder grid = GridBuilder.of(out);
        long[] soft = new long[EDGE];
        long[] scratch = new long[EDGE];
        for (Part part : group.parts) {
            copy(part.site, part.brick, part.mask, grid, min, scratch);
        }
        for (Clump clump : group.clumps) {
            for (int index = 0; index < Clump.BRICKS; index++) {
                if (clump.site.selectSoft(clump.brick(index), soft)) {
                    copy(clump.site, clump.brick(index), soft, grid, min, scratch);
                }
            }
        }
        VoxelVolume cells = out.build();
        if (group.parts.size() + Clump.BRICKS * group.clumps.size() >= LARGE_BRICKS) {
            onLarge.accept(cells);
        }
        Solid solid = Solid.of(cells, matter, null);
        double brickMetres = EDGE * out.region().cellMetres();
        return solid == null
                ? null
                : new Fragment(solid, new Vector3d(min).mul(brickMetres).add(solid.pivot()));
    }

    /** Returns a site's block without what is destroyed or falls. */
    VoxelVolume remainder(Site site) {
        var out =
                new VolumeBuilder(
                        matter.palette(),
                        Region.cube(level, site.x << 6, site.y << 6, site.z << 6, Block.CELLS));
        VoxelVolume source = site.source();
        if (source != null) {
            out.paste(source);
        }
        GridBuilder grid = GridBuilder.of(out);
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            long[] carved = site.carved(brick);
            if (carved != null) {
                erase(site, brick, carved, grid);
            }
            Part[] parts = site.knownParts(brick);
            for (int i = 0; parts != null && i < parts.length; i++) {
                Group group = parts[i].group;
                if (group != null && group.leaves()) {
                    erase(site, brick, parts[i].mask, grid);
                }
            }
        }
        long[] soft = new long[EDGE];
        for (Clump clump : site.clumps) {
            if (clump != null && clump.owner != null && clump.owner.leaves()) {
                for (int index = 0; index < Clump.BRICKS; index++) {
                    if (site.selectSoft(clump.brick(index), soft)) {
                        erase(site, clump.brick(index), soft, grid);
                    }
                }
            }
        }
        return out.build();
    }

    private static void erase(Site site, int brick, long[] mask, GridBuilder grid) {
        grid.paintBrick(
                site.brickX(brick), site.brickY(brick), site.brickZ(brick), mask, Palette.AIR);
    }

    private void copy(
            Site site, int brick, long[] mask, GridBuilder to, Vector3i min, long[] scratch) {
        int x = site.brickX(brick) - min.x;
        int y = site.brickY(brick) - min.y;
        int z = site.brickZ(brick) - min.z;
        Block block = site.block();
        if (block.brickId(brick) != MIXED) {
            to.paintBrick(x, y, z, mask, block.brickId(brick));
            return;
        }
        for (int index = 0; index < block.idCount(brick); index++) {
            int id = block.id(brick, index);
            if (matter.is(id, Matter.SOLID)) {
                block.select(brick, other -> other == id, scratch);
                for (int layer = 0; layer < EDGE; layer++) {
                    scratch[layer] &= mask[layer];
                }
                to.paintBrick(x, y, z, scratch, id);
            }
        }
    }
}
