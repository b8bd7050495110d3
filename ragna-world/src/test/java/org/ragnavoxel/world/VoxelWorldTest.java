package org.ragnavoxel.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.scene.VoxelClip;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Grain;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.voxel.primitives.Priority;

/** What the interface promises of edits and their subscribers, on each kind of world. */
@SuppressWarnings("FutureReturnValueIgnored")
class VoxelWorldTest {
    private static final Author ANN = new Author(1);

    private final World ecs = new World();

    @org.junit.jupiter.api.AfterEach
    void closeTheEntities() {
        ecs.close();
    }

    /** Returns any kind of edit, near the border between the two chunks. */
    static Edit randomEdit(Random random) {
        var min =
                new Vector3i(
                        random.nextInt(900, 1050),
                        random.nextInt(100, 200),
                        random.nextInt(200, 300));
        var max =
                new Vector3i(min)
                        .add(random.nextInt(1, 90), random.nextInt(1, 90), random.nextInt(1, 90));
        var metres = new Vector3d(min).div(64);
        int id = random.nextInt(4);
        VoxelVolume art =
                new VolumeBuilder(Flat.PALETTE, Region.cube(0, 1000, 96, 200, 40))
                        .fillSphere(1020, 110, 220, 17, 1 + id % 3)
                        .build();
        var turn = new Quaterniond().rotateXYZ(random.nextDouble(), 1, 2);
        return switch (random.nextInt(12)) {
            case 0, 1 -> Edit.setVoxel(min.x, min.y, min.z, id);
            case 2 -> Edit.fillBox(min, max, id);
            case 3 -> Edit.of(new Edit.FillSphere(min, random.nextDouble(60), id));
            case 4 ->
                    Edit.stamp(
                            Primitive.sphere(metres, 1.4, id)
                                    .fringed(id)
                                    .withPriority(Priority.INTO_AIR));
            case 5 ->
                    Edit.stamp(
                            PrimitiveSet.of(
                                    Primitive.capsule(
                                            metres, 0.3, new Vector3d(max).div(64), 0.1, id),
                                    Primitive.cylinder(metres, 0.4, 0.7, 2)
                                            .withGrain(Grain.BRICK)
                                            .mixed(5, 1, 3),
                                    Primitive.ellipsoid(
                                                    metres, new Vector3d(0.2, 0.5, 0.3), turn, 3)
                                            .thinned(0.5, id),
                                    Primitive.box(metres, new Vector3d(0.5, 0.1, 0.9), turn, id)));
            case 6 ->
                    Edit.stamp(
                            Primitive.grid(
                                    art,
                                    new Matrix4x3d()
                                            .translate(metres)
                                            .rotate(turn)
                                            .scale(1 / 64.0)
                                            .translate(-1020, -110, -220),
                                    new int[] {0, 2, 3, 1}));
            case 7 ->
                    Edit.of(
                            new Edit.Paste(
                                    art,
                                    new Vector3i(1003, 99, 205),
                                    new Vector3i(1039, 130, 233),
                                    min));
            case 8 -> Edit.of(new Edit.Replace(List.of(art)));
            case 9 -> Edit.of(new Edit.FillWhere(min, max, id, (x, y, z) -> (x + y * z) % 5 == 0));
            case 10 ->
                    Edit.of(
                            new Edit.FillColumns(
                                    min,
                                    max,
                                    Layers.of(1).toppedWith(id, 0.1),
                                    (x, z) -> 150 + (x + z) % 40));
            default -> Edit.fillBox(new Vector3i(700, 0, 0), new Vector3i(1200, min.y, 400), id);
        };
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aSecondWorldStaysEqualFromTheBytesOfChangeSetsAlone(Kind kind) {
        var random = new Random(kind.name().hashCode());
        try (var otherEcs = new World();
                VoxelWorld first = kind.open(ecs);
                VoxelWorld far = Kind.FAR.open(otherEcs);
                VoxelWorld scene = Kind.SCENE.open(otherEcs)) {
            List<Long> versions = new ArrayList<>();
            first.subscribe(
                    changes -> {
                        versions.add(changes.version());
                        byte[] bytes = changes.toBytes();
                        far.apply(bytes);
                        scene.apply(bytes);
                    });
            for (int turn = 1; turn <= 120; turn++) {
                var author = new Author(random.nextInt(2));
                switch (random.nextInt(10)) {
                    case 0, 1 -> first.checkpoint(author);
                    case 2 -> first.undo(author);
                    case 3 -> first.redo(author);
                    case 4 -> {
                        first.update(ecs);
                        far.update(otherEcs);
                    }
                    default -> first.submit(randomEdit(random).by(author));
                }
                if (turn % 30 == 0) {
                    first.awaitSettled(ecs);
                    far.awaitSettled(otherEcs);
                    assertEquals(Kind.cells(first), Kind.cells(far));
                    assertEquals(Kind.cells(first), Kind.cells(scene));
                }
            }
            assertTrue(versions.size() > 40);
            assertEquals(
                    java.util.stream.LongStream.rangeClosed(1, first.version()).boxed().toList(),
                    versions);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NEAR", "FAR"})
    void aStreamerMakesOfEditsAndTheirBytesWhatASceneDoes(Kind kind) {
        var random = new Random(7);
        try (VoxelWorld streamer = kind.open(ecs);
                VoxelWorld scene = Kind.SCENE.open(ecs)) {
            List<CompletableFuture<?>> futures = new ArrayList<>();
            for (int turn = 0; turn < 150; turn++) {
                Edit edit =
                        randomEdit(random).by(ANN).because(Cause.consequence("räv \uD83E\uDD8A"));
                scene.submit(edit);
                if (edit.operation() instanceof Edit.FillWhere
                        || edit.operation() instanceof Edit.FillColumns) {
                    assertThrows(IllegalStateException.class, edit::toBytes);
                    futures.add(streamer.submit(edit));
                } else {
                    Edit sent = Edit.fromBytes(edit.toBytes(), Flat.PALETTE);
                    assertEquals(List.of(edit.cause(), ANN), List.of(sent.cause(), sent.author()));
                    futures.add(streamer.submit(sent));
                }
                if (turn % 7 == 0) {
                    streamer.update(ecs);
                }
            }
            streamer.awaitSettled(ecs);
            assertTrue(
                    futures.stream()
                            .allMatch(
                                    future ->
                                            future.state()
                                                    == java.util.concurrent.Future.State.SUCCESS));
            assertEquals(Kind.cells(scene), Kind.cells(streamer));
        }
    }

    @Test
    void damagedEditsAreRefusedOrReadEvenWithARightChecksum() {
        var random = new Random(1);
        List<byte[]> forms = new ArrayList<>();
        try (VoxelWorld scene = Kind.SCENE.open(ecs)) {
            scene.subscribe(changes -> forms.add(changes.toBytes()));
            scene.fillBox(new Vector3i(1023, 5, 5), new Vector3i(1025, 6, 7), 2);
        }
        while (forms.size() < 40) {
            Edit edit = randomEdit(random);
            if (!(edit.operation() instanceof Edit.FillWhere
                    || edit.operation() instanceof Edit.FillColumns)) {
                forms.add(edit.toBytes());
            }
        }
        int refused = 0;
        for (int i = 0; i < 6000; i++) {
            byte[] bytes = forms.get(i % 3 == 0 ? 0 : i % forms.size()).clone();
            bytes[random.nextInt(bytes.length - 4)] ^= (byte) random.nextInt(1, 256);
            var crc = new CRC32C();
            crc.update(bytes, 0, bytes.length - 4);
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(bytes.length - 4, (int) crc.getValue());
            try {
                var _ = Edit.fromBytes(bytes, Flat.PALETTE);
            } catch (IllegalArgumentException _) {
                refused++;
            }
        }
        assertTrue(refused > 2000, "refused " + refused);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCENE", "NEAR"})
    void singleVoxelsAreReadAtOnceAndPublishedTogether(Kind kind) {
        try (VoxelWorld world = kind.open(ecs)) {
            List<ChangeSet> heard = new ArrayList<>();
            world.subscribe(heard::add);
            WorldSnapshot before = world.snapshot();
            var first = world.setVoxel(10, 20, 30, 2);
            assertEquals(List.of(), world.setVoxel(10, 20, 30, 2).join());
            world.setVoxel(1100, 20, 30, 3);
            assertEquals(2, world.voxelAt(10, 20, 30));
            assertEquals(
                    3,
                    world.raycast(new Vector3d(2, 20.5 / 64, 30.5 / 64), new Vector3d(1, 0, 0), 30)
                            .orElseThrow()
                            .id());
            assertEquals(2, first.join().getFirst().voxels().get(10, 20, 30));
            world.setVoxel(11, 20, 30, 1);
            assertEquals(1, world.blockAround(11, 20, 30).orElseThrow().count(1));
            assertEquals(List.of(), heard);
            assertFalse(world.settled());

            world.update(ecs);
            assertEquals(1, heard.size());
            ChunkChange near = heard.getFirst().chunks().getFirst();
            assertEquals(
                    List.of(new Vector3i(10, 20, 30), new Vector3i(12, 21, 31)),
                    List.of(near.minVoxel(), near.maxVoxel()));
            assertEquals(1, near.blocks().size());
            assertEquals(0, near.blocks().getFirst().before().uniformId());
            assertEquals(2, near.blocks().getFirst().after().get(10, 20, 30));
            assertTrue(heard.getFirst().toBytes().length < 70);
            assertEquals(0, before.read(Region.cube(0, 0, 0, 0, 64)).uniformId());

            world.setVoxel(1, 1, 1, 1);
            world.submit(Edit.setVoxel(2, 1, 1, 1).by(ANN));
            world.publish();
            assertEquals(
                    List.of(Author.GAME, Author.GAME, ANN),
                    heard.stream().map(ChangeSet::author).toList());
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void subscribersHearInOrderMayEditAndSurviveOneThatThrows(Kind kind) {
        var echo = Cause.consequence("echo");
        List<String> heard = new ArrayList<>();
        VoxelWorld world = kind.open(ecs);
        Subscription thrower =
                world.subscribe(
                        _ -> {
                            throw new ArithmeticException();
                        });
        world.subscribe(
                changes -> {
                    heard.add("first " + changes.cause().name());
                    assertThrows(IllegalStateException.class, world::undo);
                    if (!changes.cause().equals(echo)) {
                        world.submit(
                                Edit.fillBox(new Vector3i(9), new Vector3i(10), 3).because(echo));
                    }
                });
        world.subscribe(
                new ChangeListener() {
                    @Override
                    public void changed(ChangeSet changes) {
                        heard.add("second " + changes.cause().name());
                    }

                    @Override
                    public void closing() {
                        heard.add("closing at " + world.voxelAt(9, 9, 9));
                    }
                });
        assertThrows(
                ArithmeticException.class,
                () -> world.fillBox(new Vector3i(), new Vector3i(20), 2).join());
        thrower.close();
        world.close();
        world.close();
        assertEquals(
                List.of("first edit", "second edit", "first echo", "second echo", "closing at 3"),
                heard);
        assertThrows(IllegalStateException.class, () -> world.setVoxel(0, 0, 0, 1));
    }

    @ParameterizedTest
    @EnumSource(names = {"SCENE", "NEAR"})
    void anEditWithinAnEditIsRefusedAndChangesNothing(Kind kind) {
        try (VoxelWorld world = kind.open(ecs)) {
            List<Runnable> nested =
                    List.of(
                            () -> world.setVoxel(5, 5, 5, 1),
                            world::undo,
                            world::close,
                            () -> world.update(ecs),
                            () -> world.fillSphere(new Vector3i(99), 9, 1));
            for (Runnable inner : nested) {
                CellMapper function =
                        (_, _, _, _) -> {
                            inner.run();
                            return 2;
                        };
                assertThrows(
                        IllegalStateException.class,
                        () -> world.edit(new Vector3i(), new Vector3i(2), function));
                assertThrows(
                        IllegalStateException.class,
                        () ->
                                world.fillWhere(
                                        new Vector3i(),
                                        new Vector3i(2, 2, 200),
                                        1,
                                        (x, y, z) -> function.map(x, y, z, 0) > 0));
            }
            assertEquals(0, Kind.cells(world).uniformId());
            world.edit(new Vector3i(), new Vector3i(1), (x, y, z, _) -> world.voxelAt(x, y, z) + 3);
            assertEquals(3, world.voxelAt(0, 0, 0));
        }
    }

    @Test
    void aSceneTakesOneThreadAtATime() {
        try (VoxelWorld scene = Kind.SCENE.open(ecs)) {
            Supplier<CompletableFuture<?>> other =
                    () ->
                            CompletableFuture.runAsync(
                                    () -> scene.setVoxel(7, 7, 7, 1), Thread.ofPlatform()::start);
            scene.edit(
                    new Vector3i(),
                    new Vector3i(1),
                    (_, _, _, _) -> {
                        Throwable failure =
                                assertThrows(CompletionException.class, other.get()::join);
                        assertTrue(
                                failure.getMessage().contains("One thread at a time"),
                                failure.getMessage());
                        return 2;
                    });
            other.get().join();
            assertEquals(List.of(2, 1), List.of(scene.voxelAt(0, 0, 0), scene.voxelAt(7, 7, 7)));
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aClipIsCopiedAndPastedAtAnyDistance(Kind kind) {
        try (VoxelWorld world = kind.open(ecs)) {
            world.fillBox(new Vector3i(1020, 3, 3), new Vector3i(1030, 5, 5), 2);
            world.submit(
                    VoxelClip.copy(world, new Vector3i(1022, 0, 0), new Vector3i(1040, 9, 9))
                            .at(new Vector3i(101, 7, 5)));
            assertEquals(
                    new VolumeBuilder(Flat.PALETTE, Kind.cells(world).region())
                            .fillBox(1020, 3, 3, 1030, 5, 5, 2)
                            .fillBox(101, 10, 8, 109, 12, 10, 2)
                            .build(),
                    Kind.cells(world));
        }
    }
}
