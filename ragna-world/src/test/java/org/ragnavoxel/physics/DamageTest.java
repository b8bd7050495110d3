package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.physics.Yard.BRICK;
import static org.ragnavoxel.physics.Yard.GLASS;
import static org.ragnavoxel.physics.Yard.PLAIN;
import static org.ragnavoxel.physics.Yard.STEEL;
import static org.ragnavoxel.physics.Yard.WOOD;
import static org.ragnavoxel.physics.Yard.idAt;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Damage of a shape and a strength, to the terrain and to objects. */
class DamageTest {
    private static final ObjectModel CRATE = Yard.box(64, 64, 64, 3, WOOD);

    @Test
    void aHammerBreaksWoodAndWhatHasNoStrengthButNotSteelAndSaysSo() {
        try (var lab = Yard.open()) {
            int[] walls = {WOOD, STEEL, PLAIN};
            for (int i = 0; i < walls.length; i++) {
                lab.fill(4 + 4 * i, 2, 8, 6 + 4 * i, 4, 8.125, walls[i]);
            }
            List<BreakEvent> events = Yard.events(lab);
            long before = Yard.accounted(lab);
            for (int i = 0; i < walls.length; i++) {
                damage(lab, Damage.sphere(at(5 + 4 * i, 3, 8), 0.25, Damage.HAMMER));
            }
            lab.step();

            assertEquals(AIR, idAt(lab, 5, 3, 8.1));
            assertEquals(2 * 2 * 8 * 64 * 64, lab.inTerrain()[STEEL]);
            assertEquals(AIR, idAt(lab, 13, 3, 8.1));
            assertEquals(before, Yard.accounted(lab));
            assertEquals(
                    List.of("plain", "wood"),
                    events.stream().map(event -> event.material().name()).sorted().toList());
            BreakEvent wood =
                    events.stream().filter(event -> event.point().x() < 8).findAny().orElseThrow();
            assertEquals(DestructionCauses.DAMAGE, wood.cause());
            assertEquals(0, wood.point().distance(5, 3, 8.06), 0.15);
            assertEquals(0.06, wood.cubicMetres(), 0.04);
            assertEquals(2, wood.speed());
            assertTrue(wood.entity().isEmpty());
        }
    }

    @Test
    void aTurnedBoxAndAShotTakeExactlyTheirShapes() {
        try (var lab = Yard.open()) {
            lab.fill(4, 2, 4, 8, 4, 8, BRICK);
            var quarter = new Quaterniond().rotateY(Math.PI / 2);
            DamageShape box = DamageShape.box(at(5, 3, 6), at(1, 0.5, 0.25), quarter);
            damage(lab, Damage.of(box, Damage.HAMMER).withRimMetres(0));
            assertEquals(64 * 32 * 16, lab.physics.stats().destroyedVoxels());
            assertEquals(AIR, idAt(lab, 5, 3, 6.45));

            lab.fill(6, 2, 6, 8, 4, 6.02, STEEL);
            damage(
                    lab,
                    Damage.along(at(7, 3, 3), at(7, 3, 9), 0.05, Damage.HAMMER).withRimMetres(0));
            assertEquals(AIR, idAt(lab, 7, 3, 5.9));
            assertEquals(BRICK, idAt(lab, 7, 3, 6.1));
        }
        assertThrows(
                IllegalArgumentException.class,
                () -> DamageShape.capsule(at(0, 0, 0), at(17, 0, 0), 0));
        assertThrows(
                IllegalArgumentException.class, () -> Damage.sphere(at(0, 0, 0), 1, Double.NaN));
    }

    @Test
    void coverShieldsTerrainObjectsAndBodiesFromABlastButNotFromACarve() {
        try (var lab = Yard.open()) {
            lab.fill(8.5, 2, 6, 8.53, 5, 10, STEEL);
            lab.fill(8.75, 2, 7, 9, 4, 7.75, WOOD);
            lab.fill(7, 2, 7, 7.25, 4, 7.75, WOOD);
            Entity behind = Yard.breakable(lab, CRATE, at(9.1, 2.5, 8.5));
            // An object is cover too.
            lab.world.create(
                    Transform.at(8, 3, 8.5),
                    VoxelObject.of(Yard.box(40, 128, 2, 0, STEEL)),
                    new Breakable());
            lab.fill(7.9, 2, 9, 8.1, 3.5, 9.1, WOOD);
            lab.rest();
            long crate = Yard.voxelsOf(lab, behind);

            lab.physics.blast(at(8, 3.25, 8), 1.2);
            lab.settle();
            assertEquals(AIR, idAt(lab, 7.2, 3, 7.6));
            assertEquals(WOOD, idAt(lab, 8.8, 3, 7.6));
            assertEquals(WOOD, idAt(lab, 8, 3, 9.03));
            assertEquals(STEEL, idAt(lab, 8.51, 3, 8));
            assertEquals(crate, Yard.voxelsOf(lab, behind));
            assertEquals(0, lab.body(behind).velocity().length(), 1e-3);

            lab.physics.carve(at(8, 3, 8), 1);
            lab.settle();
            assertEquals(AIR, idAt(lab, 8.51, 3, 8));
        }
    }

