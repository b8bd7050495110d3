package org.ragnavoxel.examples.samples;

import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.audio.Sound;
import org.ragnavoxel.audio.Voice;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A horn circles a hut, and sounds on an action that the player can bind anew. Its pitch shifts as
 * it passes, the walls muffle it, and inside the hut it rings.
 */
public class Horn extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x5A8A32),
                    Material.of("brick", 0xB0603C),
                    Material.of("brass", 0xF0C040));

    private final Vector3d place = new Vector3d();
    private double angle = 1;

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 2, 1, 2);
        scene.fillBox(metres(0, 0, 0), metres(32, 1, 32), PALETTE.idOf("turf"));
        scene.fillBox(metres(11, 1, 11), metres(21, 6, 21), PALETTE.idOf("brick"));
        scene.fillBox(metres(12, 1, 12), metres(20, 5, 20), Palette.AIR);
        scene.fillBox(metres(15, 1, 20), metres(17, 4, 21), Palette.AIR);
        camera().setPosition(20, 3, 31).lookAt(16, 2, 16);
        useFlyCamera();
        show(scene);

        var controls = input().map().context("horn");
        InputAction honk = controls.action("honk", Key.H, GamepadButton.SOUTH);
        InputAction rebind = controls.action("rebind", Key.R, GamepadButton.NORTH);
        input().map().keepIn(Path.of("saves/horn.properties"));

        var ball = PrimitiveSet.of(Primitive.sphere(new Vector3d(), 0.4, PALETTE.idOf("brass")));
        var horn =
                world().create(Transform.at(place), VoxelObject.of(ObjectModel.of(PALETTE, ball)));
        Voice voice = audio().playAt(Sound.mono(sawtooth(), 44_000), place).setLooping(true);
        frameSystems()
                .add(
                        "horn",
                        Stage.UPDATE,
                        (world, seconds) -> {
                            angle += 1.5 * seconds;
                            place.set(16 + 10 * Math.cos(angle), 2, 16 + 10 * Math.sin(angle));
                            world.set(horn, Transform.at(place));
                            voice.setPosition(place).setPaused(!honk.held());
                            if (honk.pressed()) {
                                input().gamepads()
                                        .forEach(gamepad -> gamepad.rumble(0.3, 0.6, 0.2));
                            }
                            if (rebind.pressed()) {
                                var _ =
                                        input().map()
                                                .nextControl()
                                                .thenAccept(
                                                        control ->
                                                                honk.setBindings(List.of(control)));
                            }
                            String help =
                                    "%s: honk. %s, and then any key: bind that."
                                            .formatted(namesOf(honk), namesOf(rebind));
                            overlay().text(help, 12, 12, TextStyle.of(18));
                        });
    }

    private String namesOf(InputAction action) {
        return String.join(" or ", action.bindings().stream().map(input()::nameOf).toList());
    }

    private static float[] sawtooth() {
        float[] samples = new float[4400];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (i % 100) / 200f - 0.25f;
        }
        return samples;
    }

    private static Vector3i metres(int x, int y, int z) {
        return new Vector3i(x, y, z).mul(64);
    }

    public static void main(String[] args) {
        new Horn().run();
    }
}
