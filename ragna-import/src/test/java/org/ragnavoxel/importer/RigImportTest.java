package org.ragnavoxel.importer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.animation.RigBone;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.reload.AssetReloader;
import org.ragnavoxel.reload.ReloadPlugin;
import org.ragnavoxel.reload.Reloadable;
import org.ragnavoxel.voxel.models.Model;

/** Rigs and clips from glTF, played in an engine. */
class RigImportTest extends ImportCase {
    private static final float HALF = (float) Math.sqrt(0.5);

    @AutoClose
    private final Engine engine =
            new Engine(
                    EngineSettings.builder().plugins(all -> all.with(new ReloadPlugin())).build());

    private Entity figure = Entity.NONE;

    /** Under a root that doubles: an arm with a tip, and a mirrored one of the same name. */
    static Gltf arm() {
        var file = new Gltf();
        int times = file.floats("SCALAR", 0, 2);
        return file.add("meshes", file.mesh(Shape.ofBox(8, 2, 3), "", ""))
                .add("nodes", "{'name': 'body', 'scale': [2, 2, 2], 'children': [1, 2]}")
                .add(
                        "nodes",
                        "{'name': 'arm', 'mesh': 0, 'translation': [-1, 0, 0], 'scale': [-1, 1, 1], 'children': [3]}")
                .add(
                        "nodes",
                        "{'name': 'arm', 'mesh': 0, 'translation': [1, 0, 0], 'children': [4]}")
                .add("nodes", "{'name': 'left', 'translation': [8, 0, 0]}")
                .add("nodes", "{'name': 'right', 'translation': [8, 0, 0]}")
                .add(
                        "animations",
                        clip(
                                "lift",
                                2,
                                "rotation",
                                "LINEAR",
                                times,
                                file.floats("VEC4", 0, 0, 0, 1, 0, 0, 1, 0)))
                .add(
                        "animations",
                        clip(
                                "drop",
                                1,
                                "rotation",
                                "LINEAR",
                                times,
                                file.floats("VEC4", 0, 0, 0, 1, 0, 0, 1, 0)))
                .add(
                        "animations",
                        clip(
                                "hop",
                                0,
                                "translation",
                                "STEP",
                                times,
                                file.floats("VEC3", 0, 5, 0, 0, 9, 0)))
                .add(
                        "animations",
                        clip(
                                "grow",
                                2,
                                "scale",
                                "LINEAR",
                                times,
                                file.floats("VEC3", 1, 1, 1, 3, 3, 3)))
                .add(
                        "animations",
                        clip(
                                "arc",
                                2,
                                "translation",
                                "CUBICSPLINE",
                                times,
                                file.floats(
                                        "VEC3", 0, 0, 0, 1, 0, 0, 0, 6, 0, 0, -2, 0, 1, 0, 0, 0, 0,
                                        0)))
                .add(
                        "animations",
                        clip(
                                "swing",
                                2,
                                "rotation",
                                "CUBICSPLINE",
                                times,
                                file.floats(
                                        "VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 0, 0, 0, 0,
                                        0, 0, 1, 0, 0, 0, 0)));
    }

    /** One closed skin, 16 long, whose upper half bends at the knee. */
    static Gltf skinned() {
        Shape skin = Shape.ofBox(6, 8, 6).withoutFace(3);
        int lower = skin.corners.size();
        skin.corners.addAll(new Shape().box(0, 8, 0, 6, 16, 6).withoutFace(2).corners);
        int count = skin.corners.size();
        byte[] joints = new byte[4 * count];
        float[] weights = new float[4 * count];
        for (int i = 0; i < count; i++) {
            double y = skin.corners.get(i).y;
            joints[4 * i + 1] = 1;
            weights[4 * i + 1] = y == 8 ? (i < lower ? 0.45f : 0.55f) : (float) y / 16;
            weights[4 * i] = 1 - weights[4 * i + 1];
        }
        float[] binds = new float[32];
        for (int i = 0; i < 4; i++) {
            binds[5 * i] = binds[16 + 5 * i] = 1;
        }
        binds[29] = -8;
        var file = new Gltf();
        String attributes =
                ", 'JOINTS_0': %s, 'WEIGHTS_0': %s"
                        .formatted(
                                file.accessor("VEC4", 5121, count, joints),
                                file.floats("VEC4", weights));
        return file.add("meshes", file.mesh(skin, attributes, ""))
                .add(
                        "skins",
                        "{'joints': [2, 3], 'inverseBindMatrices': "
                                + file.floats("MAT4", binds)
                                + "}")
                .add("nodes", "{'children': [1, 2]}")
                .add("nodes", "{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]}")
                .add("nodes", "{'name': 'hip', 'children': [3]}")
                .add("nodes", "{'name': 'knee', 'translation': [0, 8, 0]}")
                .add(
                        "animations",
                        clip(
                                "bend",
                                3,
                                "rotation",
                                "LINEAR",
                                file.floats("SCALAR", 0, 1),
                                file.floats("VEC4", 0, 0, 0, 1, 0, 0, HALF, HALF)));
    }

    @BeforeEach
    void start() {
        engine.start();
    }

    @Test
    void aRigAtRestHasTheVoxelsOfTheModel() {
        for (Gltf source : List.of(arm(), skinned())) {
            for (MeshImporter importer :
                    List.of(UNITS, UNITS.withYaw(Math.PI).withUp(MeshImporter.Up.Z))) {
                Path file = write("a.glb", source.binary());
                spawn(importer.readRig(file));
                assertEquals(voxels(importer.read(file)).keySet(), figureVoxels());
            }
        }
    }

