package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Flooding;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

class LiquidPictureTest {
    private static final Material WATER =
            Showroom.matt("water", 0x1040A0).kind(Material.Kind.LIQUID).flowing(true).build();

    @AutoClose private static Showroom room;
    private static LiquidFlow flow;

    @BeforeAll
    static void open() {
        room = new Showroom(Quality.LOW, Stage.plain());
        flow = room.world().resource(LiquidFlow.class);
    }

    /** A lake of 14 by 6 m and 1 m deep, and a dry basin behind a wall at Z = 7. */
    @BeforeEach
    void reset() {
        room.reset(WATER);
        room.box(0, 1, 0, 16, 2.25, 10.5, Showroom.GREY);
        fill(1, 1, 1, 15, 2.25, 7, Palette.AIR);
        fill(1, 1, 7.25, 15, 2.25, 10, Palette.AIR);
        room.box(1, 1, 1, 15, 2, 7, WATER);
        settle();
    }

    @Test
    void waterThatIsAwakeLooksAsItsVoxelsDoFromAboveAndFromInside() {
        // A stone beside the water wakes the tiles of one end, and moves nothing.
        room.box(1, 2, 3, 1.125, 2.125, 3.125, Showroom.GREY);
        run(10);
        assertTrue(flow.activeTiles() > 0 && flow.activeTiles() < 6, flow.activeTiles() + " tiles");
        Picture above = room.look(3, 4, 2, 5, 2, 4);
        Picture inside = room.look(2, 1.5, 2, 5, 2.5, 4);
        // The same time, and so the same ripples, with the voxels alone.
        VoxelWorld scene = room.world().resource(VoxelWorld.class);
        var cells = scene.snapshot().read(new Region(0, 0, 0, 0, 1024, 256, 1024));
        room.reset(WATER);
        room.world().resource(VoxelWorld.class).submit(Edit.of(new Edit.Replace(List.of(cells))));
        assertEquals(0, flow.activeTiles());
        assertEquals(0, differing(above, room.look(3, 4, 2, 5, 2, 4)), 12);
        assertEquals(0, differing(inside, room.look(2, 1.5, 2, 5, 2.5, 4)), 12);
    }

    @Test
    void waterIsDrawnWhereItHasRunBeforeTheVoxelsKnow() {
        int dry = room.colourAt(room.look(8, 7, 8.7, 8, 1, 8.6), 8, 1, 8.6);
        fill(1, 1, 7, 15, 2.25, 7.25, Palette.AIR);
        run(240);
        var place = new Region(0, 512, 64, 544, 520, 72, 552);
        assertEquals(
                Palette.AIR,
                room.world().resource(VoxelWorld.class).snapshot().read(place).get(512, 70, 550));
        int wet = room.colourAt(room.picture(0), 8, 1, 8.6);
        assertTrue(
                Pixels.red(dry) - Pixels.red(wet) > Pixels.blue(dry) - Pixels.blue(wet) + 15,
                "%06x %06x".formatted(dry, wet));
    }

    @Test
    void theFloorOfAnOpenBoatIsDryInStillAndInMovingWaterUntilWaterGetsIn() {
        Palette steel = Palette.of(Showroom.matt("hull", 0xE0E0E0).density(2700).build());
        ObjectModel tub =
                ObjectModel.of(
                        steel,
                        PrimitiveSet.of(
                                Primitive.box(new Vector3d(), new Vector3d(2, 0.75, 1.25), 1),
                                Primitive.box(
                                        new Vector3d(0, 0.125, 0),
                                        new Vector3d(1.9375, 0.9375, 1.1875),
                                        Palette.AIR)));
        World world = room.world();
        Entity boat =
                world.create(
                        Transform.at(5, 2.05, 4).withYaw(0.5),
                        VoxelObject.of(tub),
                        RigidBody.of(Collider.of(tub)));
        try {
            world.add(boat, new Remote());
            run(20);
            assertEquals(0, blueness(), 4, "Kinematic");
            world.remove(boat, Remote.class);
            run(60);
            assertTrue(world.get(boat, Transform.class).y() < 2.3, "Its floor is under the lake");
            assertEquals(0, blueness(), 4, "Afloat");
            room.box(5, 2, 1, 5.125, 2.125, 1.125, Showroom.GREY);
            room.box(5, 2, 6.875, 5.125, 2.125, 7, Showroom.GREY);
            run(10);
            assertTrue(flow.activeTiles() > 1);
            assertEquals(0, blueness(), 4, "Awake");
            world.add(boat, new Flooding(List.of(0.3)));
            run(20);
            assertTrue(blueness() > 6, "Leaking");

            world.add(boat, new Flooding(List.of(1.0)));
            run(20);
            assertTrue(blueness() > 12, "Swamped");
        } finally {
            world.destroy(boat);
        }
    }

    /** The hollow of this shape has 75 by 47 columns, which is no whole number of 64-bit words. */
    @Test
    void aBoatOfBoxesIsDryInside() {
        var hull = Collider.compound().add(Collider.box(2, 0.05, 1.25), Transform.at(0, -0.35, 0));
        for (int side = -1; side <= 1; side += 2) {
            hull.add(Collider.box(2, 0.75, 0.05), Transform.at(0, 0, side * 0.6));
            hull.add(Collider.box(0.05, 0.75, 1.25), Transform.at(side * 0.975, 0, 0));
        }
        Entity boat =
                room.world()
                        .create(
                                Transform.at(5, 2.05, 4),
                                RigidBody.builder(hull.build()).massKg(800).build());
        try {
            run(10);
            assertTrue(blueness() < 30, "The open lake has over 70");
        } finally {
            room.world().destroy(boat);
        }
    }

    private static int blueness() {
        int colour = room.colourAt(room.look(5, 7, 4.1, 5, 1.7, 4), 5, 1.7, 4);
        return Pixels.blue(colour) - Pixels.red(colour);
    }

    private static int differing(Picture one, Picture other) {
        int[] ones = Pixels.all(one);
        int[] others = Pixels.all(other);
        int count = 0;
        for (int i = 0; i < ones.length; i++) {
            count += Pixels.distance(ones[i], others[i]) > 6 ? 1 : 0;
        }
        return count;
    }

    private static void fill(
            double x, double y, double z, double toX, double toY, double toZ, int id) {
        room.world()
                .resource(VoxelWorld.class)
                .fillBox(
                        new Vector3i((int) (64 * x), (int) (64 * y), (int) (64 * z)),
                        new Vector3i((int) (64 * toX), (int) (64 * toY), (int) (64 * toZ)),
                        id);
    }

    private static void run(int steps) {
        for (int step = 0; step < steps; step++) {
            room.step(1 / 60.0);
            room.awaitSettled();
        }
    }

    private static void settle() {
        for (int step = 0; step == 0 || !flow.isStill(); step++) {
            assertTrue(step < 600);
            run(1);
        }
    }
}
