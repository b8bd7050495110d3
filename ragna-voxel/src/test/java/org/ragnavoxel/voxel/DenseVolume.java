package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ragnavoxel.voxel.internal.storage.Box;

/** The slow, obvious model of a volume: an array, with air all around it. */
public final class DenseVolume {
    /** 1,500 materials, of which ids 3 and 4 are not opaque. */
    public static final Palette PALETTE = palette();

    public final Region region;
    private final char[] ids;

    public DenseVolume(Region region) {
        this.region = region;
        ids = new char[region.sizeX() * region.sizeY() * region.sizeZ()];
    }

    private static Palette palette() {
        List<Material> materials = new ArrayList<>();
        for (int id = 1; id <= 1500; id++) {
            Material.Kind kind =
                    switch (id) {
                        case 3 -> Material.Kind.LIQUID;
                        case 4 -> Material.Kind.TRANSLUCENT;
                        default -> Material.Kind.OPAQUE;
                    };
            materials.add(Material.builder("m" + id).kind(kind).build());
        }
        return Palette.of(materials);
    }

    /** Returns a region near zero that straddles block borders. */
    public static Region randomRegion(Random random) {
        int x = 8 * random.nextInt(-12, 4);
        int y = 8 * random.nextInt(-12, 4);
        int z = 8 * random.nextInt(-12, 4);
        return new Region(
                random.nextInt(4),
                x,
                y,
                z,
                x + 8 * random.nextInt(1, 14),
                y + 8 * random.nextInt(1, 14),
                z + 8 * random.nextInt(1, 14));
    }

    public int get(int x, int y, int z) {
        return region.contains(x, y, z) ? ids[region.cells().indexOf(x, y, z)] : Palette.AIR;
    }

    public void set(int x, int y, int z, int id) {
        if (region.contains(x, y, z)) {
            ids[region.cells().indexOf(x, y, z)] = (char) id;
        }
    }

    /** Paints the same random boxes and speckles into this model and into a builder. */
    public void scribble(VolumeBuilder builder, Random random) {
        int idBound = new int[] {2, 3, 6, 40, PALETTE.size()}[random.nextInt(5)];
        for (int stroke = random.nextInt(1, 25); stroke > 0; stroke--) {
            int reach = new int[] {3, 12, 40, 130}[random.nextInt(4)];
            int x = random.nextInt(region.minX() - reach, region.maxX());
            int y = random.nextInt(region.minY() - reach, region.maxY());
            int z = random.nextInt(region.minZ() - reach, region.maxZ());
            if (random.nextInt(4) == 0) {
                for (int dot = 0; dot < 4000; dot++) {
                    int[] at = {
                        x + random.nextInt(10), y + random.nextInt(10), z + random.nextInt(10)
                    };
                    int id = random.nextInt(idBound);
                    builder.set(at[0], at[1], at[2], id);
                    set(at[0], at[1], at[2], id);
                }
            } else {
                int id = random.nextInt(idBound);
                int maxX = x + random.nextInt(2 * reach);
                int maxY = y + random.nextInt(2 * reach);
                int maxZ = z + random.nextInt(2 * reach);
                builder.fillBox(x, y, z, maxX, maxY, maxZ, id);
                new Box(x, y, z, maxX, maxY, maxZ)
                        .intersect(region.cells())
                        .forEach((i, j, k) -> set(i, j, k, id));
            }
        }
    }

    public void assertMatches(VoxelVolume volume) {
        assertEquals(region, volume.region());
        region.cells()
                .forEach(
                        (x, y, z) -> {
                            if (get(x, y, z) != volume.get(x, y, z)) {
                                fail(
                                        "(%d, %d, %d) is %d, not %d"
                                                .formatted(
                                                        x,
                                                        y,
                                                        z,
                                                        volume.get(x, y, z),
                                                        get(x, y, z)));
                            }
                        });
        boolean uniform = true;
        for (char id : ids) {
            uniform &= id == ids[0];
        }
        assertEquals(uniform ? ids[0] : VoxelVolume.MIXED, volume.uniformId());
    }
}
