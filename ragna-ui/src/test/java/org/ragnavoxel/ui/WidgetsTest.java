package org.ragnavoxel.ui;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.input.GamepadButton.DPAD_DOWN;
import static org.ragnavoxel.input.GamepadButton.DPAD_RIGHT;
import static org.ragnavoxel.input.GamepadButton.SOUTH;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.OverlayList;
import org.ragnavoxel.render.internal.RenderBackend;

class WidgetsTest extends UiFixture {
    @Nested
    class Layout {
        @Test
        void rowsShareTheirRoomAndTextWrapsInIt() {
            Panel fixed = Panel.column().size(100, 10);
            Panel one = Panel.column().height(10).grow();
            Panel two = Panel.column().height(10).grow(2);
            var text = new Label("word ".repeat(40));
            Button button = button("Whole");
            ui.open(
                    Screen.of(
                            Panel.column(
                                            Panel.row(fixed, one, two).gap(10),
                                            Panel.row(text, button))
                                    .width(420)
                                    .top(20)));
            assertEquals(new Area(110, 20, 100, 10), fixed.area().orElseThrow());
            assertEquals(new Area(330, 20, 200, 10), two.area().orElseThrow());
            assertEquals(530, button.x + button.width, 1);
            assertTrue(button.width > ui.theme().text().width("Whole"));
            assertEquals(ui.theme().text().wrap(text.text(), text.width).height(), text.height, 2);

            one.setVisible(false);
            assertEquals(310, two.area().orElseThrow().width());
            assertEquals(Optional.empty(), one.area());
        }

        @Test
        void aMenuFitsTheWindowAtAnyScaleAndScrollsToTheFocus() {
            Button[] buttons =
                    IntStream.range(0, 30).mapToObj(i -> button("B" + i)).toArray(Button[]::new);
            ui.open(Screen.menu("Long", buttons));
            for (float scale : new float[] {0.5f, 1, 1.25f, 3}) {
                ui.setScale(scale);
                buttons[0].focus();
                tap(Key.UP);
                Area last = buttons[29].area().orElseThrow();
                assertTrue(
                        last.x() > 0 && last.y() > 0 && (last.y() + last.height()) * scale < HEIGHT,
                        last + " at " + scale);
                click(buttons[29]);
                assertTold("B29");
                tap(Key.TAB);
            }
        }

        @Test
        void misuseIsRefusedByName() {
            Button button = button("Once");
            Panel panel = Panel.row(button);
            assertTrue(
                    assertThrows(IllegalArgumentException.class, () -> Panel.row(button))
                            .getMessage()
                            .contains("Button"));
            assertThrows(IllegalArgumentException.class, () -> panel.add(panel));
            assertThrows(IllegalArgumentException.class, () -> button.width(Float.NaN));
            assertThrows(IllegalArgumentException.class, () -> new Slider(1, 1, 1));
            assertThrows(IllegalArgumentException.class, () -> new DropDown<>(List.of(1), 2));
            assertThrows(IllegalArgumentException.class, () -> ui.setScale(0));
            ui.open(Screen.of(panel));
            var elsewhere =
                    CompletableFuture.runAsync(
                            () -> button.setText("No"), job -> new Thread(job).start());
            assertInstanceOf(
                    IllegalStateException.class,
                    assertThrows(CompletionException.class, elsewhere::join).getCause());
        }
    }

    @Nested
    class Controls {
        final Checkbox box = new Checkbox("Box", false).onChange(on -> told.add("box " + on));
        final Slider slider =
                new Slider(0, 1, 0.2).step(0.1).onChange(value -> told.add("slider " + value));
        final DropDown<Quality> choice =
                new DropDown<>(List.of(Quality.values()), Quality.LOW)
                        .onChange(value -> told.add(value.name()));
        final ListView list =
                new ListView(2, row -> "Row " + row).onActivate(row -> told.add("row " + row));
        final Tabs tabs = new Tabs().add("One", button("First")).add("Two", button("Second"));

