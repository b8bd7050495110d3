package org.ragnavoxel.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.ecs.GameSystem;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.render.Quality;

/** An application off screen for each class of tests, and the moves of a player. */
abstract class UiFixture {
    static final int WIDTH = 640;
    static final int HEIGHT = 480;

    static Application app;
    static Ui ui;
    static Input input;
    static InputSink sink;

    /** What the UI's own systems have allocated. */
    static long allocated;

    final List<String> told = new ArrayList<>();

    private record Probe(int sign) implements Plugin {
        private static final ThreadMXBean THREADS =
                (ThreadMXBean) ManagementFactory.getThreadMXBean();

        @Override
        public String name() {
            return "Probe " + sign;
        }

        @Override
        public void install(PluginContext context) {
            GameSystem read =
                    (_, _) -> allocated += sign * THREADS.getCurrentThreadAllocatedBytes();
            context.addSystem(Phase.UPDATE, Stage.LAST, "update", read);
            context.addSystem(Phase.EXTRACTION, "draw", read);
        }
    }

    @BeforeAll
    static void start() {
        app =
                new Application(
                        ApplicationSettings.builder()
                                .headless(true)
                                .size(WIDTH, HEIGHT)
                                .quality(Quality.LOW)
                                .plugins(
                                        all ->
                                                all.with(
                                                        new Probe(-1),
                                                        new UiPlugin(),
                                                        new Probe(1)))
                                .build());
        app.start();
        ui = Ui.of(app.world());
        input = app.input();
        sink = input.sink();
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @AfterEach
    void closeScreens() {
        ui.closeModal();
        ui.setScale(1);
        input.setMouseCaptured(false);
        app.step(1);
    }

    static void step() {
        app.step(1 / 60.0);
    }

    /** Runs frames until something has come true. The tests' time limit ends a wait in vain. */
    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertFalse(Thread.currentThread().isInterrupted());
            step();
        }
    }

    static void tap(Control... controls) {
        for (Control control : controls) {
            sink.send(new InputEvent.Pressed(control, 0));
            sink.send(new InputEvent.Released(control, 0));
            step();
        }
    }

    static void chord(Key modifier, Key... keys) {
        sink.key(modifier, true);
        tap(keys);
        sink.key(modifier, false);
    }

    static void type(String text) {
        sink.type(text);
        step();
    }

    /** Moves the pointer to shares of a widget's width and height. */
    static void point(Widget<?> widget, double across, double down) {
        Area area = widget.area().orElseThrow();
        sink.mouseAt(
                (area.x() + across * area.width()) * ui.scale(),
                (area.y() + down * area.height()) * ui.scale());
    }

    static void click(Widget<?> widget) {
        click(widget, 0.5, 0.5);
    }

    static void click(Widget<?> widget, double across, double down) {
        point(widget, across, down);
        tap(MouseButton.LEFT);
    }

    /** Clicks where a text stands on the top screen. */
    static void click(String text) {
        click(label(text));
    }

    static Label label(String text) {
        return shown(Label.class).stream()
                .filter(label -> label.text().equals(text))
                .findFirst()
                .orElseThrow();
    }

    static List<String> texts() {
        return shown(Label.class).stream().map(Label::text).toList();
    }

    /** Returns the control in the row of a name. */
    static <T> T beside(String name, Class<T> type) {
        return within(label(name).parent, type).getFirst();
    }

    static <T> List<T> shown(Class<T> type) {
        Screen top = ui.modal().orElseThrow();
        top.layOut();
        return within(top.root, type);
    }

    static <T> List<T> within(Element outer, Class<T> type) {
        List<T> found = new ArrayList<>();
        if (outer.visible) {
            if (type.isInstance(outer)) {
                found.add(type.cast(outer));
            }
            outer.children.forEach(child -> found.addAll(within(child, type)));
        }
        return found;
    }

    Button button(String text) {
        return new Button(text, () -> told.add(text));
    }

    void assertTold(String... expected) {
        assertEquals(List.of(expected), told);
        told.clear();
    }
}
