package org.ragnavoxel.examples.game.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.Valley.Crystal;
import org.ragnavoxel.examples.village.Crystals;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.storage.WorldStore;

class ResumeTest {
    @TempDir Path save;

    @Test
    void aLaterGameHasThePlayerTheirBrushTheTimeTheHolesAndTheTorches() {
        var hole = new Vector3d(5, Lawn.GROUND, 5);
        Vector3d eye;
        Vector3d ahead;
        double hours;
        Transform torch;
        try (var play = Playtest.alone(new Lawn(), WorldStore.open(save))) {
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
            play.input.key(Key.SPACE, false);
            play.tap(Key.DIGIT_2, Key.E, Key.R, Key.TAB);
            play.steps(20);
            eye = new Vector3d(play.game.camera().position());
            ahead = new Vector3d(play.game.camera().forward());
            hours = play.game.day().hours();
            torch = torchOf(play);
        }
        try (var play = Playtest.alone(new Lawn(), WorldStore.open(save))) {
            play.steps(1);
            assertEquals(0, eye.distance(play.game.camera().position()), 1e-9);
            assertEquals(0, ahead.distance(play.game.camera().forward()), 1e-6);
            assertEquals(hours, play.game.day().hours());
            assertTrue(play.game.player().flies());
            assertEquals(Tool.BUILD, play.game.tools().tool.get());
            assertEquals(
                    List.of(1, 1, 0, 4, 0, 2, 3, 1, 0, 2, 0),
                    play.game.tools().choices(),
                    "Saves hold these indices");
            Brush brush = play.game.tools().brush().orElseThrow();
            assertEquals(1, brush.widthMetres.get());
            assertEquals(Shape.SLAB, brush.shape.get());
            assertEquals(play.game.terrain().palette().idOf("wood"), brush.material.get());
            play.steps(2);
            assertEquals(torch, torchOf(play));
            assertEquals("air", play.materialAt(hole.sub(0, 0.5, 0)));
        }
    }

    @Test
    void theNotesOfTheFirstReleaseAreTakenOverOnce() {
        try (var old = new Playtest(new Lawn(), WorldStore.open(save))) {
            note(old, "player", 3, 9, 5, 0.5, -0.25, 1);
            note(old, "hours", 17.5);
            note(old, "crystals", 1, 3);
            note(old, "torches", 6, Lawn.GROUND - 0.01, 6, 0, 0);
        }
        for (int run = 0; run < 2; run++) {
            try (var play = Playtest.alone(new Lawn(), WorldStore.open(save))) {
                play.steps(2);
                assertEquals(0, play.game.camera().position().distance(3, 9, 5), 1e-9);
                assertEquals(0.5, play.game.camera().yaw(), 1e-6);
                assertEquals(-0.25, play.game.camera().pitch());
                assertEquals(17.5, play.game.day().hours(), 0.01);
                assertEquals(Set.of(1, 3), play.only(Crystals.Found.class).indices());
                assertEquals(6, torchOf(play).x());
            }
        }
    }

    private static void note(Playtest play, String name, double... numbers) {
        var bytes = ByteBuffer.allocate(numbers.length * Double.BYTES);
        bytes.asDoubleBuffer().put(numbers);
        play.game.streamer().saver().putData(name, bytes.array());
    }

    @Test
    void crystalsFoundStayFoundAndTheLastEndsInFireworks() {
        var valley = new Valley(1);
        List<Crystal> crystals = valley.crystals();
        try (var play = Playtest.alone(valley, WorldStore.open(save))) {
            Quest quest = play.game.world().resource(Quest.class);
            Crystal first = quest.nearestLeft().orElseThrow();
            assertEquals(first.entrance(), quest.wayTo(first));
            flyTo(play, crystals.get(1));
            assertEquals(crystals.get(1).place(), quest.wayTo(crystals.get(1)));
            assertEquals(1, quest.countFound());
            play.game.frame(0);
        }
        try (var play = Playtest.alone(valley, WorldStore.open(save))) {
            Quest quest = play.game.world().resource(Quest.class);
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
    private static void flyTo(Playtest play, Crystal crystal) {
        play.game.session().skipLoading();
        play.game.player().fly();
        play.game.player().teleport(crystal.place().add(0, 0, 5, new Vector3d()));
        play.game.camera().setRotation(0, 0);
        play.input.key(Key.W, true);
        for (int step = 0; step < 8; step++) {
            play.game.step(1.0 / 60);
        }
        play.input.key(Key.W, false);
    }

    private static Transform torchOf(Playtest play) {
        var torches = play.game.world().query(Torch.class).entities();
        assertEquals(1, torches.size());
        return play.game.world().get(torches.getFirst(), Transform.class);
    }
}