        @BeforeEach
        void open() {
            ui.open(
                    Screen.menu(
                            "All",
                            button("Go"),
                            button("Off").setEnabled(false),
                            box,
                            slider,
                            choice,
                            list,
                            tabs));
        }

        @Test
        void theKeyboardAloneWorksThemAll() {
            useAll(Key.DOWN, Key.RIGHT, Key.ENTER, Key.ESCAPE);
        }

        @Test
        void aGamepadAloneWorksThemAll() {
            useAll(DPAD_DOWN, DPAD_RIGHT, SOUTH, GamepadButton.EAST);
        }

        private void useAll(Control down, Control right, Control accept, Control back) {
            tap(accept, down, accept, down, right, down, accept, down, back, accept, down, accept);
            tap(down, down, down, accept, down, right, down, accept);
            assertTold("Go", "box true", "slider 0.3", "MEDIUM", "row 1", "Second");
            tap(back);
            assertEquals(Optional.empty(), ui.modal());
        }

        @Test
        void theMouseAloneWorksThemAll() {
            click("Go");
            click("Off");
            click(box);
            point(slider, 0.01, 0.5);
            sink.mouseButton(MouseButton.LEFT, true);
            point(slider, 3, 4);
            sink.mouseButton(MouseButton.LEFT, false);
            click(choice);
            click("High");
            click(choice);
            sink.mouseAt(1, 1);
            tap(MouseButton.LEFT);
            click("Row 1");
            click("Row 1");
            click("Two");
            click("Second");
            assertTold("Go", "box true", "slider 0.0", "slider 1.0", "HIGH", "row 1", "Second");
        }

        @Test
        void aPressThatLeavesItsButtonDoesNothing() {
            point(label("Go"), 0.5, 0.5);
            sink.mouseButton(MouseButton.LEFT, true);
            point(box, 0.5, 0.5);
            sink.mouseButton(MouseButton.LEFT, false);
            step();
            assertTold();
        }

        @Test
        void aHeldStickRepeatsAndShouldersTurnTabs() {
            slider.focus();
            sink.gamepadAxis(0, GamepadAxis.LEFT_X, 1);
            for (int frame = 0; frame < 90; frame++) {
                step();
            }
            sink.gamepadAxis(0, GamepadAxis.LEFT_X, 0);
            assertEquals(1, slider.value());
            tap(GamepadButton.RIGHT_SHOULDER);
            assertEquals(1, tabs.selected());
            chord(Key.LEFT_CONTROL, Key.TAB);
            assertEquals(0, tabs.selected());
        }

        @Test
        void theFocusLeavesWhatGoesAndComesBackFromADialog() {
            slider.focus();
            ui.open(Dialog.confirm("Sure?", "Really.", "Yes", () -> told.add("yes")));
            tap(Key.ENTER);
            assertTrue(slider.hasFocus());
            ui.open(Dialog.confirm("Sure?", "Really.", "Yes", () -> told.add("yes")));
            tap(Key.RIGHT, Key.ENTER);
            slider.setVisible(false);
            tap(Key.ENTER);
            assertTold("yes", "Go");
        }
    }

    @Nested
    class Lists {
        @Test
        void onlyRowsInViewAreMade() {
            int[] made = {0};
            ListView list =
                    new ListView(
                            Integer.MAX_VALUE,
                            row -> {
                                made[0]++;
                                return "Row " + row;
                            });
            ui.open(Screen.of(list.size(200, 200)));
            point(list, 0.5, 0.5);
            sink.scrolled(-1);
            step();
            assertEquals("Row 2", texts().getFirst());
            tap(Key.END);
            Label last = label("Row " + (Integer.MAX_VALUE - 1));
            assertEquals(list.y + list.height - 4, last.y + last.height);
            click(list, 0.99, 0.5);
            assertEquals(
                    Integer.MAX_VALUE / 2.0, Integer.parseInt(texts().getFirst().substring(4)), 10);
            assertTrue(made[0] < 30, made[0] + " rows");
            list.setCount(1);
            assertEquals(List.of("Row 0"), texts());
        }

