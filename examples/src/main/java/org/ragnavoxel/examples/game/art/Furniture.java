package org.ragnavoxel.examples.game.art;

import org.joml.Vector3d;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Things that stand in the village. They face −Z and stand on Y = 0, unless they say otherwise. */
public final class Furniture {
    public static final double DOOR_WIDTH = 1.0625;

    /** From a lantern's flame, which is its pivot, up to the ring that it hangs by. */
    public static final double LANTERN_METRES = 0.4;

    private static final int OAK = 1;
    private static final int PINE = 2;
    private static final int IRON = 3;
    private static final int LINEN = 4;
    private static final int WOOL = 5;
    private static final int GLASS = 6;
    private static final int CLAY = 7;
    private static final int PAINT = 8;
    private static final int GLOW = 9;
    private static final Palette PALETTE =
            Palette.of(
                    made("oak", 0x6E4A28, MaterialPreset.WOOD).build(),
                    made("pine", 0xB48A54, MaterialPreset.WOOD).build(),
                    made("iron", 0x34363C, MaterialPreset.PLASTIC).roughness(0.4f).build(),
                    made("linen", 0xE8E2D4, MaterialPreset.PLASTER).density(200).build(),
                    made("wool", 0xA8382C, MaterialPreset.PLASTER).density(200).build(),
                    made("glass", 0xFFF0D0, MaterialPreset.GLASS)
                            .kind(Material.Kind.TRANSLUCENT)
                            .roughness(0.1f)
                            .build(),
                    made("clay", 0x4C78B0, MaterialPreset.GLASS).roughness(0.3f).build(),
                    made("paint", 0x2F6090, MaterialPreset.WOOD).build(),
                    made("glow", 0xFFC878, MaterialPreset.GLASS).emission(8).build());

    private final PrimitiveSet.Builder shapes = PrimitiveSet.builder();

    private Furniture() {}

    public static ObjectModel door() {
        var door = new Furniture();
        double half = DOOR_WIDTH / 2;
        for (int plank = 0; plank < 5; plank++) {
            double x = plank * DOOR_WIDTH / 5 - half;
            door.box(
                    x, 0.03, -0.025, x + DOOR_WIDTH / 5, 2.08, 0.025, plank % 2 == 0 ? PAINT : OAK);
        }
        door.box(-half, 0.35, -0.04, 0.2, 0.42, 0.04, IRON)
                .box(-half, 1.7, -0.04, 0.2, 1.77, 0.04, IRON);
        return door.box(0.38, 1, -0.07, 0.43, 1.1, 0.07, IRON).model();
    }

    public static ObjectModel lantern() {
        var lantern = new Furniture();
        lantern.block(0.1, -0.14, 0.1, 0.14, GLASS).block(0.08, -0.14, 0.08, 0.14, Palette.AIR);
        lantern.legs(0.1, 0.1, 0.02, -0.14, 0.14, IRON).block(0.12, 0.14, 0.12, 0.17, IRON);
        lantern.block(0.1, -0.16, 0.1, -0.14, GLASS).block(0.03, -0.14, 0.03, -0.06, GLOW);
        return lantern.block(0.06, 0.17, 0.06, 0.21, IRON)
                .block(0.016, 0.21, 0.016, LANTERN_METRES - 0.03, IRON)
                .model();
    }

    public static ObjectModel table() {
        var table = new Furniture().legs(0.58, 0.33, 0.07, 0, 0.72, OAK);
        table.block(0.7, 0.72, 0.42, 0.77, PINE).block(0.58, 0.63, 0.33, 0.72, OAK);
        table.shapes.add(
                Primitive.capsule(
                        new Vector3d(0.2, 0.83, 0), 0.08, new Vector3d(0.2, 0.98, 0), 0.035, CLAY));
        return table.model();
    }

    public static ObjectModel chair() {
        var chair = new Furniture().legs(0.18, 0.18, 0.05, 0, 0.42, OAK);
        chair.block(0.22, 0.42, 0.22, 0.46, PINE);
        chair.box(-0.2, 0.46, 0.16, -0.15, 0.95, 0.21, OAK)
                .box(0.15, 0.46, 0.16, 0.2, 0.95, 0.21, OAK);
        return chair.box(-0.2, 0.62, 0.17, 0.2, 0.69, 0.2, PINE)
                .box(-0.2, 0.82, 0.17, 0.2, 0.92, 0.2, PINE)
                .model();
    }

