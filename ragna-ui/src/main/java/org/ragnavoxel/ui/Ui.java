package org.ragnavoxel.ui;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.OverlayRecording;
import org.ragnavoxel.render.Display;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Shows {@linkplain Screen screens} over the game, and gives them the input that they use before
 * the game sees any. It is a resource of an application with the {@link UiPlugin}, and belongs to
 * that application's thread. Widgets call their listeners there, early in the frame and outside any
 * query.
 */
public final class Ui {
    private static final float MIN_SCALE = 0.25f;
    private static final float MAX_SCALE = 8;

    final Input input;
    final FlexNodes nodes = new FlexNodes();
    final Focus focus;
    final Painter painter;

    float scale = 1;
    float pixelsAUnit;

    // The window's size in the units of widgets.
    float width;
    float height;

    /** The time since the start, which goes on in a pause. */
    double seconds;

    private final Engine engine;
    private final Display display;
    private final ThreadGuard guard;
    private final ScreenStack screens;
    private final Pointer pointer;
    private final Navigator navigator;
    private final Tooltip tooltip = new Tooltip();
    private final Deque<Runnable> beforeCleanFrame = new ArrayDeque<>();
    private final Deque<Runnable> inCleanFrame = new ArrayDeque<>();
    private final List<Screen> updating = new ArrayList<>();
    private final OverlayRecording painted = new OverlayRecording();
    private final Runnable paintScreens = this::paintScreens;
    private final Renderer renderer;
    private boolean closed;

    Ui(Engine engine, Overlay overlay, Input input, Display display, ThreadGuard guard) {
        this.engine = engine;
        this.input = input;
        this.display = display;
        this.guard = guard;
        renderer = engine.resource(Renderer.class);
        screens = new ScreenStack(engine, input);
        focus = new Focus(screens, input);
        pointer = new Pointer(this, screens, focus, input);
        navigator = new Navigator(this, screens, focus, input);
        painter = new Painter(overlay, pointer, focus);
        input.addFilter(this::consume);
    }