        @Test
        void keysReachTheControlsInARowAndWhatFollowsTheList() {
            var list =
                    new ListView(
                            50,
                            40,
                            row ->
                                    Panel.row(
                                            new Label("Item").grow(),
                                            button("Buy " + row),
                                            button("Sell " + row)));
            ui.open(Screen.of(list.width(400), button("After")));
            tap(
                    Key.DOWN, Key.DOWN, Key.RIGHT, Key.ENTER, Key.RIGHT, Key.ENTER, Key.DOWN,
                    Key.RIGHT, Key.ENTER, Key.LEFT, Key.LEFT, Key.ENTER);
            assertTold("Buy 1", "Sell 1", "Buy 2", "After");
        }

        @Test
        void longTextScrollsByKeys() {
            var text = new Label("line\n".repeat(100));
            ui.open(Dialog.of("Terms", text, Button.closing("OK")));
            float top = text.area().orElseThrow().y();
            tap(DPAD_DOWN);
            assertEquals(top - 36, text.y);
            tap(Key.END, DPAD_DOWN, SOUTH);
            assertEquals(Optional.empty(), ui.modal());
        }
    }

    @Nested
    class Typing {
        final TextField field = new TextField("").width(300).onSubmit(told::add);

        @BeforeEach
        void open() {
            ui.open(Screen.of(field));
        }

        @Test
        void keysAndTextActInTheirOrderWithinAFrame() {
            sink.type("tol");
            sink.tap(Key.LEFT);
            sink.type("o");
            sink.tap(Key.ENTER);
            step();
            assertTold("tool");
            assertEquals("", input.typedText());
        }

        @Test
        void theSelectionGoesThroughTheClipboardAndUndo() {
            type("one two");
            sink.key(Key.LEFT_SHIFT, true);
            chord(Key.LEFT_CONTROL, Key.LEFT);
            sink.key(Key.LEFT_SHIFT, false);
            chord(Key.LEFT_CONTROL, Key.X);
            tap(Key.HOME);
            chord(Key.LEFT_SUPER, Key.V);
            assertEquals("twoone ", field.text());
            chord(Key.LEFT_CONTROL, Key.Z, Key.Z);
            assertEquals("one two", field.text());
            chord(Key.LEFT_CONTROL, Key.Y);
            assertEquals("one ", field.text());
        }

        @Test
        void aPasteBecomesOneLineAndNoLetterIsSplit() {
            field.maxLength(7);
            input.setClipboard("a\r\nb\0e\u0301\uD83D\uDE00\uD83D\uDE00" + "x".repeat(100_000));
            chord(Key.LEFT_CONTROL, Key.V);
            assertEquals("a be\u0301\uD83D\uDE00", field.text());
            tap(Key.BACKSPACE, Key.LEFT, Key.DELETE);
            assertEquals("a b", field.text());
        }

        @Test
        void theMouseSelects() {
            type("alpha beta");
            click(field, 0.08, 0.5);
            click(field, 0.08, 0.5);
            type("x");
            assertEquals("x beta", field.text());
            point(field, 0.7, 0.5);
            sink.mouseButton(MouseButton.LEFT, true);
            point(field, -1, 0.5);
            sink.mouseButton(MouseButton.LEFT, false);
            tap(Key.DELETE);
            assertEquals("", field.text());
        }

        @Test
        void aLongTextShowsItsStartUntilItIsEdited() {
            TextField other = new TextField("start " + "x".repeat(200)).width(300);
            ui.modal().orElseThrow().root().add(other);
            click(other, 0.01, 0.5);
            type("at the ");
            assertTrue(other.text().startsWith("at the start"), other.text());
            click(field, 0.97, 0.5);
            assertTrue(field.hasFocus(), "A first click opens no keyboard");
        }

