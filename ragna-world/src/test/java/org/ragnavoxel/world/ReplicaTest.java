package org.ragnavoxel.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class ReplicaTest {
    private static final ChunkCoord FIRST = new ChunkCoord(0, 0, 0);

    private final List<Object> asked = new ArrayList<>();

    private final EditAuthority authority =
            new EditAuthority() {
                @Override
                public List<Chunk> submit(Edit edit) {
                    asked.add(edit.operation().getClass());
                    return List.of();
                }

                @Override
                public void checkpoint() {
                    asked.add("checkpoint");
                }

                @Override
                public boolean undo() {
                    return asked.add("undo");
                }

                @Override
                public boolean redo() {
                    return asked.add("redo");
                }

                @Override
                public void clearHistory() {
                    asked.add("clear");
                }
            };

    private static Edit box(int id) {
        return Edit.fillBox(new Vector3i(), new Vector3i(70, 8, 8), id);
    }

    private static VoxelReplica.Update painted(VoxelReplica replica, int id) {
        VoxelVolume generated = replica.generated(FIRST);
        return new VoxelReplica.Update(
                generated, replica.brush(box(id).operation()).paint(generated));
    }

    @ParameterizedTest
    @EnumSource(names = {"SCENE", "NEAR"})
    void editsGoToTheAuthorityAndChangeNothing(Kind kind) {
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs)) {
            var _ = world.replicate(authority);
            world.checkpoint();
            world.submit(box(1));
            world.submit(box(1).because(Cause.flow("sand")));
            world.setVoxel(1020, 1, 1, 2);
            world.setVoxel(1021, 1, 1, 2);
            assertEquals(2, world.voxelAt(1021, 1, 1));
            world.edit(new Vector3i(1000, 0, 0), new Vector3i(1004, 4, 4), (_, _, _, _) -> 3);
            assertTrue(world.undo());
            assertEquals(
                    List.of(
                            "checkpoint",
                            Edit.FillBox.class,
                            Edit.Patch.class,
                            Edit.Patch.class,
                            "undo"),
                    asked);
            assertEquals(Palette.AIR, Kind.cells(world).uniformId());
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aChunkIsCommittedCoarsenedAndUnloaded(Kind kind) {
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs)) {
            VoxelReplica replica = world.replicate(authority);
            List<Object> heard = new ArrayList<>();
            var _ =
                    world.subscribe(
                            new ChangeListener() {
                                @Override
                                public void changed(ChangeSet changes) {
                                    heard.add(changes.chunks().getFirst().blocks().size());
                                }

                                @Override
                                public void reloaded(ChunkCoord chunk) {
                                    heard.add(chunk);
                                }
                            });
            VoxelReplica.Update update = painted(replica, 2);
            assertEquals(1, replica.commit(List.of(update), Cause.EDIT, Author.GAME).size());
            world.awaitSettled(ecs);
            assertEquals(2, world.voxelAt(69, 7, 7));
            assertEquals(0, world.voxelAt(70, 7, 7));
            assertTrue(replica.held(FIRST).isPresent());

            replica.load(Chunk.of(Chunk.of(update.cells()).atLevel(5)));
            world.awaitSettled(ecs);
            assertEquals(2, world.voxelAt(95, 31, 31));
            assertTrue(world.snapshot(FIRST).isEmpty());
            assertFalse(world.canEdit(new Vector3i(), new Vector3i(1)));
            assertTrue(
                    world.fillWhere(new Vector3i(), new Vector3i(1), 1, (_, _, _) -> true)
                            .isCompletedExceptionally());

            replica.unload(FIRST);
            world.awaitSettled(ecs);
            assertEquals(0, world.voxelAt(0, 0, 0));
            assertEquals(List.of(), replica.chunks());
            assertEquals(List.of(2, FIRST, FIRST), heard);
        }
    }

    @Test
    void aStoreKeepsItsOwnWorldAndGetsNoneOfTheOther() {
        ChunkStore store = ChunkStore.inMemory();
        try (var world = new ChunkStreamer(new Flat(0), Flat.small().build(), store)) {
            world.submit(box(1));
            VoxelReplica replica = world.replicate(authority);
            assertEquals(0, world.voxelAt(0, 0, 0));
            var _ = replica.commit(List.of(painted(replica, 2)), Cause.EDIT, Author.GAME);
        }
        assertEquals(1, store.read(FIRST, 0).get(0, 0, 0));
        try (var world = new ChunkStreamer(new Flat(0), Flat.small().build(), new FakeDisk(true))) {
            assertThrows(IllegalStateException.class, () -> world.replicate(authority));
            assertFalse(world.isReplica());
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aChangeNamesItsOperationOnlyIfThatIsAllOfIt(Kind kind) {
        try (var ecs = new World();
                VoxelWorld world = kind.open(ecs)) {
            List<Optional<Edit.Operation>> operations = new ArrayList<>();
            var _ = world.subscribe(changes -> operations.add(changes.operation()));
            world.checkpoint();
            world.submit(box(1));
            world.setVoxel(1, 1, 1, 2);
            world.setVoxel(2, 1, 1, 2);
            world.flushEdits();
            assertTrue(world.undo());
            assertEquals(
                    List.of(Optional.of(box(1).operation()), Optional.empty(), Optional.empty()),
                    operations);
        }
    }
}
