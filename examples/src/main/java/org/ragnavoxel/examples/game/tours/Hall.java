package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A pillared hall along X, with a pool down its middle, stained windows, glass screens and 200
 * lanterns. Its stone and water are terrain. Its glass is objects, so it suits any world's palette.
 */
final class Hall {
    static final double LENGTH_METRES = 40;
    static final double WIDTH_METRES = 14;

    private static final double HEIGHT_METRES = 5;
    private static final double FOOTING_METRES = 8;
    private static final int BAYS = 10;
    private static final int LAMP_ROWS = 8;
    private static final int LAMPS_A_ROW = 25;
    private static final int[] TINTS = {0xFF4838, 0xFFC848, 0x50A0FF, 0x68E080};

    private final Vector3dc floor;

    /** Takes the middle of the floor. */
    Hall(Vector3dc floor) {
        this.floor = floor;
    }

    PrimitiveSet masonry(Palette palette) {
        int stone = palette.idOf("sandstone");
        int wood = palette.idOf("bark");
        PrimitiveSet.Builder parts = PrimitiveSet.builder();
        parts.add(
                box(
                        0,
                        0,
                        -FOOTING_METRES,
                        HEIGHT_METRES + 0.5,
                        LENGTH_METRES + 1,
                        WIDTH_METRES + 1,
                        stone));
        parts.add(box(0, 0, 0, HEIGHT_METRES, LENGTH_METRES, WIDTH_METRES, Palette.AIR));
        parts.add(box(0, 0, -1, 0, 24, 3, Palette.AIR));
        parts.add(box(0, 0, -1, -0.125, 24, 3, palette.idOf("water")));
        for (int bay = 0; bay < BAYS; bay++) {
            double x = middleOf(bay);
            parts.add(box(x, 0, 1, 3.5, 2, WIDTH_METRES + 2, Palette.AIR));
            if (bay > 0) {
                parts.add(
                        box(x - 2, 0, HEIGHT_METRES - 0.5, HEIGHT_METRES, 0.5, WIDTH_METRES, wood));
                parts.add(box(x - 2, -4.5, 0, HEIGHT_METRES, 0.5, 0.5, stone));
                parts.add(box(x - 2, 4.5, 0, HEIGHT_METRES, 0.5, 0.5, stone));
            }
        }
        return parts.build();
    }

    void furnish(World world) {
        VoxelObject screen = pane(0xD8F0F0, new Vector3d(0.0625, 2.5, 3));
        VoxelObject[] windows = new VoxelObject[TINTS.length];
        for (int i = 0; i < windows.length; i++) {
            windows[i] = pane(TINTS[i], new Vector3d(2.125, 2.625, 0.0625));
        }
        for (int bay = 0; bay < BAYS; bay++) {
            double x = middleOf(bay);
            for (int side = 0; side < 2; side++) {
                double z = (side - 0.5) * (WIDTH_METRES + 0.5);
                world.create(at(x, 2.25, z), windows[(bay + 2 * side) % windows.length]);
            }
            if (Math.abs(x) < 8) {
                world.create(at(x, 1.125, 0), screen);
            }
        }
        VoxelObject lantern = lantern();
        for (int i = 0; i < LAMP_ROWS * LAMPS_A_ROW; i++) {
            double x = (i % LAMPS_A_ROW - 12) * 1.55 + 0.4;
            double z = (Math.floorDiv(i, LAMPS_A_ROW) - 3.5) * 1.6;
            int colour = i % 7 == 0 ? TINTS[i % TINTS.length] : 0xFFE0B8;
            world.create(at(x, 3.4 + 0.3 * (i % 3), z), lantern, new PointLight(colour, 0.08f, 6));
        }
    }

    private static double middleOf(int bay) {
        return (bay + 0.5) * LENGTH_METRES / BAYS - LENGTH_METRES / 2;
    }

    private Transform at(double x, double y, double z) {
        return Transform.at(floor.add(x, y, z, new Vector3d()));
    }

    private Primitive box(
            double x, double z, double from, double to, double sizeX, double sizeZ, int id) {
        Vector3d centre = floor.add(x, (from + to) / 2, z, new Vector3d());
        return Primitive.box(centre, new Vector3d(sizeX, to - from, sizeZ), id);
    }

    private static VoxelObject pane(int colour, Vector3dc size) {
        return VoxelObject.of(
                ObjectModel.of(
                        Palette.of(glass(colour).build()),
                        PrimitiveSet.of(Primitive.box(new Vector3d(), size, 1))));
    }

    /**
     * A frosted globe around the light, on a cord. Were it brighter, its faces would be lights too.
     */
    private static VoxelObject lantern() {
        Palette palette =
                Palette.of(
                        glass(0xFFF0D8).roughness(0.5f).emission(1).build(),
                        Material.of("cord", 0x302820));
        var cord = new Vector3d(1 / 32.0, 1.5, 1 / 32.0);
        return VoxelObject.of(
                ObjectModel.of(
                        palette,
                        PrimitiveSet.of(
                                Primitive.sphere(new Vector3d(), 0.08, 1),
                                Primitive.box(new Vector3d(0, 0.85, 0), cord, 2))));
    }

    private static Material.Builder glass(int colour) {
        return Material.builder("glass")
                .colour(colour)
                .roughness(0.05f)
                .kind(Material.Kind.TRANSLUCENT);
    }
}