        @Test
        void aCompositionIsNoTextUntilItIsConfirmed() {
            type("a");
            sink.compose("ni", 2);
            tap(Key.BACKSPACE, Key.ENTER, Key.ESCAPE);
            assertEquals("a", field.text());
            sink.compose("", 0);
            type("\u306B");
            tap(Key.ENTER);
            assertTold("a\u306B");
        }

        @Test
        void aMaskedFieldKeepsItsTextOffTheClipboard() {
            input.setClipboard("before");
            field.masked().setText("secret");
            chord(Key.LEFT_CONTROL, Key.A, Key.C);
            assertEquals("before", input.clipboard());
        }

        @Test
        void aGamepadOrTheMouseTypesOnTheScreen() {
            tap(
                    SOUTH,
                    SOUTH,
                    DPAD_RIGHT,
                    SOUTH,
                    SOUTH,
                    GamepadButton.WEST,
                    GamepadButton.NORTH,
                    GamepadButton.LEFT_STICK,
                    SOUTH,
                    GamepadButton.START);
            assertTold("qw W");
            click(field, 0.95, 0.5);
            click("z");
            click("Cancel");
            click(field, 0.95, 0.5);
            click("1");
            click("Done");
            assertTold("qw W1");
        }
    }

    @Nested
    class TheGame {
        @Test
        void seesNothingOfAMenuAndGetsItsMouseAndTimeBack() {
            ui.toggleWith(Screen.menu("Paused", Button.closing("Resume")).pausing(), Key.F1);
            input.setMouseCaptured(true);
            sink.key(Key.W, true);
            step();
            assertTrue(input.held(Key.W));
            tap(Key.F1);
            assertFalse(input.pressed(Key.F1) || input.held(Key.W) || input.isMouseCaptured());
            assertTrue(app.isPaused());

            sink.key(Key.W, false);
            sink.tap(Key.E);
            sink.type("e");
            sink.scrolled(1);
            sink.mouseMoved(5, 5);
            sink.tap(GamepadButton.NORTH);
            step();
            assertFalse(input.pressed(Key.E) || input.pressed(GamepadButton.NORTH));
            assertEquals(0, input.scroll() + input.mouseDeltaX() + input.typedText().length());

            click("Resume");
            assertFalse(
                    input.pressed(MouseButton.LEFT)
                            || input.released(MouseButton.LEFT)
                            || app.isPaused());
            assertTrue(input.isMouseCaptured());
            tap(Key.F1, Key.SPACE);
            assertFalse(input.pressed(Key.SPACE) || app.isPaused());
            tap(Key.E);
            assertTrue(input.pressed(Key.E));
        }

        @Test
        void losesOnlyWhatAHudUses() {
            Button button = button("Map").left(0).top(0);
            Label score = new Label("Score").right(0).top(0);
            TextField chat = new TextField("").bottom(0);
            Screen hud = ui.open(Screen.hud(button, score, chat));
            click(button);
            assertFalse(input.pressed(MouseButton.LEFT));
            click(score);
            assertTrue(input.pressed(MouseButton.LEFT));
            tap(Key.SPACE);
            assertTrue(input.pressed(Key.SPACE));
            click(chat);
            tap(Key.W);
            assertFalse(input.pressed(Key.W));
            tap(Key.ESCAPE, Key.W);
            assertTrue(input.pressed(Key.W));

            input.setMouseCaptured(true);
            click(button);
            assertTrue(input.pressed(MouseButton.LEFT));
            assertTold("Map");
            hud.close();
        }

        @Test
        void theKeyThatOpensAFieldIsNotTypedIntoIt() {
            var chat = new TextField("");
            ui.toggleWith(Screen.of(chat), Key.T);
            for (int press = 0; press < 2; press++) {
                sink.key(Key.T, true);
                sink.type("t");
                sink.key(Key.T, false);
            }
            step();
            assertEquals("t", chat.text());
        }

