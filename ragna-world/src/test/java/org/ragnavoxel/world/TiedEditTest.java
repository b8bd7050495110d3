package org.ragnavoxel.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** An edit that is tied to an action is undone and redone with it, or not at all. */
class TiedEditTest {
    @AutoClose
    private final VoxelWorld world =
            new VoxelScene(Palette.of(Material.of("one", 0), Material.of("two", 0)), 1, 1, 1);

    private final List<String> log = new ArrayList<>();

    private final class Logged implements UndoAction {
        final String name;
        boolean willing = true;

        Logged(String name) {
            this.name = name;
        }

        @Override
        public void undo() {
            log.add("undo " + name + " at " + row());
        }

        @Override
        public void redo() {
            log.add("redo " + name + " at " + row());
        }

        @Override
        public boolean canUndo() {
            return willing;
        }

        @Override
        public boolean canRedo() {
            return willing;
        }
    }

    @Test
    void eachActionFindsTheVoxelsAsTheyWereInItsTurn() {
        world.checkpoint();
        world.submit(fill(0, 4, 1));
        world.submit(fill(0, 2, 2), new Logged("a"));
        world.submit(fill(1, 3, 0), new Logged("b"));
        world.submit(fill(0, 4, 1));
        assertTrue(world.undo());
        assertEquals("0000", row());
        assertTrue(world.redo());
        assertEquals("1111", row());
        assertEquals(
                List.of("undo b at 2211", "undo a at 1111", "redo a at 2211", "redo b at 2001"),
                log);
    }

    @Test
    void itStaysIfAnotherAuthorHasChangedOneOfItsVoxels() {
        world.checkpoint();
        world.submit(fill(0, 2, 1), new Logged("a"));
        world.submit(fill(2, 3, 1), new Logged("b"));
        world.submit(fill(1, 2, 2).by(new Author(1)));
        world.submit(fill(3, 4, 2).by(new Author(1)));
        world.undo();
        assertEquals("1202", row());
        world.redo();
        assertEquals(List.of("undo b at 1202", "redo b at 1212"), log);
    }

    @Test
    void itStaysIfItsActionRefusesAndTheRestOfTheStepGoes() {
        var action = new Logged("a");
        world.checkpoint();
        world.submit(fill(0, 1, 1));
        world.submit(fill(1, 2, 2), action);
        world.addUndoAction(Cause.EDIT, Author.GAME, action);
        action.willing = false;
        world.undo();
        assertEquals("0200", row());
        action.willing = true;
        world.redo();
        assertEquals("1200", row());
        assertEquals(List.of(), log);
    }

    @Test
    void aSubscriberThatThrowsStopsNoPartOfAStep() {
        world.checkpoint();
        world.submit(fill(0, 1, 1));
        world.submit(fill(1, 2, 2), new Logged("a"));
        var _ =
                world.subscribe(
                        _ -> {
                            throw new UnsupportedOperationException();
                        });
        assertThrows(UnsupportedOperationException.class, world::undo);
        assertEquals("0000", row());
        assertEquals(List.of("undo a at 1000"), log);
    }

    @Test
    void noSubscriberHearsOfItBeforeItsAction() {
        var _ = world.subscribe(changes -> log.add("heard " + changes.version()));
        world.checkpoint();
        world.submit(
                fill(0, 1, 1),
                new UndoAction() {
                    @Override
                    public void committed(long version) {
                        log.add("committed " + version);
                    }

                    @Override
                    public void undo() {
                        log.add("undo");
                    }

                    @Override
                    public void redo() {
                        log.add("redo");
                    }
                });
        world.undo();
        world.redo();
        assertEquals(List.of("committed 1", "heard 1", "undo", "heard 2", "redo", "heard 3"), log);
    }

    private static Edit fill(int fromX, int toX, int id) {
        return Edit.fillBox(new Vector3i(fromX, 0, 0), new Vector3i(toX, 1, 1), id);
    }

    private String row() {
        var ids = new StringBuilder();
        for (int x = 0; x < 4; x++) {
            ids.append(world.voxelAt(x, 0, 0));
        }
        return ids.toString();
    }
}
