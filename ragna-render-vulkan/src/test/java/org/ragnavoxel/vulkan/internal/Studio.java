package org.ragnavoxel.vulkan.internal;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.ActorSink;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.sections.internal.SectionMesher;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** A scene of matt materials in which light is measured, on a floor of 16 by 16 m at 1 m. */
final class Studio implements AutoCloseable {
    static final int WHITE = 1;
    static final int RED = 2;
    static final int GREEN = 3;
    static final int ROCK = 4;
    static final int PANEL = 5;
    static final int ORANGE_PANEL = 6;
    static final int EMBER = 7;
    static final int MIRROR = 8;
    static final int GLASS = 9;
    static final int LEAF = 10;
    static final int SLATE = 11;

    static final Palette PALETTE =
            Palette.of(
                    matt("white", 0xDADADA).build(),
                    matt("red", 0xD04038).build(),
                    matt("green", 0x48B050).build(),
                    matt("rock", 0xA89C8C).build(),
                    matt("panel", 0xFFFFFF).emission(6).build(),
                    matt("orange panel", 0xFF8020).emission(40).build(),
                    matt("ember", 0xFF8020).emission(400).build(),
                    matt("mirror", 0xFFFFFF).roughness(0).metalness(1).build(),
                    Showroom.glass(0xFFFFFF),
                    matt("leaf", 0x48B050).leafy(true).build(),
                    matt("slate", 0x909090).build());

    final VoxelScene scene;
    private final Stage stage;
    private final List<Runnable> releases = new ArrayList<>();

    Studio(Stage stage) {
        this(stage, 1);
    }

    /** Makes a scene that is some chunks long each way. The floor stays as small. */
    Studio(Stage stage, int chunks) {
        this.stage = stage;
        scene = new VoxelScene(PALETTE, chunks, chunks, chunks);
        scene.attach(stage.renderer, stage.camera);
        box(0, 0, 0, 16, 1, 16, WHITE);
    }

    /** Opens a stage at medium quality, without the effects that lie between light and the eye. */
    static Stage openStage() {
        return openStage(Stage.WIDTH, Stage.HEIGHT);
    }

    static Stage openStage(int width, int height) {
        RendererConfig config = RendererConfig.defaults().withFogDistanceMetres(1e9f);
        for (Effect effect : Effect.values()) {
            if (effect.name().matches("BLOOM|AUTO_EXPOSURE|LIGHT_SHAFTS|CLOUD.*")) {
                config = config.withEffect(effect, false);
            }
        }
        return new Stage(Stage.request(width, height, Quality.MEDIUM), Tuning.DEFAULT, config);
    }

    void box(double x0, double y0, double z0, double x1, double y1, double z1, int id) {
        scene.fillBox(voxel(x0, y0, z0), voxel(x1, y1, z1), id);
    }

    /** Builds white walls and a roof around the floor from 6 to 10 m, which leave 3 m of height. */
    void room(double wallMetres) {
        double out = 10 + wallMetres;
        box(16 - out, 1, 16 - out, out, 4 + wallMetres, out, WHITE);
        box(6, 1, 6, 10, 4, 10, Palette.AIR);
    }

    /** Draws a section from zero as an object, until the studio is closed. */
    void draw(VolumeBuilder cells, Vector3dc at, Quaternionf turn) {
        VoxelVolume volume = cells.build();
        var key = new SectionKey(volume.region().level(), 0, 0, 0);
        int section = stage.sink.upload(key, new SectionMesher(PALETTE).mesh(volume, key));
        int palette = stage.renderer.actors().acquirePalette(PALETTE);
        var pose = new ActorSink.Pose();
        pose.x = at.x();
        pose.y = at.y();
        pose.z = at.z();
        pose.qx = turn.x;
        pose.qy = turn.y;
        pose.qz = turn.z;
        pose.qw = turn.w;
        stage.renderer.actors().draw(section, palette, pose, pose);
        releases.add(() -> stage.sink.release(section));
        releases.add(() -> stage.renderer.actors().releasePalette(palette));
    }

    /** Cuts to a view, and draws some more frames. */
    void look(Vector3d from, Vector3d at, int frames) {
        stage.camera.setPosition(from).setRotation(0, 0).lookAt(at.x, at.y, at.z);
        scene.syncAll();
        stage.draw();
        stage.drawOn(frames);
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        scene.close();
        stage.reset();
    }

    static Vector3i voxel(double x, double y, double z) {
        return new Vector3i(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
    }

    private static Material.Builder matt(String name, int colour) {
        return Material.builder(name).colour(colour).colourVariation(0).roughness(1);
    }
}
