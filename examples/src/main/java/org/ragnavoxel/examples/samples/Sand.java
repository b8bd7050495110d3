package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.examples.plugins.FallingSand;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A plugin makes sand fall over some steps. A left click drops more, and a right click digs. */
public class Sand extends Application {
    private static final Palette PALETTE =
            Palette.of(Material.of("stone", 0x7C8088), Material.of("sand", 0xE2B868));
    private static final int STONE = PALETTE.idOf("stone");

    Sand() {
        super(
                ApplicationSettings.builder()
                        .plugins(all -> all.with(new FallingSand("sand")))
                        .build());
    }

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 1, 1, 1);
        for (int step = 0; step < 4; step++) {
            scene.fillBox(
                    new Vector3i(),
                    new Vector3i(step == 0 ? 1024 : 560 - 24 * step, 64 + 14 * step, 1024),
                    STONE);
        }
        camera().setPosition(9.6, 2.2, 9.7).lookAt(8, 1.6, 8);
        useFlyCamera().setSpeed(2);
        show(scene);
        drop(new Vector3d(7.9, 2.1, 8));
        drop(new Vector3d(8.3, 3.3, 8.2));
    }

    @Override
    protected void onUpdate(float seconds) {
        scene().raycast(camera().position(), camera().forward(), 20)
                .ifPresent(hit -> click(hit.point()));
    }

    private void click(Vector3dc point) {
        if (input().pressed(MouseButton.LEFT)) {
            drop(point.add(0, 1, 0, new Vector3d()));
        } else if (input().pressed(MouseButton.RIGHT)) {
            scene().stamp(Primitive.sphere(point, 0.25, Palette.AIR));
        }
    }

    private void drop(Vector3dc centre) {
        scene().stamp(Primitive.sphere(centre, 0.25, PALETTE.idOf("sand")));
    }

    public static void main(String[] args) {
        new Sand().run();
    }
}
