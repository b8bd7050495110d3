package org.ragnavoxel.examples.game.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.input.MouseButton.LEFT;
import static org.ragnavoxel.input.MouseButton.RIGHT;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.destruction.BreakEvent;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.multiplayer.Deed;
import org.ragnavoxel.examples.village.Torch;
import org.ragnavoxel.examples.village.Wanderer;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Destruction;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleState;
import org.ragnavoxel.physics.WheelMount;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** Plays one game on a lawn. Each test takes back what it has done. */
class PlayTest {
    private static final List<Deed.Kind> DEEDS = new ArrayList<>();
    @AutoClose private static Playtest play;
    private static Game game;

    @BeforeAll
    static void start() {
        play = Playtest.alone(new Lawn(), ChunkStore.inMemory());
        game = play.game;
        game.tools().onDeed(deed -> DEEDS.add(deed.kind()));
        game.frame(0);
        assertEquals(Session.State.LOADING, play.state());
        play.steps(1);
        assertEquals(Session.State.PLAYING, play.state());
    }

    @BeforeEach
    void standAtTheStart() {
        game.player().walk();
        game.player().teleport(game.terrain().spawn());
        play.steps(5);
        DEEDS.clear();
    }

    @AfterEach
    void drawTheHud() {
        game.frame(0);
    }

    @Test
    void theShovelDigsThroughGrassAndUndoFillsTheHole() {
        play.tap(Key.DIGIT_1);
        play.face(Lawn.TUFT);
        play.click(LEFT);
        assertEquals("air", under(Lawn.TUFT, 0.95));
        assertEquals("turf", under(Lawn.TUFT, 1.05));
        play.tap(Key.Z);
        assertEquals("turf", under(Lawn.TUFT, 0.1));
        assertEquals("grass", under(Lawn.TUFT, -0.1));
    }

    @Test
    void buildingFillsItsPreviewWithTheChosenMaterialButNeverBuriesTheEye() {
        var spot = new Vector3d(6.4, Lawn.GROUND, 6.4);
        play.tap(Key.DIGIT_2, Key.E, Key.TAB);
        play.face(spot);
        assertEquals(
                new Shape.Placed(Shape.CUBE, new Vector3d(6.5, 4.5, 6.5), new Vector3d(1)),
                game.tools().aim().flatMap(game.tools()::preview).orElseThrow());
        play.click(LEFT);
        assertEquals("wood", under(spot, -0.99));
        assertEquals("air", under(spot, -1.01));
        play.click(RIGHT);
        assertEquals("air", under(spot, -0.5));
        play.tap(Key.Z, Key.Z, Key.E, Key.E, Key.E);
        play.click(LEFT);
        assertEquals("air", under(spot, -0.5));
        assertEquals("turf", under(spot, 0.1));
    }

    @Test
    void aStrokeOfPaintRecoloursWithoutAddingAndIsOneStepToUndo() {
        List<Vector3dc> spots =
                List.of(new Vector3d(5, Lawn.GROUND, 8), new Vector3d(5, Lawn.GROUND, 9));
        play.tap(Key.DIGIT_3);
        play.face(spots.getFirst());
        play.input.mouseButton(LEFT, true);
        play.face(spots.getFirst());
        play.face(spots.getLast());
        play.steps(25);
        play.input.mouseButton(LEFT, false);
        spots.forEach(spot -> assertEquals("red paint", under(spot, 0.05)));
        spots.forEach(spot -> assertEquals("air", under(spot, -0.05)));
        play.tap(Key.Z);
        spots.forEach(spot -> assertEquals("turf", under(spot, 0.05)));
    }

    @Test
    void theHammerDentsTurfAndUndoMendsIt() {
        var spot = new Vector3d(6, Lawn.GROUND, 10);
        List<BreakEvent> heard = new ArrayList<>();
        try (var _ = Destruction.of(game.physics()).onBreak(heard::add)) {
            play.tap(Key.DIGIT_7);
            play.face(spot);
            play.click(LEFT);
            play.until("it breaks", 60, () -> !heard.isEmpty());
        }
        assertEquals("turf", heard.getFirst().material().name());
        assertEquals("air", under(spot, 0.1));
        play.tap(Key.Z);
        assertEquals("turf", under(spot, 0.1));
    }

    @Test
    void aTorchFlickersAndGoesWithAnUndoOrWithItsGround() {
        play.tap(Key.DIGIT_6);
        play.face(new Vector3d(10.5, Lawn.GROUND, 8));
        play.click(LEFT);
        play.steps(2);
        Entity torch = game.world().query(Torch.class).entities().getFirst();
        Entity flame = game.world().children(torch).getFirst();
        PointLight light = game.world().get(flame, PointLight.class);
        play.steps(2);
        assertNotEquals(light, game.world().get(flame, PointLight.class));
        play.tap(Key.Z);
        play.steps(1);
        assertFalse(game.world().alive(torch) || game.world().alive(flame));

        play.click(LEFT);
        play.steps(1);
        assertEquals(1, play.count(Torch.class));
        play.click(RIGHT);
        play.steps(1);
        assertEquals(0, play.count(Torch.class));
        play.tap(Key.Z);
    }

