package org.ragnavoxel.objects.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.SpotLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.objects.internal.RecordingActors.Instance;
import org.ragnavoxel.objects.internal.RecordingActors.Lamp;
import org.ragnavoxel.render.internal.ActorSink;

class MotionTest {
    @AutoClose private final Rig rig = new Rig();
    private final VoxelObject crate = VoxelObject.of(Rig.crate());
    private Entity entity;

    @BeforeEach
    void place() {
        entity = rig.world.create(Transform.at(0, 0, 0), crate);
        rig.settled();
    }

    @Test
    void whatAStepMovesSlidesAndKnowsWhereItWas() {
        rig.step(() -> rig.world.set(entity, Transform.at(2, 0, 0).withScale(3)));
        assertShown(0.5, 0, rig.only(0.25));
        assertShown(1.5, 0.5, rig.only(0.75));
        assertEquals(2, rig.only(0.5).now().scale());
        rig.step(() -> {});
        assertShown(2, 1, rig.only(0.25));
    }

    @Test
    void itTurnsTheShortWayRound() {
        rig.world.set(entity, Transform.at(0, 0, 0).withYaw(3));
        rig.step(() -> rig.world.set(entity, Transform.at(0, 0, 0).withYaw(-3)));
        Transform half = rig.only(0.5).now();
        assertEquals(-1, half.rotation().transform(new Vector3d(1, 0, 0)).x, 1e-5);
        assertEquals(1, Math.hypot(half.qy(), half.qw()), 1e-6);
    }

    @Test
    void whatFrameCodeSetsIsShownAsItIs() {
        rig.step(() -> moveTo(2));
        rig.world.set(entity, Transform.at(2, 0, 0).withYaw(1));
        Transform turned = rig.only(0.5).now();
        assertEquals(1, turned.x());
        assertEquals(Math.sin(0.5), turned.qy(), 1e-6);
        moveTo(3);
        assertShown(3, 1, rig.only(0.6));
    }

    @Test
    void aTeleportNeitherSlidesNorSmears() {
        rig.step(() -> moveTo(30));
        assertShown(30, 30, rig.only(0.5));
        rig.step(
                () -> {
                    moveTo(31);
                    rig.drawing.teleport(entity);
                });
        assertShown(31, 31, rig.only(0.25));
        assertShown(31, 31, rig.only(0.5));
        rig.step(() -> moveTo(32));
        assertShown(31.5, 31, rig.only(0.5));
    }

    @Test
    void aTeleportTakesAlongTheChildrenThatFollow() {
        Entity parent = rig.world.create(Transform.at(0, 0, 0));
        LocalTransform.attach(rig.world, entity, parent);
        Runnable jump =
                () -> {
                    moveTo(rig.world.get(entity, Transform.class).x() + 1);
                    rig.drawing.teleport(parent);
                };
        rig.step(jump);
        assertShown(1, 1, rig.only(0.25));
        rig.world.remove(entity, LocalTransform.class);
        rig.step(jump);
        assertShown(1.5, 1, rig.only(0.5));
    }

    @Test
    void aNewEntityInheritsNothingFromTheLastWithItsIndex() {
        Entity old = entity;
        rig.step(
                () -> {
                    rig.world.destroy(old);
                    entity = rig.world.create(Transform.at(1, 0, 0), crate);
                });
        assertEquals(old.index(), entity.index());
        assertShown(1, 1, rig.only(0.5));
        assertThrows(IllegalStateException.class, () -> rig.drawing.teleport(old));
    }

    @Test
    void aNanInAColumnNamesItsEntity() {
        rig.world
                .query(Transform.class)
                .forEachChunk(
                        chunk ->
                                chunk.column(Field.ofFloat(Transform.class, "qx"))
                                        .set(0, Float.NaN));
        String message = assertThrows(IllegalStateException.class, () -> rig.only(0)).getMessage();
        assertTrue(message.contains(entity.toString()), message);
    }

    @Test
    void lightsAreLinearAndSlideToo() {
        Entity lamp = rig.world.create(Transform.at(0, 0, 0), new PointLight(0xFF8000, 2, 9));
        rig.world.create(Transform.at(0, 0, 0), new PointLight(0xFFFFFF, 0, 9));
        rig.step(() -> rig.world.set(lamp, Transform.at(1, 0, 0)));
        rig.frame(0, 0.5);
        assertEquals(1, rig.actors.lights.size());
        Lamp light = rig.actors.lights.getFirst();
        assertEquals(new Lamp(0.5, 2, light.green(), 9), light);
        assertEquals(2 * 0.2159, light.green(), 1e-3);
    }

    @Test
    void aSpotLightSlidesAndShinesAlongItsTransform() {
        Transform down = Transform.at(0, 0, 0).withForward(new Vector3d(0, -1, 0));
        Entity spot =
                rig.world.create(down, SpotLight.of(0xFFFFFF, 1, 9, 0.4).withRadiusMetres(0.5f));
        rig.step(
                () ->
                        rig.world.set(
                                spot, Transform.at(1, 0, 0).withForward(new Vector3d(0, -1, 0))));
        rig.frame(0, 0.5);
        ActorSink.Light light = rig.actors.lastLight;
        assertEquals(0.5, light.position.x);
        assertEquals(-1, light.axis.y, 1e-6);
        assertEquals(0.3, light.innerRadians, 1e-6);
        assertEquals(0.4, light.outerRadians, 1e-6);
        assertEquals(0.5, light.radius);
    }

    @Test
    void aHeldLightStaysTooNearTheEyeToSinkIntoAWall() {
        rig.camera.setPosition(5, 2, 5);
        rig.world.create(ViewModel.at(0.6, 0, -0.8), new PointLight(0xFFFFFF, 1, 9));
        rig.drawing.placeViewModels(rig.camera);
        rig.frame(0, 0);
        assertEquals(0, rig.actors.lastLight.position.distance(5.15, 2, 4.8), 1e-6);
    }

    @Test
    void aConeInDegreesAndANegativeRadiusAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> SpotLight.of(0xFFFFFF, 1, 9, 30));
        var light = new PointLight(0xFFFFFF, 1, 9);
        assertThrows(IllegalArgumentException.class, () -> light.withRadiusMetres(-1));
    }

    @Test
    void theLightsThatMatterLeastAreLeftOut() {
        for (int i = 0; i < 1500; i++) {
            rig.world.create(Transform.at(1 + i * 7 % 1500, 0, 0), new PointLight(0xFFFFFF, 1, 5));
        }
        rig.world.create(Transform.at(-10, 0, 0), new PointLight(0xFFFFFF, 100, 60));
        rig.frame(0, 0);
        List<Lamp> lights = rig.actors.lights;
        assertEquals(ActorSink.MAX_LIGHTS, lights.size());
        assertEquals(ActorSink.MAX_LIGHTS, rig.drawing.lightsDrawn());
        double[] places = lights.stream().mapToDouble(Lamp::x).sorted().toArray();
        for (int i = 0; i < places.length; i++) {
            assertEquals(i == 0 ? -10 : i, places[i]);
        }
    }

    private void moveTo(double x) {
        rig.world.set(entity, Transform.at(x, 0, 0));
    }

    private static void assertShown(double now, double before, Instance instance) {
        assertEquals(now, instance.now().x(), 1e-6);
        assertEquals(before, instance.before().x(), 1e-6);
    }
}
