package org.ragnavoxel.examples.samples;

import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavOutlines;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.nav.NavStatus;
import org.ragnavoxel.nav.Navigation;
import org.ragnavoxel.nav.NavigationPlugin;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Guards who patrol a fort. The left button calls them to a place, and the right one blasts. */
public class Guards extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x4A7A2A),
                    Material.of("stone", 0x77746C),
                    Material.of("cloth", 0xC8401C),
                    Material.builder("water")
                            .colour(0x3070A0)
                            .kind(Material.Kind.LIQUID)
                            .density(1000)
                            .build());
    private static final NavAgent GUARD = NavAgent.of(NavProfile.person());

    private final SplittableRandom random = new SplittableRandom(1);

    /** Navigation is no default plugin. */
    public Guards() {
        super(
                ApplicationSettings.builder()
                        .plugins(all -> all.with(new NavigationPlugin()))
                        .build());
    }

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 2, 1, 2);
        int stone = PALETTE.idOf("stone");
        scene.stamp(box(4, 0, 6, 28, 2, 26, PALETTE.idOf("turf")));
        scene.stamp(box(4, 0.25, 18, 28, 2, 21, Palette.AIR));
        scene.stamp(box(4, 0.25, 18, 28, 1.75, 21, PALETTE.idOf("water")));
        scene.stamp(box(11, 1.75, 18, 13, 2.25, 21, stone));
        scene.stamp(box(7, 2, 8, 17, 5, 12, stone));
        for (int step = 0; step < 12; step++) {
            scene.stamp(box(17, 2, 10, 17.375 + 0.375 * step, 5 - 0.25 * step, 12, stone));
        }
        scene.stamp(box(14, 2, 15, 28, 4, 15.5, stone));
        scene.stamp(box(7, 2, 13.5, 9.5, 2.875, 16, stone));
        camera().setPosition(17, 11, 25).lookAt(15, 2, 15);
        useFlyCamera();
        show(scene);

        var body =
                ObjectModel.of(
                        PALETTE,
                        PrimitiveSet.of(
                                Primitive.capsule(
                                        new Vector3d(0, 0.3, 0),
                                        new Vector3d(0, 1.5, 0),
                                        0.3,
                                        PALETTE.idOf("cloth")),
                                box(-0.2, 1.45, -0.35, 0.2, 1.55, 0, stone)));
        for (int i = 0; i < 6; i++) {
            world().create(
                            Transform.at(9 + 1.5 * i, 2, 23.5),
                            VoxelObject.of(body),
                            CharacterController.person(),
                            GUARD.withGoal(new Vector3d(9 + i, 5, 9.5)));
        }
    }

    @Override
    protected void onUpdate(float seconds) {
        Navigation navigation = Navigation.of(world());
        var hit = physics().raycast(camera().position(), camera().forward(), 60).orElse(null);
        if (hit != null && input().pressed(MouseButton.RIGHT)) {
            physics().blast(hit.point(), 1.3);
        }
        for (Entity guard : world().query(NavAgent.class).entities()) {
            if (hit != null && input().pressed(MouseButton.LEFT)) {
                world().set(guard, GUARD.withGoal(hit.point()));
            } else if (navigation.statusOf(guard) == NavStatus.ARRIVED
                    && random.nextDouble() < seconds / 3) {
                Vector3d feet = world().get(guard, Transform.class).position();
                var _ =
                        navigation
                                .randomPoint(GUARD.profile(), feet, 12, random)
                                .thenAccept(
                                        point ->
                                                point.ifPresent(
                                                        goal ->
                                                                world().set(
                                                                                guard,
                                                                                GUARD.withGoal(
                                                                                        goal))));
            }
        }
        NavOutlines.of(navigation, GUARD.profile())
                .draw(camera().position(), 40, overlay()::worldLine);
    }

    private static Primitive box(
            double x, double y, double z, double toX, double toY, double toZ, int id) {
        var size = new Vector3d(toX - x, toY - y, toZ - z);
        return Primitive.box(new Vector3d(x, y, z).fma(0.5, size), size, id);
    }

    public static void main(String[] args) {
        new Guards().run();
    }
}