    /**
     * Returns the UI of an application's world.
     *
     * @throws IllegalStateException if the application's settings lack the plugin
     */
    public static Ui of(World world) {
        return world.tryResource(Ui.class)
                .orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "There is no UI: give the application's settings plugins(all -> all.with(new UiPlugin()))"));
    }

    /**
     * Shows a screen over those that are open, and returns it. One that is open stays where it is.
     */
    public Screen open(Screen screen) {
        requireThread();
        if (screen.isOpen()) {
            return screen;
        }
        fitWindow();
        if (screen.isModal() && !focus.takesKeys()) {
            input.releaseAll();
        }
        screens.add(screen);
        screen.attach(this);
        screen.tellOpened();
        screens.applyToGame();
        focus.repair();
        return screen;
    }

    /**
     * Has keys or buttons open a screen and close it again, such as Escape and Start for a pause
     * menu. They do not open a modal screen over another, and do not reach the game when they act.
     */
    public Screen toggleWith(Screen screen, Control... controls) {
        requireThread();
        Objects.requireNonNull(screen, "screen");
        for (Control control : controls) {
            if (!(control instanceof Key || control instanceof GamepadButton)) {
                throw new IllegalArgumentException(
                        "A screen is toggled by a key or a gamepad's button, not by " + control);
            }
            navigator.toggleWith(control, screen);
        }
        return screen;
    }

    /** Returns the modal screen that takes the input, if one is open. */
    public Optional<Screen> modal() {
        requireThread();
        return Optional.ofNullable(screens.modal());
    }

    /** Closes all modal screens, from the top down. */
    public void closeModal() {
        requireThread();
        IntStream.range(0, screens.size())
                .mapToObj(screens::get)
                .filter(Screen::isModal)
                .toList()
                .reversed()
                .forEach(Screen::close);
    }

    /**
     * Returns whether the mouse is the UI's, so that the game should highlight nothing under it.
     */
    public boolean hasPointer() {
        requireThread();
        return pointer.isTaken();
    }

    /**
     * Leaves the UI out of one frame and then runs an action, which can so {@linkplain
     * Renderer#capture capture} the game alone.
     */
    public void afterCleanFrame(Runnable action) {
        requireThread();
        beforeCleanFrame.add(Objects.requireNonNull(action, "action"));
    }

    /** Returns the theme, at first {@link Theme#dark}. */
    public Theme theme() {
        return painter.theme;
    }

    /** Replaces the theme, also of the screens that are open. */
    public void setTheme(Theme theme) {
        requireThread();
        painter.theme = Objects.requireNonNull(theme, "theme");
        rebuild();
    }

    /** Returns how much everything is enlarged, beyond what the monitor's own scale does. */
    public float scale() {
        return scale;
    }

    /** Enlarges everything, by a factor from 0.25 to 8. */
    public void setScale(float scale) {
        requireThread();
        if (!(scale >= MIN_SCALE && scale <= MAX_SCALE)) {
            throw new IllegalArgumentException(
                    "The UI's scale must be from 0.25 to 8, not " + scale);
        }
        this.scale = scale;
        fitWindow();
    }

    /** Returns the engine that it is part of, whose resources a screen may show. */
    public Engine engine() {
        return engine;
    }

    void close(Screen screen) {
        requireThread();
        screens.remove(screen);
        screen.detach();
        painter.invalidate();
        screens.applyToGame();
        focus.repair();
        screen.tellClosed();
    }

    void requireThread() {
        guard.requireOwner("The UI");
        if (closed) {
            throw new IllegalStateException("The UI's application has closed");
        }
    }

    void update(double frameSeconds) {
        seconds += frameSeconds;
        while (!inCleanFrame.isEmpty()) {
            inCleanFrame.remove().run();
        }
        while (!beforeCleanFrame.isEmpty()) {
            inCleanFrame.add(beforeCleanFrame.remove());
        }
        fitWindow();
        navigator.update(frameSeconds);
        // An updater may open and close screens.
        updating.clear();
        for (int i = 0; i < screens.size(); i++) {
            if (screens.isInView(i)) {
                updating.add(screens.get(i));
            }
        }
        for (int i = 0; i < updating.size(); i++) {
            Screen screen = updating.get(i);
            if (screen.owner != null && !screen.owner.isUsable()) {
                screen.close();
            } else if (screen.isOpen()) {
                screen.layOut();
                screen.root.update();
            }
        }
        screens.applyToGame();
        settle();
        pointer.update();
        tooltip.update(focus.shown ? focus.current() : pointer.over(), frameSeconds);
    }

    void draw() {
        if (!inCleanFrame.isEmpty()) {
            return;
        }
        Overlay overlay = painter.overlay;
        settle();
        overlay.save();
        overlay.scale(scale);
        if (seconds >= painter.validUntil || !overlay.replay(painted)) {
            painter.validUntil = Double.POSITIVE_INFINITY;
            overlay.record(painted, paintScreens);
        }
        tooltip.paint(painter, width, height);
        overlay.restore();
    }

    private void paintScreens() {
        Overlay overlay = painter.overlay;
        for (int i = 0; i < screens.size(); i++) {
            Screen screen = screens.get(i);
            if (screens.isInView(i)) {
                int backdrop = screen.backdropIn(painter.theme);
                if (backdrop != 0) {
                    overlay.rectangle(0, 0, width + 1, height + 1, backdrop);
                }
                if (screen.root.visible) {
                    screen.root.paint(painter);
                }
            }
        }
    }

    void shutDown() {
        while (screens.size() > 0) {
            Screen screen = screens.get(0);
            screens.remove(screen);
            screen.detach();
        }
        nodes.close();
        closed = true;
    }

    private boolean consume(InputEvent event) {
        settle();
        if (!(event instanceof InputEvent.PointerMoved
                || event instanceof InputEvent.MouseMoved
                || event instanceof InputEvent.AxisMoved)) {
            painter.invalidate();
        }
        return switch (event) {
            case InputEvent.Pressed(MouseButton button, _) -> pointer.press(button);
            case InputEvent.Pressed(Control control, _) -> navigator.press(control, false);
            case InputEvent.KeyRepeated(Key key) -> navigator.press(key, true);
            case InputEvent.Released(Control control, _) -> {
                navigator.released();
                if (control instanceof MouseButton button) {
                    pointer.release(button);
                }
                yield false;
            }
            case InputEvent.PointerMoved(double x, double y) -> {
                pointer.moveTo(x, y);
                yield false;
            }
            case InputEvent.MouseMoved _ -> pointer.isTaken();
            case InputEvent.Scrolled(double notches) -> pointer.scroll(notches);
            case InputEvent.TextTyped(String text) -> navigator.type(text);
            case InputEvent.TextComposed(String text, int caret) -> navigator.compose(text, caret);
            case InputEvent.AxisMoved _ -> focus.takesKeys();
            default -> false;
        };
    }

    /** Brings the layout and the focus up to date with what listeners have changed. */
    private void settle() {
        focus.repair();
        for (int i = 0; i < screens.size(); i++) {
            screens.get(i).layOut();
        }
    }

    private void fitWindow() {
        float pixels = display.contentScale() * scale;
        float newWidth = renderer.width() / pixels;
        float newHeight = renderer.height() / pixels;
        // A minimised window has no size, and lists would lose their place in it.
        boolean resized =
                newWidth > 0 && newHeight > 0 && (newWidth != width || newHeight != height);
        if (resized) {
            width = newWidth;
            height = newHeight;
        }
        if (pixels != pixelsAUnit) {
            pixelsAUnit = pixels;
            nodes.setPixelsAUnit(pixels);
            rebuild();
        }
        for (int i = 0; i < screens.size() && resized; i++) {
            screens.get(i).stale = true;
            if (screens.get(i).kind == Screen.Kind.POPUP) {
                screens.get(i).close();
            }
        }
    }

    private void rebuild() {
        for (int i = 0; i < screens.size(); i++) {
            screens.get(i).detach();
            screens.get(i).attach(this);
        }
    }
}
