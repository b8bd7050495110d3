package org.ragnavoxel.examples.game.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.storage.WorldStore;

class ResumeTest {
    @TempDir Path save;

    @Test
    void aLaterGameHasThePlayerTheTimeTheHolesAndTheTorches() {
        var hole = new Vector3d(5, Lawn.GROUND, 5);
        Vector3d eye;
        double yaw;
        double hours;
        Transform torch;
        try (var play = new Session(new Lawn(), WorldStore.open(save), 64, 36)) {
            play.steps(2);
            play.face(hole);
            play.click(MouseButton.LEFT);
            play.face(Lawn.TRUNK);
            play.tap(Key.DIGIT_6);
            play.click(MouseButton.LEFT);
            play.tap(Key.F);
            play.input.key(Key.SPACE, true);
            play.input.key(Key.T, true);
            play.steps(10);
            play.tap(Key.ESCAPE);
            eye = new Vector3d(play.game.camera().position());
            yaw = play.game.camera().yaw();
            hours = play.game.day().hours();
            torch = torchOf(play);

            // The button to quit lies under the controls, right of the middle.
            var canvas = new Canvas(play.game.overlay());
            play.input.mouseAt(
                    canvas.scale() * (canvas.width() / 2 + 100),
                    canvas.scale() * ((canvas.height() + Controls.HEIGHT) / 2 + 50));
            play.input.mouseButton(MouseButton.LEFT, true);
            assertFalse(play.game.step(0));
        }
        try (var play = new Session(new Lawn(), WorldStore.open(save), 64, 36)) {
            play.steps(1);
            assertEquals(eye, play.game.camera().position());
            assertEquals(yaw, play.game.camera().yaw());
            assertEquals(hours, play.game.day().hours());
            assertTrue(play.game.player().flies());
            play.steps(2);
            assertEquals(torch, torchOf(play));
            assertEquals("air", play.materialAt(hole.sub(0, 0.5, 0)));
        }
    }

    @Test
    void crystalsFoundStayFoundAndTheLastEndsInFireworks() {
        var valley = new Valley(1);
        List<Crystal> crystals = valley.crystals();
        try (var play = new Session(valley, WorldStore.open(save), 64, 36)) {
            Quest quest = play.game.quest();
            Crystal first = quest.nearestLeft().orElseThrow();
            assertEquals(first.entrance(), quest.wayTo(first));
            flyTo(play, crystals.get(1));
            assertEquals(crystals.get(1).place(), quest.wayTo(crystals.get(1)));
            assertEquals(1, quest.countFound());
            play.game.frame(0);
        }
        try (var play = new Session(valley, WorldStore.open(save), 64, 36)) {
            Quest quest = play.game.quest();
            assertEquals(
                    List.of(crystals.get(1)), crystals.stream().filter(quest::isFound).toList());
            crystals.forEach(crystal -> flyTo(play, crystal));
            assertTrue(quest.isComplete());
            play.game.player().teleport(valley.spawn());
            play.game
                    .world()
                    .query(Sparks.Flash.class)
                    .entities()
                    .forEach(play.game.world()::destroy);
            for (int step = 0; step < 300 && play.count(Sparks.Flash.class) == 0; step++) {
                play.game.step(1.0 / 60);
            }
            assertEquals(1, play.count(Sparks.Flash.class));
        }
    }

    /** Does not wait for the valley, which takes seconds. */
    private static void flyTo(Session play, Crystal crystal) {
        play.game.skipLoading();
        play.game.player().fly();
        play.game.player().teleport(crystal.place().add(0, 0, 5, new Vector3d()));
        play.game.camera().setRotation(0, 0);
        play.input.key(Key.W, true);
        for (int step = 0; step < 6; step++) {
            play.game.step(1.0 / 60);
        }
        play.input.key(Key.W, false);
    }

    private static Transform torchOf(Session play) {
        var torches = play.game.world().query(Torches.Torch.class).entities();
        assertEquals(1, torches.size());
        return play.game.world().get(torches.getFirst(), Transform.class);
    }
}
