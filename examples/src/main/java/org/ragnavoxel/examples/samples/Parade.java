package org.ragnavoxel.examples.samples;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Animations;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.animation.Interpolation;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Guards who march in a ring with torches. Hold H to halt them, and press G to have them wave. */
public class Parade extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x5A8A32),
                    Material.of("coat", 0xC02820),
                    Material.of("cloth", 0x283450),
                    Material.of("skin", 0xE0B090),
                    Material.builder("flame").colour(0xFFA030).emission(6).build());

    private final List<Entity> guards = new ArrayList<>();
    private double angle;
    private int footfalls;

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 1, 1, 1);
        scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), PALETTE.idOf("turf"));
        camera().setPosition(8, 3.2, 13).lookAt(8, 1.8, 8);
        useFlyCamera();
        show(scene);

        ObjectModel leg = model(box("cloth", -0.4, 0.17, 0.8, 0.2));
        ObjectModel arm =
                model(box("coat", -0.2, 0.13, 0.5, 0.15), box("skin", -0.5, 0.1, 0.12, 0.1));
        ObjectModel head =
                model(box("skin", 0.12, 0.24, 0.24, 0.24), box("cloth", 0.38, 0.3, 0.3, 0.3));
        Rig rig =
                Rig.builder()
                        .bone(
                                "body",
                                Rig.ROOT,
                                LocalTransform.at(0, 0.8, 0),
                                model(box("coat", 0.3, 0.42, 0.6, 0.26)))
                        .bone("head", "body", LocalTransform.at(0, 0.6, 0), head)
                        .bone("left leg", "body", LocalTransform.at(-0.11, 0, 0), leg)
                        .bone("right leg", "body", LocalTransform.at(0.11, 0, 0), leg)
                        .bone("left arm", "body", LocalTransform.at(-0.28, 0.54, 0), arm)
                        .bone("right arm", "body", LocalTransform.at(0.28, 0.54, 0), arm)
                        .bone("hand", "right arm", LocalTransform.at(0, -0.5, 0))
                        .clip(stride("march", 0.6).event(0.25, "step").event(0.75, "step").build())
                        .clip(stride("stand", 0).build())
                        .clip(wave())
                        .build();
        ObjectModel torch =
                model(box("cloth", 0.15, 0.05, 0.5, 0.05), box("flame", 0.46, 0.1, 0.14, 0.1));
        Transform upright = Transform.at(0, 0, 0).withRotation(new Quaterniond().rotationX(-1.3));
        for (int i = 0; i < 7; i++) {
            Entity guard = rig.spawn(world(), placeOf(i));
            world().ref(guard, AnimationPlayer.class).play("march").seek(i / 7.0);
            Entity held = world().create(VoxelObject.of(torch));
            Bone.attach(world(), guard, "hand", held, LocalTransform.of(upright));
            Entity light =
                    world().create(
                                    LocalTransform.at(0, 0.46, 0),
                                    new PointLight(0xFFA050, 0.3f, 3));
            world().setParent(light, held);
            guards.add(guard);
        }
        world().resource(Animations.class).onEvent((_, _, _) -> footfalls++);
    }

    @Override
    protected void onFixedStep(float seconds) {
        boolean halted = input().held(Key.H);
        angle += halted ? 0 : 0.7 * seconds;
        for (int i = 0; i < guards.size(); i++) {
            world().set(guards.get(i), placeOf(i));
            AnimationPlayer player = world().ref(guards.get(i), AnimationPlayer.class);
            player.crossFade(halted ? "stand" : "march", 0.25);
            if (input().pressed(Key.G)) {
                player.crossFade("wave", 0.2, 1).onceThenStop(0.3);
            }
        }
    }

    @Override
    protected void onUpdate(float seconds) {
        overlay().text("Steps: " + footfalls, 12, 12, TextStyle.of(16).withShadow(0x80000000));
    }

    private Transform placeOf(int guard) {
        double turn = angle + guard * Math.TAU / 7;
        return Transform.at(8 + 2.3 * Math.cos(turn), 1, 8 - 2.3 * Math.sin(turn)).withYaw(turn);
    }

    private static AnimationClip.Builder stride(String name, double swing) {
        var clip = AnimationClip.builder(name, 1).interpolation(Interpolation.CUBIC);
        int[] sides = {0, 1, 0, -1, 0};
        for (int key = 0; key < sides.length; key++) {
            double at = key / 4.0;
            double turn = swing * sides[key];
            clip.position("body", at, 0, 0.8 * Math.cos(turn), 0)
                    .rotation("left leg", at, new Quaterniond().rotationX(turn))
                    .rotation("right leg", at, new Quaterniond().rotationX(-turn))
                    .rotation("left arm", at, new Quaterniond().rotationX(-turn))
                    .rotation("right arm", at, new Quaterniond().rotationX(1.3 + turn / 6));
        }
        return clip;
    }

    private static AnimationClip wave() {
        var clip = AnimationClip.builder("wave", 1.5).interpolation(Interpolation.CUBIC);
        for (int key = 0; key <= 6; key++) {
            clip.rotation(
                    "left arm", key / 4.0, new Quaterniond().rotationZ(key % 2 == 0 ? -2.9 : -2.2));
        }
        return clip.build();
    }

    private static ObjectModel model(Primitive... shapes) {
        return ObjectModel.of(PALETTE, PrimitiveSet.of(shapes));
    }

    private static Primitive box(String material, double y, double wide, double high, double deep) {
        return Primitive.box(
                new Vector3d(0, y, 0), new Vector3d(wide, high, deep), PALETTE.idOf(material));
    }

    public static void main(String[] args) {
        new Parade().run();
    }
}