    public static ObjectModel bed() {
        var bed = new Furniture().legs(0.44, 0.95, 0.08, 0, 0.55, OAK);
        bed.block(0.45, 0.2, 0.95, 0.3, OAK).block(0.42, 0.3, 0.92, 0.44, LINEN);
        bed.box(-0.45, 0.3, -0.99, 0.45, 0.9, -0.94, PINE)
                .box(-0.44, 0.32, -0.4, 0.44, 0.47, 0.93, WOOL);
        bed.shapes.add(
                Primitive.ellipsoid(
                        new Vector3d(0, 0.47, -0.68), new Vector3d(0.3, 0.07, 0.18), LINEN));
        return bed.model();
    }

    public static ObjectModel dresser() {
        var dresser = new Furniture().block(0.55, 0, 0.22, 1.75, OAK);
        dresser.box(-0.5, 0.05, -0.18, 0.5, 0.75, 0.18, Palette.AIR);
        dresser.box(-0.5, 0.08, -0.24, -0.02, 0.72, -0.2, PINE)
                .box(0.02, 0.08, -0.24, 0.5, 0.72, -0.2, PINE);
        for (double shelf = 0.8; shelf < 1.5; shelf += 0.31) {
            dresser.box(-0.5, shelf, -0.25, 0.5, shelf + 0.27, 0.18, Palette.AIR);
            for (double x = -0.33; x < 0.4; x += 0.33) {
                dresser.shapes.add(
                        Primitive.ellipsoid(
                                new Vector3d(x, shelf + 0.1, 0.1),
                                new Vector3d(0.11, 0.11, 0.025),
                                CLAY));
            }
        }
        return dresser.model();
    }

    public static ObjectModel barrel() {
        var barrel = new Furniture();
        for (int ring = 0; ring < 9; ring++) {
            double radius = 0.33 - 0.004 * (ring - 4) * (ring - 4);
            barrel.shapes.add(
                    Primitive.cylinder(
                            new Vector3d(0, 0.1 * ring, 0),
                            radius,
                            0.1,
                            ring % 4 == 2 ? IRON : OAK));
        }
        barrel.shapes.add(Primitive.cylinder(new Vector3d(0, 0.05, 0), 0.24, 0.8, Palette.AIR));
        return barrel.model();
    }

    public static ObjectModel crate() {
        var crate = new Furniture().block(0.33, 0.02, 0.33, 0.68, PINE);
        return crate.legs(0.31, 0.31, 0.08, 0, 0.7, OAK)
                .block(0.3, 0.05, 0.3, 0.65, Palette.AIR)
                .model();
    }

    /** Returns a boat with an outboard motor, whose pivot is level with its rim. */
    public static ObjectModel boat() {
        var boat = new Furniture();
        boat.shapes.add(Primitive.ellipsoid(new Vector3d(), new Vector3d(1, 0.6, 2.3), PAINT));
        boat.shapes.add(
                Primitive.ellipsoid(new Vector3d(), new Vector3d(0.94, 0.54, 2.22), Palette.AIR));
        boat.shapes.add(
                Primitive.ellipsoid(
                        new Vector3d(0, -0.36, 0), new Vector3d(0.76, 0.03, 1.78), PINE));
        boat.block(1.1, 0, 2.4, 0.7, Palette.AIR);
        boat.box(-0.9, -0.12, 0.6, 0.9, -0.07, 0.95, OAK)
                .box(-0.88, -0.12, -0.9, 0.88, -0.07, -0.6, OAK);
        boat.box(-0.12, -0.05, 2.15, 0.12, 0.25, 2.5, WOOL)
                .box(-0.03, -0.6, 2.32, 0.03, 0, 2.42, IRON);
        return boat.model();
    }

    private static Material.Builder made(String name, int colour, MaterialPreset preset) {
        return Material.builder(name).colour(colour).colourVariation(0.08f).preset(preset);
    }

    private Furniture box(
            double x, double y, double z, double toX, double toY, double toZ, int id) {
        var size = new Vector3d(toX - x, toY - y, toZ - z);
        shapes.add(Primitive.box(new Vector3d(x, y, z).fma(0.5, size), size, id));
        return this;
    }

    /** Adds a box around the Y axis. */
    private Furniture block(double halfX, double bottom, double halfZ, double top, int id) {
        return box(-halfX, bottom, -halfZ, halfX, top, halfZ, id);
    }

    private Furniture legs(double x, double z, double width, double bottom, double top, int id) {
        for (int corner = 0; corner < 4; corner++) {
            double atX = (corner % 2 == 0 ? x : -x) - width / 2;
            double atZ = (corner < 2 ? z : -z) - width / 2;
            box(atX, bottom, atZ, atX + width, top, atZ + width, id);
        }
        return this;
    }

    private ObjectModel model() {
        return ObjectModel.of(PALETTE, shapes.build());
    }
}
