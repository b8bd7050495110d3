package org.ragnavoxel.vulkan.internal;

import org.joml.Vector3i;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Units;

/** A scene on a stage: a grey floor of 16 by 16 m at a height of 1 m, to build on in metres. */
final class Yard implements AutoCloseable {
    final VoxelScene scene = new VoxelScene(Meshes.PALETTE, 1, 1, 1);
    private final Stage stage;

    Yard(Stage stage) {
        this.stage = stage;
        scene.attach(stage.renderer, stage.camera);
        box(0, 0, 0, 16, 1, 16, Meshes.GREY);
    }

    void box(double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        scene.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), id);
    }

    Picture look(double x, double y, double z, double atX, double atY, double atZ) {
        stage.camera.setPosition(x, y, z).setRotation(0, 0).lookAt(atX, atY, atZ);
        return draw();
    }

    Picture draw() {
        scene.syncAll();
        return stage.draw();
    }

    @Override
    public void close() {
        scene.close();
        stage.reset();
    }

    private static Vector3i voxel(double x, double y, double z) {
        return new Vector3i(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
    }
}
