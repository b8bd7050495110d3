package org.ragnavoxel.animation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.testing.Refusals.assertBadArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.animation.AnimationTrack.Property;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.ecs.data.Prefab;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Figures in an engine that has no renderer. */
class AnimationsTest {
    private static final double STEP = 0.125;
    private static final Palette PALETTE = Palette.of(Material.of("wood", 0x806040));
    private static final ObjectModel CUBE =
            ObjectModel.of(
                    new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 8)).fill(1).build(),
                    new Vector3d());
    private static final Rig RIG =
            Rig.builder()
                    .bone("body", Rig.ROOT, LocalTransform.at(0, 1, 0), CUBE)
                    .bone("arm", "body", LocalTransform.at(1, 0, 0), CUBE)
                    .bone("hand", "arm", LocalTransform.at(1, 0, 0))
                    .clip(
                            AnimationClip.builder("rise", 1)
                                    .position("body", 0, 0, 0, 0)
                                    .position("body", 1, 0, 8, 0)
                                    .event(0, "start")
                                    .event(0.5, "middle")
                                    .event(1, "end")
                                    .build())
                    .clip(AnimationClip.builder("aside", 0).position("body", 0, 4, 0, 0).build())
                    .clip(
                            AnimationClip.builder("turn", 1)
                                    .rotation("arm", 0, new Quaterniond())
                                    .rotation("arm", 1, new Quaterniond().rotationZ(Math.PI / 2))
                                    .build())
                    .build();

    @AutoClose
    private final Engine engine =
            new Engine(EngineSettings.builder().fixedStepSeconds(STEP).build());

    private final List<String> heard = new ArrayList<>();
    private World world;
    private Entity figure;
    private AnimationPlayer player;

    @BeforeEach
    void spawn() {
        engine.start();
        world = engine.world();
        figure = RIG.spawn(world, Transform.at(10, 0, 0));
        player = world.ref(figure, AnimationPlayer.class);
        engine.resource(Animations.class).onEvent((_, _, event) -> heard.add(event));
        engine.resource(Animations.class).onFinish((_, clip) -> heard.add(clip.name() + " done"));
    }

    @Test
    void aClipMovesItsBonesAndWhatIsAttached() {
        Entity torch = world.create();
        Bone.attach(world, figure, "hand", torch, LocalTransform.at(1, 0, 0));
        assertAt(12, 1, bone("hand"));
        player.play("turn").once();
        run(4);
        assertAt(11 + Math.sqrt(2), 1 + Math.sqrt(2), torch);
        run(20);
        assertAt(11, 3, torch);
        assertEquals(List.of("turn done"), heard);
        player.stopAll(0);
        run(1);
        assertAt(13, 1, torch);
        assertEquals(List.of(), player.activeClips());
    }

    @Test
    void tracksFollowTheirFormulas() {
        float[] times = {1, 3};
        assertEquals(2, scaleAt(2.9f, Interpolation.STEP, times, 2, 6));
        assertEquals(6, scaleAt(3, Interpolation.STEP, times, 2, 6));
        assertEquals(2, scaleAt(0, Interpolation.LINEAR, times, 2, 6));
        assertEquals(3, scaleAt(1.5f, Interpolation.LINEAR, times, 2, 6));
        // The cube of the time has these values and slopes.
        assertEquals(3.375f, scaleAt(1.5f, Interpolation.CUBIC, times, 9, 1, 3, 27, 27, 9));
        assertEquals(27, scaleAt(7, Interpolation.CUBIC, times, 9, 1, 3, 27, 27, 9));

        var random = new Random(1);
        for (int i = 0; i < 200; i++) {
            Quaterniond from = randomRotation(random);
            Quaterniond to = randomRotation(random);
            float t = random.nextFloat();
            float[] q = new float[4];
            AnimationClip.builder("c", 1)
                    .rotation("b", 0, from)
                    .rotation("b", 1, to)
                    .build()
                    .tracks()
                    .getFirst()
                    .sample(t, q);
            Quaterniond off = from.slerp(to, t).conjugate().mul(q[0], q[1], q[2], q[3]);
            assertEquals(0, Vector3d.length(off.x, off.y, off.z), 1e-5);
        }
    }

    @Test
    void aClosedSplineHasNoKinkWhereItLoops() {
        var wave = AnimationClip.builder("c", 4).interpolation(Interpolation.CUBIC);
        double[] values = {0, 1, 0, -1, 0};
        for (int key = 0; key < values.length; key++) {
            wave.position("b", key, values[key], 0, 0);
        }
        float[] out = new float[4];
        wave.build().tracks().getFirst().sample(0.01f, out);
        assertEquals(0.01, out[0], 2e-4);
        wave.build().tracks().getFirst().sample(3.99f, out);
        assertEquals(-0.01, out[0], 2e-4);
    }

    @Test
    void aCrossFadeEndsOnTimeThoughItIsAskedForInEachStep() {
        player.play("rise").seek(0.5).setSpeed(0);
        for (int step = 1; step <= 4; step++) {
            player.crossFade("aside", 4 * STEP);
            run(1);
            assertAt(10 + step, 4 - step, bone("body"));
        }
        assertEquals(1, player.activeClips().size());
    }

    @Test
    void theRestPoseNeverShowsThroughFadesThatInterruptEachOther() {
        var random = new Random(1);
        player.play("rise");
        for (int step = 0; step < 200; step++) {
            if (random.nextBoolean()) {
                player.crossFade(RIG.clips().get(random.nextInt(3)).name(), random.nextDouble());
            }
            run(1);
            double all = player.activeClips().stream().mapToDouble(ActiveClip::weight).sum();
            assertEquals(1, all, 1e-4, player::toString);
        }
    }

    @Test
    void aClipThatHasEndedDoesNotEndAgainAfterAPause() {
        ActiveClip clip = player.play("rise").once();
        run(10);
        heard.clear();
        clip.setSpeed(0);
        run(1);
        clip.setSpeed(2);
        run(1);
        assertEquals(List.of(), heard);
        clip.setSpeed(0).setSpeed(-8);
        run(1);
        assertEquals(List.of("end", "middle", "start", "rise done"), heard);
    }

    @Test
    void weightsMixAndLayersCover() {
        player.blend("aside", 0.5);
        run(1);
        assertAt(12, 0.5, bone("body"));
        player.blend("aside", 1);
        player.blend("rise", 1).seek(0.5).setSpeed(0);
        run(1);
        assertAt(12, 2, bone("body"));
        player.crossFade("aside", 0, 1);
        player.crossFade("turn", 0, 2).onceThenStop(2 * STEP);
        run(8);
        assertAt(15, 1, bone("hand"));
        run(2);
        assertAt(16, 0, bone("hand"));
        assertTrue(player.playing("turn").isEmpty());
    }

    @Test
    void eachEventIsHeardOnceALoopInEitherDirection() {
        player.play("rise").setSpeed(3);
        run(6);
        assertEquals(List.of("start", "middle", "end", "start", "middle", "end", "start"), heard);
        heard.clear();
        player.play("rise").seek(1).setSpeed(-1).once();
        run(20);
        assertEquals(List.of("end", "middle", "start", "rise done"), heard);
    }

    @Test
    void aListenerMayDestroyTheFigure() {
        engine.resource(Animations.class).onEvent((who, _, _) -> world.destroy(who));
        player.play("rise").setSpeed(7);
        run(2);
        assertEquals(List.of("start"), heard);
        assertEquals(0, world.query(Bone.class).count());
    }

    @Test
    void aLoadedFigureGoesOnFromTheMiddleOfItsFade() {
        player.play("rise");
        run(2);
        player.crossFade("turn", 1);
        run(3);
        byte[] bytes = EntityFormat.encode(new EntityIds(world).export(world.subtree(figure)));
        Entity copy = Prefab.of(world, figure).spawn(world);
        try (var other = new Engine(engine.settings())) {
            other.start();
            List<Entity> loaded = new EntityIds(other.world()).load(EntityFormat.decode(bytes));
            for (int step = 0; step < 12; step++) {
                run(1);
                other.step(STEP);
                Transform hand = world.get(bone("hand"), Transform.class);
                assertEquals(hand, other.world().get(loaded.getLast(), Transform.class));
                assertEquals(hand, world.get(world.subtree(copy).getLast(), Transform.class));
            }
        }
    }

    @Test
    void aQuickSaveKeepsTheClipAndTheRigsId() {
        RIG.register(ComponentRegistry.of(world).assets(), "doll");
        engine.terrain()
                .open(
                        ChunkStore.inMemory(),
                        store ->
                                store.readMeta().isPresent()
                                        ? VoxelScene.load(store)
                                        : new VoxelScene(PALETTE, 1, 1, 1));
        world.add(figure, Saved.WITH_CHUNK);
        player.play("rise");
        run(3);
        var _ = engine.resource(QuickSaves.class).save("slot");
        engine.step(0);
        run(3);
        engine.resource(QuickSaves.class).load("slot");
        engine.step(0);
        run(1);
        assertAt(10, 4, bone("body"));
        assertSame(RIG, world.get(figure, AnimationPlayer.class).rig());
        assertSame(CUBE, world.get(bone("arm"), VoxelObject.class).model());
    }

    @Test
    void limbsCanBeLostAndRigsChanged() {
        Entity torch = world.create();
        Bone.attach(world, figure, "hand", torch, LocalTransform.at(0, 0, 0));
        Entity body = bone("body");
        player.play("rise");
        player.crossFade("turn", 0, 1);
        run(1);
        Rig.of(RIG.bones().subList(0, 1)).withClip(RIG.clip("rise")).applyTo(world, figure);
        run(1);
        assertAt(10, 2, body);
        assertEquals(figure, world.parent(torch).orElseThrow());
        assertFalse(Bone.find(world, figure, "arm").isPresent());

        RIG.applyTo(world, figure);
        world.destroy(bone("arm"));
        player.crossFade("turn", 0, 1);
        run(1);
        assertAt(10, 3, body);
    }

    @Test
    void theLowerBonesOfAFallenLimbStopMoving() {
        Entity body = bone("body");
        Entity hand = bone("hand");
        player.play("turn");
        run(4);
        world.removeParent(body);
        world.remove(body, Bone.class);
        run(2);
        assertAt(11 + Math.sqrt(0.5), 1 + Math.sqrt(0.5), hand);
    }

    @Test
    void aRiderKeepsItsOwnBones() {
        Entity rider = RIG.spawn(world, Transform.at(0, 0, 0));
        Bone.attach(world, figure, "body", rider, LocalTransform.at(0, 1, 0));
        player.play("aside");
        run(1);
        assertAt(14, 2, Bone.find(world, rider, "body").orElseThrow());
    }

    @Test
    void mistakesAreNamed() {
        assertBadArgument(
                "no clip named 'run'; it has [rise, aside, turn]", () -> player.play("run"));
        assertBadArgument("weight", () -> player.blend("rise", Double.NaN));
        assertBadArgument(
                "no bone named 'tail'",
                () -> RIG.withClip(AnimationClip.builder("c", 1).scale("tail", 0, 1).build()));
        assertBadArgument("cannot have 'late'", () -> RIG.clip("rise").withEvent(2, "late"));
        assertBadArgument(
                "never fall", () -> scaleAt(0, Interpolation.LINEAR, new float[] {2, 1}, 1, 1));
        assertBadArgument(
                "Two bones", () -> RIG.withAttachmentPoint("arm", "", LocalTransform.at(0, 0, 0)));
    }

    private static Quaterniond randomRotation(Random r) {
        return new Quaterniond(
                        r.nextGaussian(), r.nextGaussian(), r.nextGaussian(), r.nextGaussian())
                .normalize();
    }

    private static float scaleAt(float time, Interpolation how, float[] times, float... values) {
        float[] out = new float[4];
        AnimationTrack.of("b", Property.SCALE, how, times, values).sample(time, out);
        return out[0];
    }

    private void assertAt(double x, double y, Entity entity) {
        Transform at = world.get(entity, Transform.class);
        assertEquals(0, at.position().distance(x, y, 0), 1e-4, at::toString);
    }

    private Entity bone(String name) {
        return Bone.find(world, figure, name).orElseThrow();
    }

    private void run(int steps) {
        for (int step = 0; step < steps; step++) {
            engine.step(STEP);
        }
    }
}