        @Test
        void mayRebuildAnythingFromAListener() {
            Panel panel = Panel.column();
            Runnable upheaval =
                    () -> {
                        panel.clear().add(button("New"));
                        ui.setTheme(Theme.dark());
                        ui.setScale(2);
                        app.awaitSettled();
                    };
            ui.open(Screen.of(panel.add(new Button("Old", upheaval))));
            sink.tap(Key.ENTER);
            tap(Key.ENTER);
            assertTold("New");
        }

        @Test
        void survivesAnyInput() {
            var random = new Random(4);
            Screen screen = Screen.of(everything());
            List<Control> controls =
                    List.of(
                            Key.UP,
                            Key.DOWN,
                            Key.LEFT,
                            Key.RIGHT,
                            Key.TAB,
                            Key.ENTER,
                            Key.ESCAPE,
                            Key.BACKSPACE,
                            Key.END,
                            Key.PAGE_DOWN,
                            Key.LEFT_SHIFT,
                            Key.LEFT_CONTROL,
                            Key.Z,
                            SOUTH,
                            DPAD_DOWN,
                            GamepadButton.START,
                            GamepadButton.WEST,
                            MouseButton.LEFT,
                            MouseButton.LEFT);
            for (int move = 0; move < 4000; move++) {
                ui.open(screen);
                Control control = controls.get(random.nextInt(controls.size()));
                switch (random.nextInt(11)) {
                    case 0 -> sink.mouseAt(random.nextInt(WIDTH), random.nextInt(HEIGHT));
                    case 1 -> sink.scrolled(random.nextInt(7) - 3);
                    case 2 -> sink.type(random.nextBoolean() ? "\u05D0 " : "\uD83D\uDE00");
                    case 3 -> sink.compose(random.nextInt(4) == 0 ? "ka" : "", 0);
                    case 4 -> ui.setScale(random.nextInt(20) == 0 ? random.nextFloat(0.25f, 8) : 1);
                    case 6 -> change(random);
                    case 7 -> {}
                    case 5 -> sink.send(new InputEvent.Pressed(control, 0));
                    default -> tap(control);
                }
                app.step(random.nextDouble(0.2));
                int[] shown = drawn();
                ui.painter.invalidate();
                assertArrayEquals(drawn(), shown, "The recording is out of date at move " + move);
                Element focus = ui.focus.current();
                assertTrue(
                        ui.modal().isEmpty()
                                ? focus == null
                                : focus != null && focus.screen == ui.modal().get(),
                        "move " + move);
            }
            controls.forEach(control -> sink.send(new InputEvent.Released(control, 0)));
        }

        private static void change(Random random) {
            List<?> widgets = shown(Widget.class);
            switch (widgets.get(random.nextInt(widgets.size()))) {
                case Label label -> label.setText("Text " + random.nextInt());
                case Checkbox box -> box.setChecked(!box.isChecked());
                case TextField field -> field.setText("Set").focus();
                case Slider slider -> slider.setEnabled(!slider.isEnabled());
                case Tabs tabs -> tabs.setSelected(1 - tabs.selected());
                case ListView list -> list.setSelected(random.nextInt(list.count()));
                default -> {}
            }
        }

        /** Returns the colours and the shapes that the UI puts into the overlay. */
        private static int[] drawn() {
            OverlayList list = app.world().resource(RenderBackend.class).overlay();
            list.clear();
            ui.draw();
            return IntStream.range(0, list.count() * OverlayList.WORDS)
                    .filter(word -> word % OverlayList.WORDS < OverlayList.SIZE)
                    .map(word -> list.words()[word])
                    .toArray();
        }
    }

    @Nested
    class Pictures {
        @Test
        void aScreenAtRestAllocatesNothing() {
            ui.open(Screen.of(everything()));
            shown(TextField.class).getFirst().focus();
            point(shown(Button.class).getFirst(), 0.5, 0.5);
            app.renderer().configure(app.renderer().config().withRenderScale(0.25));
            for (int frame = 0; frame < 5; frame++) {
                allocated = 0;
                app.frame(0.55);
            }
            assertEquals(0, allocated);
        }

