package org.ragnavoxel.examples.released;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Interpolation;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.examples.multiplayer.Kit;
import org.ragnavoxel.examples.village.Job;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.InputRecording;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.liquid.LiquidDrain;
import org.ragnavoxel.liquid.LiquidSource;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavDoor;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.Owner;
import org.ragnavoxel.net.Relevance;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.SpotLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.ViewModel;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Flooding;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointAnchor;
import org.ragnavoxel.physics.JointMotor;
import org.ragnavoxel.physics.JointType;
import org.ragnavoxel.physics.Ladder;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Trigger;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.Wheel;
import org.ragnavoxel.physics.WheelMount;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Texture;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;
import org.ragnavoxel.world.Author;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.worldgen.ProceduralWorld;
import org.ragnavoxel.worldgen.TerrainField;

/**
 * What the files of release 0.2.0 were written from. It takes no preset or default that may be
 * tuned. Its code follows the API, but its values must never change.
 */
final class Originals {
    /** A game's own component, with each kind of field. */
    record Chest(
            String label,
            Entity lid,
            Map<Job, List<Integer>> counts,
            Optional<UUID> maker,
            Instant filled,
            Duration locked,
            Loot loot,
            Matrix4fc pose,
            List<Material> linings) {}

    sealed interface Loot {}

    record Coins(long count) implements Loot {}

    static final int ROCK = 1;
    static final int BRICK = 2;
    static final int WATER = 3;
    static final int GLASS = 4;

    static final Palette PALETTE =
            Palette.of(
                    material("rock", 0x808080, 2600).build(),
                    material("brick", 0xA04030, 1900)
                            .strength(
                                    new Strength(
                                            6e5f, 1.2e7f, 8e5f, 4e5f, Strength.Breakage.CHUNKS))
                            .textures(
                                    texture(1),
                                    texture(2),
                                    texture(3).withFilter(Texture.Filter.BLOCKY))
                            .build(),
                    material("water", 0x3060A0, 1000)
                            .kind(Material.Kind.LIQUID)
                            .flowing(true)
                            .build(),
                    material("Glas 🪟", 0xC0E0E0, 2500)
                            .kind(Material.Kind.TRANSLUCENT)
                            .metalness(0.25f)
                            .emission(2)
                            .strength(
                                    new Strength(
                                            2e7f, 2e8f, 1e7f, 5e3f, Strength.Breakage.SHATTERS))
                            .build(),
                    material("ivy", 0x306020, 400).leafy(true).build());

    /** Its friction and leafiness are not stored, since they are the defaults of 0.2.0. */
    private static final Material STRAW =
            material("straw", 0xC0B060, 149).friction(0.6f).leafy(true).build();

    static final Transform HERE = new Transform(40, 6, 8, 0, 0.6f, 0, 0.8f, 1);
    static final Kit KIT = new Kit(List.of(1, 2, 0), -0.25);
    static final byte[] DIARY = "Tag 1 🌍".getBytes(UTF_8);

    static final InputRecording.RecordedFrame FRAME =
            new InputRecording.RecordedFrame(
                    0.02,
                    List.of(
                            new InputEvent.Pressed(Key.W, 0),
                            new InputEvent.Pressed(GamepadButton.SOUTH, 1),
                            new InputEvent.Released(MouseButton.LEFT, 0),
                            new InputEvent.KeyRepeated(Key.W),
                            new InputEvent.PointerMoved(1, 2),
                            new InputEvent.MouseMoved(3, 4),
                            new InputEvent.Scrolled(5),
                            new InputEvent.TextTyped("é"),
                            new InputEvent.TextComposed("にほ", 1),
                            new InputEvent.AxisMoved(1, GamepadAxis.LEFT_X, 0.5),
                            new InputEvent.GamepadConnected(2, "Pad"),
                            new InputEvent.GamepadDisconnected(2)),
                    List.of("pasted"));

    private Originals() {}

    private static Material.Builder material(String name, int colour, float density) {
        return Material.builder(name)
                .colour(colour)
                .density(density)
                .colourVariation(0.125f)
                .roughness(0.75f)
                .friction(0.5f);
    }

    private static Texture texture(int seed) {
        return Texture.of(4, 2, (x, y) -> 0x102030 * seed + 8 * x + y).withSizeMetres(0.5, 0.25);
    }