    @Test
    void aWallOrASteelObjectKeepsOffThePushOfABlastButABumpInTheGroundDoesNot() {
        try (var lab = Yard.open()) {
            lab.fill(10.2, 2, 6, 10.4, 2.45, 10, Yard.SOIL);
            lab.fill(5.6, 2, 6, 5.8, 4, 10, BRICK);
            Entity inTheOpen = lab.crate(11.5, 2.25, 8);
            Entity sheltered = lab.crate(4.5, 2.25, 8);
            Entity behindPlate = lab.crate(8, 2.25, 12.75);
            lab.world.create(
                    Transform.at(8, 3, 12.25),
                    VoxelObject.of(Yard.box(128, 128, 2, 0, STEEL)),
                    new Breakable());
            Entity ofSteel = lab.crate(8, 2.25, 5.5);
            lab.world.add(ofSteel, VoxelObject.of(Yard.box(48, 48, 48, 0, STEEL)));
            lab.world.add(ofSteel, new Breakable());
            lab.run(0.1);
            lab.physics.blast(at(8, 2, 8), 1.5);
            lab.settle();
            assertTrue(lab.body(inTheOpen).velocity().x > 2);
            assertEquals(0, lab.body(sheltered).velocity().length(), 0.01);
            assertEquals(0, lab.body(behindPlate).velocity().length(), 0.01);
            assertTrue(lab.body(ofSteel).velocity().z < -2);
        }
    }

    @Test
    void glassCracksFurtherThanBrickAndWoodSplintersAlongItsLength() {
        try (var lab = Yard.open()) {
            lab.fill(4, 2, 8, 8, 6, 8.03, GLASS);
            lab.fill(12, 2, 8, 16, 6, 8.03, BRICK);
            lab.fill(20, 2, 8, 24, 6, 8.125, WOOD);
            List<BreakEvent> events = Yard.events(lab);
            lab.physics.configure(lab.physics.config().withDustCubicMetres(0));
            damage(
                    lab,
                    Damage.sphere(at(22, 4, 8), 0.1, Damage.HAMMER)
                            .withRimMetres(0.6)
                            .withSpeed(0));
            var size = new Vector3d();
            lab.debris()
                    .forEach(
                            piece ->
                                    size.add(lab.body(piece).bounds().max())
                                            .sub(lab.body(piece).bounds().min()));
            assertTrue(size.y > 1.4 * size.x, size::toString);

            damage(lab, Damage.sphere(at(6, 4, 8), 0.2, Damage.HAMMER));
            damage(lab, Damage.sphere(at(14, 4, 8), 0.2, Damage.HAMMER));
            lab.step();
            assertTrue(volumeOf(events, "glass") > 2 * volumeOf(events, "brick"), events::toString);
        }
    }

    @Test
    void aBlastInsideACrateBurstsItAndAnUndoBringsItBack() {
        record Loot(int coins) {}
        try (var lab = Yard.open()) {
            Entity crate = Yard.breakable(lab, CRATE, at(8, 2.5, 8));
            lab.world.add(crate, new Loot(3));
            Entity unmarked = Yard.breakable(lab, CRATE, at(9.1, 2.5, 8));
            lab.world.remove(unmarked, Breakable.class);
            lab.rest();
            long before = Yard.accounted(lab);
            long whole = Yard.voxelsOf(lab, crate);
            lab.terrain.checkpoint();

            lab.physics.blast(at(8, 2.55, 8), 0.3);
            lab.run(0.1);
            assertFalse(lab.world.alive(crate));
            assertTrue(lab.debris().size() > 20);
            assertEquals(whole, Yard.voxelsOf(lab, unmarked));
            assertEquals(before, Yard.accounted(lab));

            assertTrue(lab.terrain.undo());
            lab.step();
            assertEquals(List.of(), lab.debris());
            Entity back = lab.world.query(Loot.class).entities().getFirst();
            assertEquals(whole, Yard.voxelsOf(lab, back));
            lab.rest();
        }
    }