    @Test
    void clipsMoveNodesAsTheFileSays() {
        Rig rig = UNITS.readRig(write("a.gltf", arm().text()));
        assertEquals(
                List.of("body", "arm", "arm 2", "left", "right"),
                rig.bones().stream().map(RigBone::name).toList());
        assertEquals(2, rig.clip("lift").seconds());
        spawn(rig);
        assertPlace("lift", "right", 2, 16);
        assertPlace("lift", "left", -18, 0);
        assertPlace("drop", "left", -2, -16);
        assertPlace("hop", "right", 18, 5);
        assertPlace("grow", "right", 34, 0);
        assertPlace("arc", "right", 18, 4);
        assertPlace("swing", "right", 2, 16);

        spawn(UNITS.withYaw(Math.PI).readRig(folder.resolve("a.gltf")));
        assertPlace("lift", "right", -2, 16);
        assertPlace("hop", "right", -18, 5);
    }

    @Test
    void aPartThatIsScaledAwayAtRestIsWholeWhenAClipShowsIt() {
        MeshImporter importer = MeshImporter.defaults().withLongestSide(4);
        for (double scale : new double[] {0, 0.001}) {
            var file = new Gltf();
            int keys = file.floats("VEC3", 0, 0, 0, 2, 2, 2);
            file.add("meshes", file.mesh(Shape.ofBox(4, 4, 4), "", ""))
                    .add("nodes", "{'mesh': 0, 'children': [1]}")
                    .add(
                            "nodes",
                            "{'name': 'flash', 'translation': [-8, 0, 0], 'scale': [%s, %1$s, %1$s], 'children': [2]}"
                                    .formatted(scale))
                    .add("nodes", "{'mesh': 0, 'translation': [-1, 0, 0]}")
                    .add(
                            "animations",
                            clip("fire", 1, "scale", "LINEAR", file.floats("SCALAR", 0, 1), keys));
            Path path = write("a.glb", file.binary());
            if (scale == 0) {
                assertEquals(64, voxels(importer.read(path)).size());
            }
            spawn(importer.readRig(path));
            Entity flash = Bone.find(engine.world(), figure, "flash").orElseThrow();
            assertEquals(0, engine.world().get(flash, Transform.class).scale(), 1e-3);
            pose("fire");
            Set<Vector3i> wanted =
                    new HashSet<>(
                            voxels(
                                            UNITS.read(
                                                    write(
                                                            "b.obj",
                                                            Shape.ofBox(4, 4, 4)
                                                                    .box(-10, 0, 0, -2, 8, 8)
                                                                    .obj())))
                                    .keySet());
            assertEquals(wanted, figureVoxels());
        }
    }

    @Test
    void aSkinBecomesSolidPartsThatBend() {
        Rig rig = UNITS.readRig(write("a.glb", skinned().binary()));
        assertEquals(
                List.of("hip", "knee"),
                rig.bones().stream().filter(b -> b.model() != null).map(RigBone::name).toList());
        spawn(rig);
        pose("bend");
        Set<Vector3i> bent = figureVoxels();
        assertEquals(2 * 6 * 8 * 6, bent.size());
        assertEquals(
                6 * 8 * 6, bent.stream().filter(at -> at.x < 0 && at.y >= 8 && at.y < 14).count());
    }

    @Test
    void aChangedFileGivesItsFiguresTheNewRig() {
        Path file = write("a.gltf", arm().text());
        Reloadable<Rig> rig = engine.resource(AssetReloader.class).rig(file, UNITS.rigs());
        spawn(rig.get());
        write("a.gltf", skinned().text());
        long deadline = System.nanoTime() + 60_000_000_000L;
        while (rig.get().clips().size() > 1 && System.nanoTime() < deadline) {
            engine.step(0.1);
            Thread.onSpinWait();
        }
        assertEquals(List.of("bend"), rig.get().clips().stream().map(AnimationClip::name).toList());
        assertEquals(voxels(UNITS.read(file)).keySet(), figureVoxels());
        assertNotNull(engine.world().ref(figure, AnimationPlayer.class).play("bend"));
    }

    private static String clip(
            String name, int node, String path, String how, int times, int values) {
        return ("{'name': '%s', 'channels': [{'sampler': 0, 'target': {'node': %s, 'path': '%s'}}],"
                        + " 'samplers': [{'interpolation': '%s', 'input': %s, 'output': %s}]}")
                .formatted(name, node, path, how, times, values);
    }

    private void spawn(Rig rig) {
        figure = rig.spawn(engine.world(), Transform.at(0, 0, 0));
    }

    private void pose(String clip) {
        engine.world().ref(figure, AnimationPlayer.class).play(clip).seek(1).setSpeed(0);
        engine.step(0.02);
    }

    /** In voxels, one second into a clip. */
    private void assertPlace(String clip, String bone, double x, double y) {
        pose(clip);
        Entity entity = Bone.find(engine.world(), figure, bone).orElseThrow();
        Vector3d at = engine.world().get(entity, Transform.class).position().mul(64);
        assertEquals(0, at.distance(x, y, 0), 1e-3, clip + " " + at);
    }

    private Set<Vector3i> figureVoxels() {
        Set<Vector3i> all = new HashSet<>();
        for (Entity entity : engine.world().subtree(figure)) {
            if (engine.world().has(entity, VoxelObject.class)) {
                ObjectModel part = engine.world().get(entity, VoxelObject.class).model();
                Transform place = engine.world().get(entity, Transform.class);
                for (Vector3i voxel : voxels(Model.of(part.frame(0))).keySet()) {
                    Vector3d at = new Vector3d(voxel).add(0.5, 0.5, 0.5).div(64).sub(part.pivot());
                    at.rotate(place.rotation()).add(place.position()).mul(64);
                    all.add(at.get(RoundingMode.FLOOR, new Vector3i()));
                }
            }
        }
        return all;
    }
}