    /** Returns a plain at a height of 4 m. */
    static Landscape land() {
        return ProceduralWorld.builder(7)
                .height(TerrainField.constant(4))
                .rock(PALETTE.material(ROCK))
                .materials(PALETTE.materials())
                .build();
    }

    static VoxelVolume cells() {
        return new VolumeBuilder(PALETTE, Region.cube(0, -8, 0, 0, 16))
                .fillBox(-8, 0, 0, 8, 5, 11, BRICK)
                .fillBox(-3, 5, 2, 4, 9, 7, GLASS)
                .build();
    }

    /** Returns an edit of each kind that has bytes, all within the chunk at the origin. */
    static List<Edit> edits() {
        var at = new Vector3d(3, 2, 3);
        var size = new Vector3d(0.5, 0.25, 0.375);
        var turn = new Quaterniond(1, 2, 3, 4);
        VoxelVolume moved =
                new VolumeBuilder(PALETTE, Region.cube(0, 64, 64, 0, 16)).fill(GLASS).build();
        return List.of(
                Edit.fillBox(new Vector3i(), new Vector3i(99, 40, 70), ROCK).by(new Author(5)),
                Edit.setVoxel(1, 2, 3, GLASS).because(Cause.of("game:paint")),
                Edit.of(new Edit.FillSphere(new Vector3i(50, 40, 30), 9.5, Palette.AIR)),
                Edit.of(
                        new Edit.Paste(
                                cells(),
                                new Vector3i(-8, 0, 0),
                                new Vector3i(8, 9, 11),
                                new Vector3i(9, 50, 9))),
                Edit.of(new Edit.Replace(List.of(moved))),
                Edit.stamp(
                        PrimitiveSet.of(
                                Primitive.box(at, size, turn, BRICK).mixed(1, BRICK, ROCK),
                                Primitive.sphere(at, 0.25, GLASS).withPriority(Priority.INTO_AIR),
                                Primitive.ellipsoid(new Vector3d(4, 2, 3), size, turn, ROCK)
                                        .fringed(2),
                                Primitive.cylinder(new Vector3d(5, 2, 3), 0.25, 0.5, BRICK)
                                        .thinned(0.5, 3),
                                Primitive.capsule(at, 0.125, new Vector3d(3, 3, 3), 0.25, ROCK)
                                        .withGrain(Grain.BRICK))));
    }

    /** Makes a tree of entities with every component that a game can make itself. */
    static Entity tree(World world) {
        var model =
                ObjectModel.of(
                                List.of(cells(), cells().toBuilder().set(0, 12, 0, ROCK).build()),
                                new Vector3d(0, 0.0625, 0))
                        .withPatternOrigin(new Vector3d(1, 2, 3));
        Entity root = rig(model).spawn(world, HERE, Saved.WITH_CHUNK);
        AnimationPlayer player = world.ref(root, AnimationPlayer.class);
        player.play("raise").seek(0.25).setSpeed(-2);
        player.blend("raise", 0.5f, 0.5, 1).onceThenStop(0.125);

        Entity lid =
                child(
                        world,
                        root,
                        new VoxelObject(model, 1),
                        new Animation(0, 2, 5, true, 0.25f),
                        new Breakable());
        child(
                world,
                root,
                new Chest(
                        "Truhe 🎒",
                        lid,
                        Map.of(Job.DAM, List.of(-1, 70_000)),
                        Optional.of(new UUID(1, 2)),
                        Instant.ofEpochSecond(1_800_000_000, 5),
                        Duration.ofMillis(1500),
                        new Coins(1L << 40),
                        new Matrix4f().translation(1, 2, 3),
                        List.of(PALETTE.material(BRICK), STRAW)),
                new ViewModel(HERE),
                new PointLight(0xFFA050, 2, 10, 0.25f),
                new SpotLight(0x50A0FF, 3, 12, 0.25f, 0.5f, 0.125f),
                new ParticleEmitter(effect(), 20, 0),
                new Trigger(Collider.sphere(2)),
                new Ladder(0.5, 3),
                new NavDoor(1, 2, true),
                Relevance.ALWAYS);
        child(world, root, new LiquidSource("water", 0), new LiquidDrain(0.25));
        child(
                world,
                root,
                CharacterController.builder()
                        .heightMetres(1.5)
                        .crouchHeightMetres(1)
                        .radiusMetres(0.25)
                        .stepMetres(0.375)
                        .maxSlopeRadians(0.75)
                        .pushNewtons(300)
                        .massKg(60)
                        .build()
                        .setInput(new CharacterInput(new Vector3d(1, 0, 2), 0.5, true, true)),
                new MovementLimits(7, 1.5, true),
                new Owner("ab".repeat(32)),
                new NavAgent(
                        new NavProfile(
                                NavProfile.Medium.GROUND,
                                0.25,
                                1.5,
                                0.375,
                                0.75,
                                1,
                                2,
                                3,
                                true,
                                true),
                        2.5,
                        new Vector3d(44, 4, 9),
                        Entity.NONE,
                        0.5,
                        true));
        addVehicle(world, root, model);
        return root;
    }

