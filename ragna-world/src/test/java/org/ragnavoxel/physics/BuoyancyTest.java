package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.liquid.Hulls;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Bodies in a sea 8 m deep, with no focus near. */
class BuoyancyTest {
    static final double LEVEL = 10 + 3 / 64.0;

    private static final double VOXEL = 1 / 64.0;
    private static final Palette STEEL =
            Palette.of(Material.builder("steel").density(7800).build());

    /** Rock under water. */
    static final class Sea extends Plain {
        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(LEVEL, Lab.WATER);
            super.generate(out);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(2, LEVEL);
        }
    }

    @AutoClose private final Lab lab = new Lab(new ChunkStreamer(new Sea(), Plain.SMALL));
    private final World world = lab.world;

    /** Returns an open box of 4 by 2 by 1 m, with plates one voxel thick and its keel at zero. */
    static Collider boat(Primitive... holes) {
        var parts = new ArrayList<Primitive>();
        parts.add(Primitive.box(at(0, 0.5, 0), at(2, 1, 4), 1));
        parts.add(
                Primitive.box(
                        at(0, 0.5 + VOXEL, 0), at(2 - 2 * VOXEL, 1, 4 - 2 * VOXEL), Palette.AIR));
        parts.addAll(List.of(holes));
        return Collider.of(ObjectModel.of(STEEL, PrimitiveSet.of(parts.toArray(Primitive[]::new))));
    }

    @Test
    void whatFloatsDisplacesItsOwnWeightAndRests() {
        double[] densities = {15, 300, 600, 900};
        Entity[] rafts = new Entity[densities.length];
        for (int i = 0; i < rafts.length; i++) {
            RigidBody raft =
                    RigidBody.builder(Collider.box(2, 0.5, 2)).massKg(2 * densities[i]).build();
            rafts[i] =
                    world.create(
                            Transform.at(4 * i, 11, 0).withRotation(new Quaterniond().rotateZ(0.3)),
                            raft);
        }
        Entity ball =
                world.create(
                        Transform.at(0, 6, 5),
                        RigidBody.builder(Collider.sphere(0.5))
                                .massKg(1000 * Math.PI * 0.25 * 0.25 * (1.5 - 0.25) / 3)
                                .build());
        lab.rest();
        for (int i = 0; i < rafts.length; i++) {
            assertEquals(0.5 * densities[i] / 1000, LEVEL + 0.25 - lab.position(rafts[i]).y, 0.01);
            assertEquals(1, Math.abs(upOf(rafts[i])), 0.001);
        }
        assertEquals(0.25, LEVEL + 0.5 - lab.position(ball).y, 0.015);
    }

    @Test
    void steelSinksAtItsTerminalSpeedAndWeighsLessUnderWater() {
        double volume = 4 * Math.PI * 0.001 / 3;
        Entity ball =
                world.create(
                        Transform.at(0, 9.8, 0),
                        RigidBody.builder(Collider.sphere(0.1)).massKg(7800 * volume).build());
        Entity hung =
                world.create(
                        Transform.at(4, 6, 0),
                        RigidBody.builder(Collider.box(1, 1, 1)).massKg(7800).build());
        Entity rope = world.create(Joint.toPoint(world, hung).rope(at(4, 6.5, 0), at(4, 12, 0)));
        lab.runUntil(5, () -> lab.position(ball).y < 2.5);
        double terminal = Math.sqrt(2 * 6800 * volume * 9.81 / (1000 * 0.47 * Math.PI * 0.01));
        assertEquals(terminal, -lab.body(ball).velocity().y, 0.06 * terminal);
        lab.rest();
        assertEquals(2.1, lab.position(ball).y, 0.02);
        assertEquals(6800 * 9.81, JointState.of(world, rope).force(), 300);
    }

    @Test
    void somethingVeryLightComesUpWithoutBeingShotOut() {
        Entity ball =
                world.create(
                        Transform.at(0, 5, 0),
                        RigidBody.builder(Collider.sphere(0.2)).massKg(0.1).build());
        Entity sheet =
                world.create(
                        Transform.at(4, 5, 0).withRotation(new Quaterniond().rotateX(0.4)),
                        RigidBody.builder(Collider.box(1, 0.02, 2)).massKg(0.5).build());
        for (int step = 0; step < 900; step++) {
            lab.step();
            assertTrue(lab.position(ball).y < LEVEL + 2 && lab.position(sheet).y < LEVEL + 2);
        }
        lab.rest();
        assertEquals(LEVEL + 0.19, lab.position(ball).y, 0.03);
        assertEquals(LEVEL + 0.01, lab.position(sheet).y, 0.02);
    }

    @Test
    void aSteelBoatRightsItselfCarriesCargoAndSinksUnderTooMuch() {
        Entity boat =
                world.create(
                        Transform.at(0, LEVEL - 0.2, 0)
                                .withRotation(new Quaterniond().rotateZ(0.35)),
                        RigidBody.of(boat()));
        double kg = lab.body(boat).massKg();
        assertEquals(7800 * VOXEL * 20, kg, 50);
        lab.rest();
        assertEquals(kg / 8000, LEVEL - lab.position(boat).y, VOXEL);
        assertEquals(1, upOf(boat), 0.001);
        assertFalse(world.has(boat, Flooding.class));

        load(boat, 0, 2000);
        lab.rest();
        assertEquals((kg + 2000) / 8000, LEVEL - lab.position(boat).y, 0.015);
        load(boat, 0.25, 4500);
        lab.runUntil(20, () -> lab.position(boat).y < 4);
        assertEquals(1, world.get(boat, Flooding.class).shares().getFirst(), 0.02);
    }

    @Test
    void aHoleLetsWaterInAtTorricellisRateIfItIsUnderWater() {
        Entity low =
                launch(0, boat(Primitive.box(at(0, 0, 0), at(0.125, 0.25, 0.125), Palette.AIR)));
        Entity high =
                launch(6, boat(Primitive.box(at(1, 0.75, 0), at(0.25, 0.125, 0.125), Palette.AIR)));
        lab.run(10);
        double head = lab.body(low).massKg() / 8000;
        double cubicMetres = 10 * 0.6 * 0.125 * 0.125 * Math.sqrt(2 * 9.81 * head);
        assertEquals(
                cubicMetres,
                7.7 * world.get(low, Flooding.class).shares().getFirst(),
                0.25 * cubicMetres);
        assertFalse(world.has(high, Flooding.class));

        world.set(low, new Flooding(List.of(0.68)));
        lab.runUntil(30, () -> lab.position(low).y < 4);
        assertTrue(lab.position(high).y > LEVEL - 0.35);
    }

    @Test
    void aSealedTankFloatsAnyWayUpAndABoatCanBeBailed() {
        Collider tank =
                Collider.of(
                        ObjectModel.of(
                                STEEL,
                                PrimitiveSet.of(
                                        Primitive.sphere(at(0, 0, 0), 0.8, 1),
                                        Primitive.sphere(at(0, 0, 0), 0.78, Palette.AIR))));
        Entity sunk = world.create(Transform.at(8, 5, 0), RigidBody.of(tank).setSpin(at(1, 2, 3)));
        Entity boat = launch(0, boat());
        world.add(boat, new Flooding(List.of(0.25)));
        lab.run(12);
        assertTrue(lab.position(sunk).y > LEVEL - 0.4);
        assertEquals(
                (lab.body(boat).massKg() + 0.25 * 7700) / 8000, LEVEL - lab.position(boat).y, 0.03);
        world.remove(boat, Flooding.class);
        lab.run(8);
        assertEquals(lab.body(boat).massKg() / 8000, LEVEL - lab.position(boat).y, 0.02);
    }

    @Test
    void aHullThatIsFloodedOnDryLandShowsTheTerrainsLiquid() {
        Entity boat =
                world.create(
                        Transform.at(0, LEVEL + 6, 0),
                        RigidBody.of(boat()),
                        new Flooding(List.of(0.5)));
        lab.run(0.2);
        assertTrue(lab.position(boat).y > LEVEL + 5);
        assertEquals(
                List.of(Lab.WATER),
                world.resource(Hulls.class).all.stream().map(hull -> hull.liquid).toList());
    }

    @Test
    void aSleepingRaftFollowsTheLevelDownAndUp() {
        Entity raft =
                world.create(
                        Transform.at(2, LEVEL, 2),
                        RigidBody.builder(Collider.box(1, 0.3, 1)).massKg(150).build());
        lab.rest();
        lab.fill(-2, 9, -2, 6, 11, 6, Palette.AIR);
        lab.run(0.2);
        lab.rest();
        assertEquals(9, lab.position(raft).y, 0.015);
        lab.fill(-2, 9, -2, 6, 9.5, 6, Lab.WATER);
        lab.run(0.2);
        lab.rest();
        assertEquals(9.5, lab.position(raft).y, 0.015);
    }

    @Test
    void aPersonStandsDryInADeepHullOfPlainPartsAndSwimsOnceItIsFlooded() {
        var hull = Collider.compound().add(Collider.box(4, 0.05, 4), Transform.at(0, 0.025, 0));
        for (int side = 0; side < 4; side++) {
            hull.add(
                    Collider.box(4, 2.5, 0.05),
                    Transform.at(at(0, 1.25, 1.975).rotateY(side * Math.PI / 2))
                            .withYaw(side * Math.PI / 2));
        }
        Entity barge =
                world.create(
                        Transform.at(0, LEVEL - 1.5, 0),
                        RigidBody.builder(hull.build()).massKg(24_000).build());
        CharacterController person = CharacterController.person();
        Entity aboard = world.create(Transform.at(0, LEVEL - 1.4, 0), person);
        lab.run(3);
        assertEquals(1.5, LEVEL - lab.position(barge).y, 0.06);
        assertTrue(person.isOnGround() && !person.isSwimming());
        assertEquals(0.05, lab.position(aboard).y - lab.position(barge).y, 0.03);
        world.add(barge, new Flooding(List.of(1.0)));
        lab.runUntil(1, person::isSwimming);
    }

    @Test
    void longStepsFloatThingsAtTheSameDepth() {
        Entity raft =
                world.create(
                        Transform.at(0, 11, 0).withRotation(new Quaterniond().rotateX(0.3)),
                        RigidBody.builder(Collider.box(1, 0.1, 1)).massKg(40).build());
        for (int step = 0; step < 200; step++) {
            lab.settle();
            lab.physics.step(0.1);
        }
        assertEquals(LEVEL + 0.01, lab.position(raft).y, 0.005);
        assertEquals(1, Math.abs(upOf(raft)), 0.001);
    }

    @Test
    void aFelledPostFloats() {
        var _ = lab.streamer.addFocus(at(2, 10, 2));
        lab.fill(2, 2, 2, 2.5, 12, 2.5, Lab.WOOD);
        lab.settle();
        lab.fill(2, 8, 2, 2.5, 9, 2.5, Lab.WATER);
        lab.run(20);
        Entity post = lab.onlyPiece();
        assertEquals(0, upOf(post), 0.05);
        assertEquals(LEVEL - 0.05, lab.position(post).y, 0.05);
    }

    private Entity launch(double x, Collider hull) {
        return world.create(Transform.at(x, LEVEL - 0.3, 0), RigidBody.of(hull));
    }

    private void load(Entity boat, double height, double kg) {
        world.create(
                Transform.at(lab.position(boat).add(0, height + 0.2, 0)),
                RigidBody.builder(Collider.box(1.2, 0.2, 3)).massKg(kg).build());
    }

    private double upOf(Entity entity) {
        return world.get(entity, Transform.class).rotation().transform(at(0, 1, 0)).y;
    }
}