        @Test
        void widgetsAreDrawnWhereTheyLieAndCutOffByTheirView() {
            var bar = new ProgressBar(0.5);
            Panel tall = Panel.column().height(500).background(0xFFFF0000);
            Button button = button("").primary().tooltip("A tip");
            ScrollView view = new ScrollView(tall).height(50);
            ui.setScale(2);
            ui.open(Screen.of(Panel.column(view, bar, button).width(200)).backdrop(0xFF000000));
            point(button, 0.5, 0.5);
            step();
            app.renderer().configure(app.renderer().config().withRenderScale(0.25));
            app.frame(0.6);
            Picture picture = app.renderer().capture();
            assertEquals(0xFF0000, colourAt(picture, view.x + 20, view.y + view.height - 0.5f));
            assertEquals(0, colourAt(picture, view.x + 20, view.y + view.height));
            assertEquals(rgb(Theme.Role.ACCENT), colourAt(picture, bar.x + 99.5f, bar.y + 5));
            assertEquals(rgb(Theme.Role.BORDER), colourAt(picture, bar.x + 100, bar.y + 5));
            assertEquals(
                    rgb(Theme.Role.FIELD),
                    colourAt(picture, button.x + 100, button.y + button.height + 9));

            ui.afterCleanFrame(
                    () ->
                            told.add(
                                    "red "
                                            + (colourAt(
                                                            app.renderer().capture(),
                                                            view.x + 20,
                                                            view.y + 20)
                                                    == 0xFF0000)));
            app.frame(0);
            step();
            assertTold("red false");
        }

        private static int colourAt(Picture picture, float x, float y) {
            return picture.rgb((int) (x * ui.scale()), (int) (y * ui.scale()));
        }

        private static int rgb(Theme.Role role) {
            return ui.theme().colour(role) & 0xFFFFFF;
        }
    }

    private Panel everything() {
        var builder = new StringBuilder();
        Panel left =
                Panel.card(
                        new Label(() -> builder.delete(0, 99).append("Live ").append(42)),
                        button("Button").tooltip("A tip"),
                        new Checkbox("Box", true),
                        new Slider(0, 9, 3),
                        new DropDown<>(List.of("a", "b"), "a"),
                        new TextField("text"),
                        new TextField("").placeholder("Hint").masked(),
                        new ProgressBar(() -> 0.5),
                        new ImageView(OverlayImage.of(1, 1, new int[1])));
        Tabs tabs =
                new Tabs()
                        .add(
                                "List",
                                new ListView(
                                        1000,
                                        40,
                                        row -> Panel.row(new TextField("" + row), button("In"))))
                        .add("Text", new Label("word ".repeat(300)));
        return Panel.row(new ScrollView(left).basis(0).grow(), tabs.basis(0).grow())
                .align(Alignment.STRETCH)
                .widthPercent(100)
                .heightPercent(100);
    }

    @Test
    void aSecondUpdaterJoinsTheFirst() {
        Label label = new Label(() -> "Live").onUpdate(_ -> told.add("updated"));
        ui.open(Screen.of(label));
        step();
        assertTold("updated");
        assertEquals("Live", label.text());
    }

    @Test
    void aListMayGrowWhenItsLastRowIsAskedFor() {
        ListView[] list = new ListView[1];
        list[0] =
                new ListView(
                        3,
                        row -> {
                            if (row == 2) {
                                assertTrue(told.size() < 100, "it is asked without end");
                                told.add("more");
                                list[0].setCount(5);
                            }
                            return "Row " + row;
                        });
        ui.open(Screen.of(list[0]));
        step();
        assertEquals(List.of("Row 0", "Row 1", "Row 2", "Row 3", "Row 4"), texts());
    }
}
