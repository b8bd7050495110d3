package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGDirectionLTR;
import static org.lwjgl.util.yoga.Yoga.YGNodeCalculateLayout;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.overlay.TextStyle;

/**
 * A tree of widgets over the whole window, which {@link Ui#open} shows. It can be opened again
 * after it has closed, and keeps its state meanwhile.
 *
 * <p>A modal screen takes all input, frees the mouse, dims the game and hides the modal screens
 * under it. Escape and the gamepad's east button close it. A {@linkplain #hud HUD} does none of
 * that.
 */
public final class Screen {
    enum Kind {
        HUD,
        PAGE,
        /** Leaves the screen under it in view. */
        DIALOG,
        /** Dims nothing, and closes on a click outside it. */
        POPUP
    }

    private static final float MARGIN = 16;
    private static final float MENU_WIDTH = 320;

    /** A scroll bar that appears changes the layout, and a row that comes into view adds to it. */
    private static final int MAX_PASSES = 4;

    final Kind kind;
    final Panel root;

    /** The widget that a pop-up belongs to. */
    @Nullable Element owner;

    /** Takes keys and buttons before the focused widget does. */
    Predicate<Control> shortcuts = _ -> false;

    /** Where the focus was when another screen took it. */
    @Nullable Element lastFocus;

    boolean focusWished;
    boolean stale;
    boolean pauses;
    boolean dismissible = true;

    private final List<Runnable> onOpen = new ArrayList<>();
    private final List<Runnable> onClose = new ArrayList<>();
    private @Nullable Ui ui;
    private boolean dims;
    private int backdrop;
    private boolean layingOut;

    Screen(Kind kind, Widget<?>... children) {
        this.kind = kind;
        dims = kind == Kind.PAGE || kind == Kind.DIALOG;
        root =
                Panel.column(children)
                        .align(Alignment.CENTRE)
                        .justify(Justify.CENTRE)
                        .padding(MARGIN);
    }

    /** Returns a modal screen with a column of widgets in its middle. */
    public static Screen of(Widget<?>... children) {
        return new Screen(Kind.PAGE, children);
    }

    /**
     * Returns a modal screen with a card in its middle, which has a title over a column of widgets.
     */
    public static Screen menu(String title, Widget<?>... children) {
        return of(
                Panel.card(
                                Label.heading(title).align(TextStyle.Align.CENTRE),
                                new ScrollView(children))
                        .gap(16)
                        .width(MENU_WIDTH));
    }

    /**
     * Returns a screen that is shown while the game is played, under all modal ones. Pin its
     * widgets to the edges with {@link Widget#left} and the like. It takes only the clicks on its
     * controls and cards, and the keys while one of its widgets {@linkplain Widget#focus has the
     * focus}.
     */
    public static Screen hud(Widget<?>... children) {
        return new Screen(Kind.HUD, children);
    }

    static Screen popup(Element owner, Panel card) {
        var popup = new Screen(Kind.POPUP, card);
        popup.owner = owner;
        return popup;
    }

    /** Has the game's time stand still while it is open. */
    public Screen pausing() {
        pauses = true;
        return this;
    }

    /** Covers what is behind it with a colour of 0xAARRGGBB, in place of the theme's. 0 is none. */
    public Screen backdrop(int argb) {
        root.touch();
        dims = false;
        backdrop = argb;
        return this;
    }

    /** Keeps Escape and the gamepad's east button from closing it, as suits a title screen. */
    public Screen persistent() {
        dismissible = false;
        return this;
    }

    /** Adds something to run each time it has opened. */
    public Screen onOpen(Runnable action) {
        onOpen.add(Objects.requireNonNull(action, "action"));
        return this;
    }

    /** Adds something to run each time it has closed, but not when the application ends. */
    public Screen onClose(Runnable action) {
        onClose.add(Objects.requireNonNull(action, "action"));
        return this;
    }

    /** Returns the panel that fills the window, to add widgets to. */
    public Panel root() {
        return root;
    }

    /** Returns whether it is open, even if hidden by another. */
    public boolean isOpen() {
        return ui != null;
    }

    /** Closes it, if it is open. */
    public void close() {
        if (ui != null) {
            ui.close(this);
        }
    }

    int backdropIn(Theme theme) {
        return dims ? theme.colour(Theme.Role.BACKDROP) : backdrop;
    }

    boolean isModal() {
        return kind != Kind.HUD;
    }

    Ui ui() {
        return Objects.requireNonNull(ui);
    }

    void attach(Ui opener) {
        ui = opener;
        root.attach(this);
    }

    void detach() {
        root.detach();
        ui = null;
    }

    void tellOpened() {
        List.copyOf(onOpen).forEach(Runnable::run);
    }

    void tellClosed() {
        List.copyOf(onClose).forEach(Runnable::run);
    }

    /** Brings the places of its widgets up to date. */
    void layOut() {
        if (ui == null || layingOut) {
            return;
        }
        layingOut = true;
        try {
            for (int pass = 0; stale && pass < MAX_PASSES; pass++) {
                stale = false;
                ui.painter.invalidate();
                YGNodeCalculateLayout(root.node, ui.width, ui.height, YGDirectionLTR);
                root.arrange(0, 0);
            }
        } finally {
            layingOut = false;
        }
    }
}
