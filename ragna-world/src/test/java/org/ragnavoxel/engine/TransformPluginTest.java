package org.ragnavoxel.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityDataException;
import org.ragnavoxel.ecs.data.Prefab;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectComponents;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class TransformPluginTest {
    record Motion(
            Vector3d velocity, Vector3dc aim, Quaterniondc spin, Matrix4d frame, Material skin) {}

    private static final Material WOOD =
            Material.builder("wood").colour(0xA07840).roughness(0.3f).build();

    @AutoClose private final Engine engine = new Engine();
    private World world;

    @BeforeEach
    void start() {
        engine.start();
        world = engine.world();
    }

    @Test
    void childrenTurnAndGrowWithTheirParents() {
        Prefab.Builder crane = Prefab.builder();
        Entity arm = crane.child(crane.root(), LocalTransform.at(0, 0, -1));
        crane.child(arm, LocalTransform.at(0, 1, -1));
        Entity root =
                crane.build()
                        .spawn(world, Transform.at(1e7, 0, 0).withYaw(Math.PI / 2).withScale(2));
        engine.frame(0);
        Transform hook = world.get(world.subtree(root).getLast(), Transform.class);
        assertEquals(0, hook.position().distance(1e7 - 4, 2, 0), 1e-5);
        assertEquals(2, hook.scale());

        Query1<Transform> changed = world.query(Transform.class).changed(Transform.class);
        changed.forEach(_ -> {});
        engine.frame(0.1);
        assertEquals(0, changed.count());
    }

    @Test
    void attachingLeavesAChildWhereItIs() {
        Entity parent =
                world.create(Transform.at(1, 2, 3).withForward(new Vector3d(1, 1, 0)).withScale(4));
        Transform place = Transform.at(-5, 0, 2).withYaw(1);
        Entity child = world.create(place);
        LocalTransform.attach(world, child, parent);
        engine.frame(0);
        Transform now = world.get(child, Transform.class);
        assertEquals(0, now.position().distance(place.position()), 1e-5);
        assertTrue(now.rotation().equals(place.rotation(), 1e-6));

        world.removeParent(child);
        world.set(parent, Transform.at(0, 0, 0));
        engine.frame(0);
        assertEquals(now, world.get(child, Transform.class));
    }

    @Test
    void aDeepChainIsPlacedInOneFrame() {
        List<Entity> chain = world.createMany(50_000, LocalTransform.at(1, 0, 0));
        for (int i = 1; i < chain.size(); i++) {
            world.setParent(chain.get(i - 1), chain.get(i));
        }
        engine.frame(0);
        assertEquals(Transform.at(49_999, 0, 0), world.get(chain.getFirst(), Transform.class));
    }

    @Test
    void theEnginesComponentsTravelAsBytes() {
        ObjectModel crate = box(1);
        ComponentRegistry registry = engine.resource(ComponentRegistry.class);
        registry.register("motion", Motion.class);
        Motion motion =
                new Motion(
                        new Vector3d(1, 2, 3),
                        new Vector3d(4),
                        new Quaterniond().rotateY(1),
                        new Matrix4d().translate(1, 2, 3),
                        WOOD);
        Entity root =
                world.create(
                        Transform.at(1, 2, 3), VoxelObject.of(crate), Animation.loop(4), motion);
        world.setParent(
                world.create(
                        VoxelObject.of(registry.assets().put("plank", box(0.5))),
                        new PointLight(0xFF, 1, 2)),
                root);
        byte[] bytes = Prefab.of(world, root).toBytes(registry);

        try (World other = new World()) {
            ComponentRegistry theirs = ComponentRegistry.of(other);
            ObjectComponents.register(theirs);
            theirs.register("motion", Motion.class);
            ObjectModel plank = theirs.assets().put("plank", box(0.25));
            Entity copy = Prefab.fromBytes(theirs, bytes).spawn(other);
            assertEquals(motion, other.get(copy, Motion.class));
            assertEquals(Animation.loop(4), other.get(copy, Animation.class));
            assertEquals(crate.frame(0), other.get(copy, VoxelObject.class).model().frame(0));
            assertSame(
                    plank, other.get(other.children(copy).getFirst(), VoxelObject.class).model());
        }
    }

    @Test
    void mutatedModelsAreRefusedOrRead() {
        ComponentRegistry registry = engine.resource(ComponentRegistry.class);
        byte[] valid =
                Prefab.builder(Transform.at(1, 2, 3), VoxelObject.of(box(0.2)))
                        .build()
                        .toBytes(registry);
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] bytes = valid.clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertEquals(1, Prefab.fromBytes(registry, bytes).size());
            } catch (EntityDataException expected) {
                refused++;
            }
        }
        assertTrue(refused > 1000 && refused < 3000, refused + " refused");
    }

    private static ObjectModel box(double metres) {
        return ObjectModel.of(
                Palette.of(WOOD),
                PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(metres), 1)));
    }
}
