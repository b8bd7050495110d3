package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A validated application at medium quality, with shadows and no effect that needs many frames. Its
 * scene has a grey floor of 16 by 16 m at a height of 1 m.
 */
final class Showroom extends Application {
    static final int WIDTH = 129;
    static final int HEIGHT = 97;
    static final Material GREY = matt("grey", 0x909090).build();

    private VoxelScene scene;

    Showroom() {
        this(
                Quality.MEDIUM,
                Stage.plain()
                        .withEffect(Effect.SHADOWS, true)
                        .withEffect(Effect.LIGHT_SHADOWS, true));
    }

    /** Opens one with another quality and other effects. */
    Showroom(Quality quality, RendererConfig config) {
        super(
                ApplicationSettings.builder()
                        .headless(true)
                        .size(WIDTH, HEIGHT)
                        .quality(quality)
                        .validate(true)
                        .build());
        start();
        renderer().configure(config);
    }

    static Material.Builder matt(String name, int colour) {
        return Material.builder(name).colour(colour).colourVariation(0).roughness(1);
    }

    static Material glass(int colour) {
        return matt("glass " + colour, colour).roughness(0).kind(Material.Kind.TRANSLUCENT).build();
    }

    /** Starts over with the floor alone, under a high sun, and with some further materials. */
    void reset(Material... materials) {
        world().query(Transform.class).entities().forEach(world()::destroy);
        scene = new VoxelScene(Palette.of(GREY).with(materials), 1, 1, 1);
        show(scene);
        box(0, 0, 0, 16, 1, 16, GREY);
        renderer().setSunDirection(0, 1, 0.01);
        camera().setFieldOfView(Math.toRadians(50));
    }

    void box(double x0, double y0, double z0, double x1, double y1, double z1, Material material) {
        scene.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), scene.voxelOf(material));
    }

    static ObjectModel boxModel(double x, double y, double z, Material material) {
        return ObjectModel.of(
                Palette.of(material),
                PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(x, y, z), 1)));
    }

    void add(Transform at, ObjectModel model) {
        world().create(at, VoxelObject.of(model));
    }

    Picture look(double x, double y, double z, double atX, double atY, double atZ) {
        camera().setPosition(x, y, z).setRotation(0, 0).lookAt(atX, atY, atZ);
        return picture(0);
    }

    Picture picture(double seconds) {
        awaitSettled();
        frame(seconds);
        Picture picture = renderer().capture();
        assertEquals(0, renderer().stats().validationMessages());
        return picture;
    }

    /** Returns the colour of the pixel that shows a point. */
    int colourAt(Picture picture, double x, double y, double z) {
        return Pixels.at(picture, camera(), x, y, z);
    }

    private static Vector3i voxel(double x, double y, double z) {
        return new Vector3i(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
    }
}
