package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.overlay.Font;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Animated objects that circle a lamp, with an overlay and a sound that has a place. */
public class Carousel extends Application {
    record Rider(double angle) {}

    private static final Palette PALETTE =
            Palette.of(
                    Material.of("stone", 0x9A948A),
                    Material.of("jelly", 0x3FA85A),
                    Material.of("eye", 0x101010),
                    Material.builder("lamp").colour(0xFFB060).emission(4).build());
    private static final TextStyle TITLE =
            TextStyle.of(44).withFont(Font.bold()).withShadow(0x90000000);
    private static final TextStyle HELP = TextStyle.of(18);
    private static final String KEYS =
            "B  ring the bell\nF3  statistics\nF11  full screen\nV  vsync";

    private final Sound bell = bell();
    private boolean statistics = true;
    private double turn;

    @Override
    protected void onStart() {
        Primitive floor =
                Primitive.box(
                        new Vector3d(0, -0.25, 0), new Vector3d(8, 0.5, 8), PALETTE.idOf("stone"));
        Primitive lamp = Primitive.sphere(new Vector3d(0, 0.25, 0), 0.25, PALETTE.idOf("lamp"));
        world().create(
                        Transform.at(0, 0, 0),
                        VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(floor, lamp))));
        world().create(Transform.at(0, 0.9, 0), new PointLight(0xFFB060, 1, 8));

        var blob =
                VoxelObject.of(
                        ObjectModel.of(PALETTE, blob(0.3), blob(0.35), blob(0.4), blob(0.35)));
        for (int i = 0; i < 8; i++) {
            var rider = new Rider(i * Math.PI / 4);
            world().create(place(rider), blob, rider, Animation.loop(8).withSeconds(i / 8f));
        }
        fixedSystems()
                .add(
                        "ride",
                        Stage.UPDATE,
                        (world, seconds) -> {
                            turn += 0.5 * seconds;
                            world.query(Transform.class, Rider.class)
                                    .update((_, rider) -> place(rider));
                        });

        camera().setPosition(2, 2.4, 4.6).lookAt(0, 0, 0);
        useFlyCamera();
    }

    @Override
    protected void onUpdate(float seconds) {
        if (input().pressed(Key.B)) {
            audio().playAt(bell, 0, 0.25, 0);
        }
        if (input().pressed(Key.F11)) {
            display().setFullScreen(!display().isFullScreen());
        }
        if (input().pressed(Key.V)) {
            display().setVsync(!display().isVsync());
        }
        statistics ^= input().pressed(Key.F3);
        // In a narrow window the panel would hide the carousel.
        showStatistics(statistics && overlay().width() >= 640);

        overlay().text("Carousel", 24, 14, TITLE);
        float top = overlay().height() - HELP.height(KEYS) - 48;
        overlay()
                .roundedRectangle(
                        24, top, HELP.width(KEYS) + 32, HELP.height(KEYS) + 24, 10, 0xA0101418);
        overlay().text(KEYS, 40, top + 12, HELP);
    }

    private Transform place(Rider rider) {
        double angle = rider.angle() + turn;
        return Transform.at(2.5 * Math.cos(angle), 0, -2.5 * Math.sin(angle)).withYaw(angle);
    }

    private static PrimitiveSet blob(double height) {
        double width = 0.7 - height;
        int eye = PALETTE.idOf("eye");
        return PrimitiveSet.of(
                Primitive.ellipsoid(
                        new Vector3d(0, height, 0),
                        new Vector3d(width, height, width),
                        PALETTE.idOf("jelly")),
                Primitive.sphere(new Vector3d(-0.1, 1.4 * height, -0.85 * width), 0.05, eye),
                Primitive.sphere(new Vector3d(0.1, 1.4 * height, -0.85 * width), 0.05, eye));
    }

    private static Sound bell() {
        int rate = 44_100;
        float[] samples = new float[2 * rate];
        for (int i = 0; i < samples.length; i++) {
            double seconds = (double) i / rate;
            double phase = 2 * Math.PI * 660 * seconds;
            samples[i] =
                    (float)
                            (0.4
                                    * Math.exp(-4 * seconds)
                                    * (Math.sin(phase) + 0.4 * Math.sin(2.76 * phase)));
        }
        return Sound.mono(samples, rate);
    }

    public static void main(String[] args) {
        new Carousel().run();
    }
}
