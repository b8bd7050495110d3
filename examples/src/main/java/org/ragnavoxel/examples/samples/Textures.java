package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** A brick wall with a stained window, cubes of turf and a crate, whose patterns cost no voxels. */
public class Textures extends Application {
    private static final Texture BRICKS =
            Texture.of(128, 128, Textures::brickAt).withSizeMetres(1, 0.6);
    private static final Texture PLANKS =
            Texture.of(64, 64, (x, y) -> y % 16 == 0 ? 0x3A2814 : worn(0xA87C48, x / 24, y));
    private static final Texture GRASS = pixelArt(16);
    private static final Texture EDGE = pixelArt(3);
    private static final Texture EARTH = pixelArt(0);

    private static final Material BRICK = Material.builder("brick").texture(BRICKS).build();
    private static final Material WOOD = Material.builder("wood").texture(PLANKS).build();
    private static final Material TURF =
            Material.builder("turf").textures(GRASS, EDGE, EARTH).build();
    private static final Material GLASS =
            Material.builder("glass")
                    .colour(0xFF5040)
                    .roughness(0.05f)
                    .kind(Material.Kind.TRANSLUCENT)
                    .build();
    private static final Palette PALETTE = Palette.of(BRICK, WOOD, TURF, GLASS);

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 1, 1, 1);
        scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), PALETTE.idOf(TURF));
        scene.fillBox(new Vector3i(640, 64, 448), new Vector3i(768, 128, 576), PALETTE.idOf(TURF));
        scene.fillBox(new Vector3i(256, 64, 400), new Vector3i(576, 66, 640), PALETTE.idOf(WOOD));
        scene.fillBox(new Vector3i(256, 64, 384), new Vector3i(576, 256, 400), PALETTE.idOf(BRICK));
        scene.fillBox(
                new Vector3i(352, 112, 384), new Vector3i(480, 224, 400), PALETTE.idOf(GLASS));
        show(scene);

        Primitive box = Primitive.box(new Vector3d(), new Vector3d(0.75), PALETTE.idOf(WOOD));
        world().create(
                        Transform.at(5, 1.4, 8.5).withYaw(0.5),
                        VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(box))));

        renderer().setSunDirection(0.5, 1, -0.7);
        camera().setPosition(8.5, 3, 12).lookAt(7.5, 1.8, 7);
        useFlyCamera();
        awaitSettled();
    }

    private static int brickAt(int x, int y) {
        int along = (x + y / 16 % 2 * 16) % 128;
        return along % 32 < 2 || y % 16 < 3 ? 0xB8B0A0 : worn(0xA8543C, along / 32, y / 16);
    }

    /** Returns earth with some rows of grass on top. */
    private static Texture pixelArt(int rows) {
        return Texture.of(16, 16, (x, y) -> worn(y < rows ? 0x68A03C : 0x845C38, x, y))
                .withFilter(Texture.Filter.BLOCKY);
    }

    /** Darkens a colour at random. */
    private static int worn(int rgb, int x, int y) {
        return rgb - 0x060504 * (int) (Hash.mix(1000L * x + y) & 7);
    }

    public static void main(String[] args) {
        new Textures().run();
    }
}