    private static void addVehicle(World world, Entity root, ObjectModel model) {
        Collider shape =
                Collider.compound()
                        .add(Collider.of(model), Transform.at(0, 0.5, 0))
                        .add(Collider.box(1, 0.5, 2), Transform.at(0, 0, 0))
                        .add(Collider.capsule(0.25, 1), Transform.at(0, 1, 0))
                        .build();
        var wheels =
                List.of(
                        new Wheel(0, -0.25, -1, 0.5, 0.25, 0.625, false, false),
                        new Wheel(0, -0.25, 1, 0.5, 0.25, 0, true, true));
        Entity vehicle =
                child(
                        world,
                        root,
                        RigidBody.builder(shape)
                                .massKg(200)
                                .friction(0.25)
                                .bounce(0.125)
                                .drag(0.5)
                                .spinDrag(0.75)
                                .build()
                                .setVelocity(new Vector3d(1, 2, 3))
                                .setSpin(new Vector3d(0.5, 0.25, 2)),
                        new CollisionLayer(7),
                        new Vehicle(wheels, 0.375, 1.5, 0.625, 1.25, 90, 20),
                        new VehicleControls(0.5, -0.25, 0.125, true),
                        new Flooding(List.of(0.5)));
        child(world, vehicle, new WheelMount(1));
        var body = new JointAnchor(vehicle, LocalTransform.at(0, 1, 0), false);
        var base = new JointAnchor(Entity.NONE, LocalTransform.of(HERE), false);
        child(
                world,
                root,
                new Joint(JointType.BALL, body, base, 0.25, 2, 0.5, 1, 10, 12, 3, 4000, 500, true),
                new JointMotor(1.5, 2, 300));
        double none = Double.POSITIVE_INFINITY;
        for (JointType type :
                List.of(
                        JointType.FIXED,
                        JointType.HINGE,
                        JointType.SLIDER,
                        JointType.DISTANCE,
                        JointType.ROPE,
                        JointType.SPRING,
                        JointType.GRAB)) {
            child(
                    world,
                    root,
                    new Joint(
                            type, body, base, -none, none, Math.PI, 0, 0, 0, 0, none, none, false));
        }
    }

    private static Entity child(World world, Entity parent, Object... components) {
        Entity child = world.create(components);
        world.add(child, HERE);
        world.setParent(child, parent);
        return child;
    }

    private static Rig rig(ObjectModel model) {
        return Rig.builder()
                .bone("post", Rig.ROOT, LocalTransform.at(0, 1, 0), model)
                .bone("arm", "post", LocalTransform.at(0, 2, 0))
                .clip(
                        AnimationClip.builder("raise", 1)
                                .interpolation(Interpolation.STEP)
                                .scale("post", 0, 2)
                                .interpolation(Interpolation.LINEAR)
                                .rotation("arm", 0.5, new Quaterniond(0, 0.6, 0, 0.8))
                                .interpolation(Interpolation.CUBIC)
                                .position("arm", 0, 1, 2, 3)
                                .position("arm", 1, 3, 2, 1)
                                .event(0.75, "clank")
                                .build())
                .build();
    }

    private static ParticleEffect effect() {
        return ParticleEffect.builder()
                .shape(ParticleEffect.Shape.STREAK)
                .colours(0x102030, 0x405060)
                .opacity(0.5)
                .emission(2)
                .sizeMetres(0.125, 0.25)
                .lifeSeconds(1, 3)
                .speed(4, 5)
                .spreadRadians(0.375)
                .radiusMetres(0.75)
                .gravity(6)
                .drag(1.5)
                .wind(7, 8, 9)
                .turbulence(2.5)
                .collision(ParticleEffect.Collision.VANISH)
                .bounce(0.625)
                .drawDistanceMetres(99)
                .build();
    }
}
