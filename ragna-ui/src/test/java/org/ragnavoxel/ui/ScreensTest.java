package org.ragnavoxel.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputRecording;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.ui.screens.LoadingScreen;
import org.ragnavoxel.ui.screens.OptionsScreen;
import org.ragnavoxel.ui.screens.SaveScreen;
import org.ragnavoxel.ui.tools.Inspector;
import org.ragnavoxel.ui.tools.Profiler;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class ScreensTest extends UiFixture {
    record Health(int points, boolean alive, List<Float> marks, Entity friend) {
        Health {
            if (points < 0) {
                throw new IllegalArgumentException("Points cannot be negative");
            }
        }
    }

    record Unregistered(int value) {}

    @Test
    void optionsActAtOnceAndComeBackInTheNextRun(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("options.properties");
        Files.writeString(
                file,
                "\uFEFFvsync = maybe\r\nuiScale=99\r\nquality=ultra\r\nmine=kept\r\nvolume.steps=0,25\r\n");
        double degrees = Math.toDegrees(app.camera().fieldOfView());
        InputAction jump =
                input.map().context("game").action("jump", Key.SPACE, GamepadButton.SOUTH);
        ui.open(OptionsScreen.create(ui, folder));
        assertEquals(0.25, app.audio().group("steps").volume());
        assertEquals(1, ui.scale());

        tap(
                Key.DOWN, Key.ENTER, Key.DOWN, Key.ENTER, Key.DOWN, Key.ENTER, Key.END, Key.ENTER,
                Key.DOWN, Key.END);
        click(beside("Full screen", Checkbox.class));
        click("Sound");
        beside("Music", Slider.class).focus();
        tap(Key.LEFT, GamepadButton.RIGHT_SHOULDER, Key.DOWN, Key.RIGHT);
        beside(jump.label(), Button.class).focus();
        tap(
                Key.ENTER,
                Key.ESCAPE,
                Key.ENTER,
                Key.J,
                Key.RIGHT,
                Key.RIGHT,
                GamepadButton.SOUTH,
                GamepadButton.SOUTH,
                Key.ESCAPE);
        assertEquals(List.of(Key.J), jump.bindings());
        assertEquals(1.05, input.map().sensitivity());
        assertTrue(Files.readString(file).contains("mine=kept"));

        app.renderer().configure(RendererConfig.defaults());
        app.camera().setFieldOfView(Math.toRadians(degrees));
        app.display().setFullScreen(false);
        app.audio().group("music").setVolume(1);
        ui.open(OptionsScreen.create(ui, folder));
        assertEquals(Optional.of(Quality.LOW), app.renderer().config().quality());
        assertEquals(0.33, app.renderer().config().renderScale().orElseThrow());
        assertEquals(110, Math.toDegrees(app.camera().fieldOfView()), 1e-9);
        assertTrue(app.display().isFullScreen());
        assertEquals(0.95, app.audio().group("music").volume(), 1e-6);

        click("Defaults");
        click("Restore");
        click("Back");
        assertEquals(degrees, Math.toDegrees(app.camera().fieldOfView()), 1e-9);
        assertEquals(jump.defaults(), jump.bindings());
        assertFalse(Files.readString(file).contains("fieldOfView"));
        input.map().keepIn(folder.resolve("bindings.properties"));
    }

    /** Release 0.2.0 writes these keys, so they must never change. */
    @Test
    void releasedOptionsAreStillRead(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("options.properties"),
                """
                fieldOfView=85.0
                fullScreen=true
                quality=medium
                renderScale=0.5
                uiScale=0.75
                volume=0.5
                volume.music=0.25
                vsync=false
                """);
        Optional<Quality> quality = app.renderer().config().quality();
        ui.open(OptionsScreen.create(ui, folder));
        assertEquals(85, Math.toDegrees(app.camera().fieldOfView()), 1e-9);
        assertTrue(app.display().isFullScreen());
        assertEquals(Optional.of(Quality.MEDIUM), app.renderer().config().quality());
        assertEquals(0.5, app.renderer().config().renderScale().orElseThrow());
        assertEquals(0.75, ui.scale());
        assertEquals(0.5, app.audio().volume());
        assertEquals(0.25, app.audio().group("music").volume());
        assertFalse(app.display().isVsync());

        click("Defaults");
        click("Restore");
        click("Back");
        assertEquals(quality, app.renderer().config().quality());
        input.map().keepIn(folder.resolve("bindings.properties"));
    }

    @Test
    void aReplayLeavesThePlayersOptionsFileAlone(@TempDir Path folder) {
        Screen options = ui.open(OptionsScreen.create(ui, folder));
        boolean vsync = app.display().isVsync();
        point(beside("Vertical sync", Checkbox.class), 0.05, 0.5);
        step();
        input.startRecording();
        tap(MouseButton.LEFT);
        step();
        InputRecording recording = input.stopRecording();
        options.close();
        assertTrue(folder.resolve("options.properties").toFile().delete());

        ui.open(options);
        input.replay(recording);
        until(() -> !input.isReplaying());
        options.close();
        assertEquals(vsync, app.display().isVsync());
        assertFalse(Files.exists(folder.resolve("options.properties")));
    }

    @Test
    void aSlotIsSavedLoadedBehindRealProgressAndDeleted() {
        Screen saves = SaveScreen.create(ui, _ -> told.add("loaded"));
        ui.open(saves);
        until(() -> texts().contains("That did not work"));
        assertTrue(texts().stream().anyMatch(text -> text.contains("no store")));
        ui.closeModal();

        var land = new ReferenceWorld(1);
        app.camera().setPosition(land.spawn());
        app.stream(
                land,
                StreamingConfig.builder()
                        .rings(0, 0, 10, 10)
                        .viewDistanceMetres(10)
                        .cellPixels(64)
                        .build());
        load(ui.open(LoadingScreen.create(ui)));
        Vector3i voxel =
                new Vector3i(
                                (int) land.spawn().x(),
                                (int) land.spawn().y() + 2,
                                (int) land.spawn().z())
                        .mul(64);

        ui.open(saves);
        until(() -> texts().contains("There are none yet"));
        click("New save");
        type("<b>50%s");
        tap(Key.ENTER);
        until(() -> texts().contains("<b>50%s"));
        app.streamer().stamp(Primitive.sphere(new Vector3d(voxel).div(64), 1.5, 1));
        app.awaitSettled();
        assertEquals(1, app.streamer().voxelAt(voxel.x, voxel.y, voxel.z));

        click("Load");
        tap(Key.RIGHT, Key.ENTER);
        load(ui.modal().orElseThrow());
        assertTold("loaded");
        assertEquals(Palette.AIR, app.streamer().voxelAt(voxel.x, voxel.y, voxel.z));

        ui.open(saves);
        until(() -> texts().contains("<b>50%s"));
        click("Delete");
        click("Delete");
        until(() -> texts().contains("There are none yet"));

        // The game saves by itself, after the screen has listed the slots.
        ui.engine().resource(QuickSaves.class).save("Save 1").join();
        click("New save");
        tap(Key.ENTER);
        assertTrue(texts().contains("Overwrite?"));
        app.closeTerrain();
    }

    private static void load(Screen loading) {
        ProgressBar bar = shown(ProgressBar.class).getFirst();
        tap(Key.ESCAPE);
        assertTrue(app.isPaused() && bar.value() < 1);
        Set<Double> shares = new HashSet<>();
        while (loading.isOpen()) {
            double before = bar.value();
            app.streamer().awaitWork();
            step();
            assertTrue(bar.value() >= before);
            shares.add(bar.value());
        }
        assertTrue(shares.size() > 2, shares.toString());
        assertTrue(app.streamer().settled() && !app.isPaused());
    }

    @Test
    void theInspectorFollowsAndEditsComponents() {
        World world = app.world();
        ComponentRegistry.of(world).register("game:health", Health.class);
        Entity friend = world.create(Transform.at(1, 2, 3));
        Entity hero =
                world.create(new Health(10, true, List.of(1f, 2f), friend), new Unregistered(7));
        ui.open(Inspector.create(ui));
        type("game:hea");
        tap(Key.DOWN, Key.DOWN);
        assertTrue(texts().contains("Unregistered[value=7]"));

        TextField points = beside("points", TextField.class);
        world.set(hero, new Health(9, true, List.of(1f, 2f), friend));
        until(() -> points.text().equals("9"));
        beside("marks[1]", TextField.class).focus();
        type("2,5");
        world.set(hero, new Health(8, true, List.of(1f, 2f), friend));
        click(beside("alive", Checkbox.class));
        assertEquals(
                new Health(8, false, List.of(1f, 2.5f), friend), world.get(hero, Health.class));

        points.focus();
        type("-1");
        tap(Key.ENTER);
        assertTrue(texts().stream().anyMatch(text -> text.contains("Points cannot be negative")));
        until(() -> points.text().equals("8"));

        click(friend.toString());
        assertEquals("2.0", beside("y", TextField.class).text());
        beside("y", TextField.class).focus();
        type("5");
        world.destroy(friend);
        until(() -> texts().contains(friend + " is gone"));
        world.destroy(hero);
    }

    @Test
    void anEditLeavesAnObjectItsModel() {
        Palette palette = Palette.of(Material.of("wood", 0xA07840));
        PrimitiveSet box = PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(0.1), 1));
        ObjectModel model = ObjectModel.of(palette, box, box);
        Entity crate = app.world().create(Transform.at(0, 0, 0), VoxelObject.of(model));
        ui.open(Inspector.create(ui));
        type("VoxelObject");
        tap(Key.DOWN, Key.DOWN);
        beside("frame", TextField.class).focus();
        type("1");
        tap(Key.ENTER);
        assertEquals(1, app.world().get(crate, VoxelObject.class).frame());
        assertSame(model, app.world().get(crate, VoxelObject.class).model());
        app.world().destroy(crate);
    }

    @Test
    void theProfilerShowsAStallAtItsTrueLength() {
        boolean[] stalls = {false};
        app.frameSystems()
                .add(
                        "slow",
                        Stage.UPDATE,
                        (_, _) -> {
                            long end = System.nanoTime() + (stalls[0] ? 550_000_000 : 0);
                            while (System.nanoTime() < end) {
                                LockSupport.parkNanos(end - System.nanoTime());
                            }
                        });
        Screen profiler = ui.open(Profiler.create(ui));
        step();
        step();
        stalls[0] = true;
        step();
        stalls[0] = false;
        step();
        assertTrue(ui.engine().time().wallSeconds() >= 0.55);
        List<String> texts = within(profiler.root, Label.class).stream().map(Label::text).toList();
        assertTrue(
                Double.parseDouble(texts.get(texts.indexOf("Update") + 2)) >= 550,
                texts.toString());
        assertTrue(
                Double.parseDouble(texts.get(1).replaceAll(".*worst | ms", "")) >= 550,
                texts.get(1));
        assertTrue(texts.contains("slow") && texts.containsAll(app.renderer().stats().passNames()));
        profiler.close();
    }
}