    @Test
    void aDoorKeepsItsEntityBodyHingeAndHoleThroughASaveAndFallsWithoutItsHinge() {
        ChunkStore store = ChunkStore.inMemory();
        long left;
        try (var lab = streamed(store)) {
            lab.fill(7.75, 2, 7.875, 8, 5, 8.125, STEEL);
            Entity door = Yard.breakable(lab, Yard.box(64, 128, 4, 0, WOOD), at(8.55, 3.25, 8));
            lab.world.create(Joint.toTerrain(lab.world, door).hinge(at(8.03, 4, 8), at(0, 1, 0)));
            RigidBody body = lab.body(door);
            lab.run(0.1);
            long whole = Yard.voxelsOf(lab, door);
            double kg = body.massKg();
            lab.terrain.checkpoint();
            damage(lab, Damage.sphere(at(8.8, 2.7, 8), 0.2, Damage.HAMMER).withSpeed(0));
            left = Yard.voxelsOf(lab, door);
            assertTrue(left < 0.95 * whole && left > whole / 2);
            assertSame(body, lab.body(door));
            assertEquals(kg * left / whole, body.massKg(), 1e-6);

            assertTrue(lab.terrain.undo());
            assertEquals(whole, Yard.voxelsOf(lab, door));
            assertEquals(kg, body.massKg());
            assertTrue(lab.terrain.redo());
            lab.run(0.5);
            assertEquals(3.25, lab.position(door).y, 0.03);
        }
        try (var lab = streamed(store)) {
            Entity door = lab.world.query(Breakable.class).entities().getFirst();
            assertEquals(left, Yard.voxelsOf(lab, door));
            lab.run(0.5);
            assertEquals(3.25, lab.position(door).y, 0.03);
            assertEquals(1, Joints.of(lab.physics).attachedTo(door).size());

            lab.debris().forEach(lab.world::destroy);
            List<JointBreak> breaks = new ArrayList<>();
            var _ = Joints.of(lab.physics).onBreak(breaks::add);
            damage(lab, Damage.sphere(at(8.1, 4, 8), 0.4, Damage.HAMMER).withRimMetres(0));
            lab.run(0.5);
            assertEquals(JointBreak.Why.VOXELS_GONE, breaks.getFirst().why());
            assertTrue(lab.position(door).y < 3.1);
        }
    }

    @Test
    void aScaledPostWithNoBodyAndNoTerrainKeepsItsFoot() {
        try (var world = new World();
                var physics = new Physics(world)) {
            Entity post =
                    world.create(
                            Transform.at(0, 0, 0).withScale(2),
                            VoxelObject.of(Yard.box(8, 128, 8, 0, WOOD)),
                            new Breakable());
            Destruction.of(physics)
                    .damage(
                            Damage.sphere(at(0, -1, 0), 0.25, Damage.HAMMER)
                                    .withRimMetres(0)
                                    .withSpeed(0));
            physics.awaitSettled();
            Entity top = world.query(Debris.class).entities().getFirst();
            assertEquals(2, world.get(top, Transform.class).scale());
            assertEquals(0.61, world.get(top, Transform.class).y(), 0.02);
            assertEquals(0.25 * 0.25 * 2.78 * 600, world.get(top, RigidBody.class).massKg(), 1);
            assertEquals(WOOD, world.get(post, VoxelObject.class).model().frame(0).get(4, 4, 4));
        }
    }

    @Test
    void shardsThatTheTerrainCannotTakeDoNotPileUp() {
        try (var lab = new Lab()) {
            lab.physics.configure(lab.physics.config().withMaxDebris(2));
            Yard.breakable(lab, Yard.box(32, 32, 32, 0, BRICK), at(8, 2.25, 8));
            damage(lab, Damage.sphere(at(8, 2.6, 8), 0, Damage.HAMMER).withRimMetres(0.45));
            long shards =
                    lab.debris().stream().filter(piece -> lab.position(piece).y > 2.05).count();
            assertTrue(shards > 8);
            long dust = lab.physics.stats().dustVoxels();
            lab.runUntil(10, () -> lab.debris().size() <= 2);
            assertTrue(lab.physics.stats().dustVoxels() > dust);
        }
    }

    private static Lab streamed(ChunkStore store) {
        Lab lab = Yard.streamed(store);
        var _ = lab.streamer.addFocus(at(8, 3, 8));
        lab.settle();
        return lab;
    }

    private static double volumeOf(List<BreakEvent> events, String material) {
        return events.stream()
                .filter(event -> event.material().name().equals(material))
                .mapToDouble(BreakEvent::cubicMetres)
                .sum();
    }

    private static void damage(Lab lab, Damage damage) {
        Destruction.of(lab.physics).damage(damage);
        lab.settle();
    }
}