    @Test
    void aChargeLandsWhereItIsLobbedAndUndoTakesBackCraterAndRubble() {
        var target = new Vector3d(-4, Lawn.GROUND, 8);
        play.tap(Key.DIGIT_5, Key.Q);
        play.face(Charges.lob(game.camera().position(), target));
        play.click(LEFT);
        assertEquals(1, play.count(Charges.Charge.class));
        play.until("it goes off", 60, () -> DEEDS.contains(Deed.Kind.BLASTED));
        assertEquals(1, play.count(Sparks.Flash.class));
        assertTrue(Particles.of(game.world()).count() > 500, "it raises dust");
        play.until("it leaves rubble", 10, () -> play.count(Debris.class) > 5);
        assertEquals("air", under(target, 0.9));
        play.tap(Key.Z);
        assertEquals("turf", under(target, 0.1));
        assertEquals(0, play.count(Debris.class));
        play.until(
                "the sparks die",
                200,
                () -> Particles.of(game.world()).count() + play.count(Sparks.Flash.class) == 0);
    }

    @Test
    void theAxeFellsATrunkAndUndoStandsItUpAgain() {
        play.tap(Key.DIGIT_4);
        play.face(Lawn.TUFT);
        play.click(LEFT);
        assertFalse(DEEDS.contains(Deed.Kind.CHOPPED));
        play.face(Lawn.TRUNK);
        play.click(LEFT);
        play.until("it comes loose", 10, () -> play.count(Debris.class) == 1);
        Entity log = game.world().query(Debris.class).entities().getFirst();
        play.until(
                "it falls",
                400,
                () -> game.world().get(log, Transform.class).y() < Lawn.GROUND + 1.2);
        assertEquals("air", under(Lawn.TRUNK, -3));
        play.tap(Key.Z);
        assertEquals("bark", under(Lawn.TRUNK, -3));
        assertEquals("bark", under(Lawn.TRUNK, 0));
        assertEquals(0, play.count(Debris.class));
    }

    @Test
    void thePlayerWalksIntoThePondSwimsAndFliesOut() {
        play.face(Lawn.POND);
        play.input.key(Key.W, true);
        play.until("it swims", 200, () -> game.player().legs().orElseThrow().body().isSwimming());
        play.input.key(Key.W, false);
        play.tap(Key.F);
        play.input.key(Key.SPACE, true);
        play.steps(30);
        play.input.key(Key.SPACE, false);
        assertTrue(game.camera().position().y() > Lawn.GROUND + 5);

        assertFalse(Underground.draw(game, new Canvas(game.overlay())));
        game.camera().setPosition(4, Lawn.GROUND - 3, 4);
        assertTrue(Underground.draw(game, new Canvas(game.overlay())));
        play.tap(Key.F);
        play.until(
                "it lands on top",
                60,
                () -> game.player().legs().orElseThrow().body().isOnGround());
        assertEquals(Lawn.GROUND, game.player().legs().orElseThrow().feet().y, 0.1);
    }

    @Test
    void aFallIntoThePondSplashes() {
        play.until("all is calm", 300, () -> Particles.of(game.world()).count() == 0);
        game.player().teleport(Lawn.POND.add(0, 5, 0, new Vector3d()));
        play.until("it splashes", 60, () -> Particles.of(game.world()).count() > 50);
        assertTrue(game.player().legs().orElseThrow().feet().y < Lawn.GROUND);
    }

    @Test
    void onFootThePlayerCrouchesWhileTheKeyIsHeld() {
        Legs legs = game.player().legs().orElseThrow();
        play.until("It stands", 120, legs.body()::isOnGround);
        play.input.key(Key.C, true);
        play.until("The eyes sink", 60, () -> game.camera().position().y() < Lawn.GROUND + 1);
        play.input.key(Key.C, false);
        play.until("They rise", 60, () -> game.camera().position().y() > Lawn.GROUND + 1.69);
    }

    @Test
    void thePlayerTakesACarDrivesItAndGetsOut() {
        play.tap(Key.V);
        play.steps(1);
        Entity car = game.world().query(Vehicle.class).entities().getFirst();
        play.input.key(Key.S, true);
        play.until("it reverses", 200, () -> VehicleState.of(game.world(), car).speed() < -2);
        play.input.key(Key.S, false);
        play.tap(Key.V);
        play.steps(1);
        assertEquals(0, game.world().query(WheelMount.class).count());
        play.until("it stands", 120, () -> game.player().legs().orElseThrow().body().isOnGround());
    }

    @Test
    void onFootEachWholeNotchOfTheWheelChoosesTheNextTool() {
        play.tap(Key.DIGIT_1);
        for (Tool expected : List.of(Tool.DIG, Tool.BUILD, Tool.BUILD, Tool.PAINT)) {
            play.input.scrolled(-0.5);
            play.steps(1);
            assertEquals(expected, game.tools().tool.get());
        }
    }

    @Test
    void animalsKeepToTheGroundAndFlee() {
        play.until("they come", 200, () -> play.count(Wanderer.class) > 8);
        Entity animal = game.world().query(Wanderer.class).entities().getFirst();
        game.world().set(animal, Transform.at(6, Lawn.GROUND + 0.3, 8));
        play.steps(60);
        Transform at = game.world().get(animal, Transform.class);
        assertTrue(at.x() < 2, "it ran to " + at);
        assertEquals(Lawn.GROUND, at.y(), 1e-6);
    }

    @Test
    void aHeldKeyHurriesTheSun() {
        play.tap(Key.H, Key.F3);
        double hours = game.day().hours();
        play.input.key(Key.T, true);
        play.steps(24);
        play.input.key(Key.T, false);
        assertEquals(hours + 1, game.day().hours(), 1e-3);
    }

    private static String under(Vector3dc point, double metres) {
        return play.materialAt(point.sub(0, metres, 0, new Vector3d()));
    }
}
