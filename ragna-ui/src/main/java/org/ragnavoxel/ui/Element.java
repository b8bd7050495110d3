package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGFlexDirectionRow;
import static org.lwjgl.util.yoga.Yoga.YGNodeInsertChild;
import static org.lwjgl.util.yoga.Yoga.YGNodeLayoutGetHeight;
import static org.lwjgl.util.yoga.Yoga.YGNodeLayoutGetLeft;
import static org.lwjgl.util.yoga.Yoga.YGNodeLayoutGetTop;
import static org.lwjgl.util.yoga.Yoga.YGNodeLayoutGetWidth;
import static org.lwjgl.util.yoga.Yoga.YGNodeRemoveChild;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;

/**
 * The inside of a widget: its place in the tree, its Yoga node while its screen is open, and the
 * hooks by which each kind of widget is drawn and used.
 */
abstract class Element {
    private static final float DISABLED_OPACITY = 0.4f;

    final FlexStyle style = new FlexStyle();
    final List<Element> children = new ArrayList<>(0);

    @Nullable Element parent;
    @Nullable Screen screen;
    @Nullable Runnable updater;
    String tooltip = "";
    boolean visible = true;
    boolean enabled = true;
    boolean wantsFocus;
    long node;

    // Where it lies in the window.
    float x;
    float y;
    float width;
    float height;

    /** How many of it and its descendants can scroll. */
    private int scrollers = this instanceof Scrollable ? 1 : 0;

    /** Sets its default flexbox properties, and drops what it has made with another theme. */
    void applyTheme(Theme theme) {}

    boolean shrinksInRow() {
        return true;
    }

    /** Returns false if it lays each child out by itself. */
    boolean flowsChildren() {
        return true;
    }

    /** Draws it and its children. */
    void paint(Painter painter) {
        paintChildren(painter);
    }

    /** Returns whether the pointer over it is kept from the game. */
    boolean isSolid() {
        return isControl();
    }

    /** Returns whether it can be clicked and focused. */
    boolean isControl() {
        return false;
    }

    /** Returns whether it uses left and right itself, so that up and down must lead past it. */
    boolean takesSideways() {
        return false;
    }

    /** Takes a press of the left button, which is the last of some in quick succession. */
    void pressed(float pointerX, float pointerY, int clicks) {}

    void dragged(float pointerX, float pointerY) {}

    /** Takes the release of a press that stayed on it. */
    void clicked(float pointerX, float pointerY) {}

    /** Returns whether it has used a key or a button, before that is taken as a command. */
    boolean take(Control control, Modifiers held) {
        return false;
    }

    /** Returns whether it has carried a command out. */
    boolean obey(Command command) {
        return false;
    }

    void focusChanged(boolean focused) {}

    /** Adds itself or its descendants, as far as they can take the focus, in reading order. */
    void collectControls(List<Element> controls) {
        if (visible && enabled) {
            if (isControl()) {
                controls.add(this);
            } else {
                for (int i = 0; i < children.size(); i++) {
                    children.get(i).collectControls(controls);
                }
            }
        }
    }

    /** Takes its place from Yoga, given that of its parent's corner, and places its children. */
    final void arrange(float parentX, float parentY) {
        x = parentX + YGNodeLayoutGetLeft(node);
        y = parentY + YGNodeLayoutGetTop(node);
        width = YGNodeLayoutGetWidth(node);
        height = YGNodeLayoutGetHeight(node);
        arrangeChildren();
    }

    void arrangeChildren() {
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).visible) {
                children.get(i).arrange(x, y);
            }
        }
    }

    final void paintChildren(Painter painter) {
        for (int i = 0; i < children.size(); i++) {
            Element child = children.get(i);
            if (!child.visible || !painter.reaches(child)) {
                continue;
            }
            if (child.enabled) {
                child.paint(painter);
            } else {
                painter.overlay.save();
                painter.overlay.fade(DISABLED_OPACITY);
                child.paint(painter);
                painter.overlay.restore();
            }
        }
    }

    /** Runs the updaters, which may change the tree. */
    void update() {
        if (updater != null) {
            updater.run();
        }
        for (int i = 0; i < children.size() && screen != null; i++) {
            if (children.get(i).visible) {
                children.get(i).update();
            }
        }
    }

    /** Returns the innermost and topmost widget at a point that reacts to the pointer. */
    @Nullable Element at(float pointX, float pointY) {
        boolean inside = contains(pointX, pointY);
        for (int i = children.size() - 1;
                i >= 0 && (inside || !(this instanceof Scrollable));
                i--) {
            Element found = children.get(i).visible ? children.get(i).at(pointX, pointY) : null;
            if (found != null) {
                return found;
            }
        }
        return inside && (isSolid() || !tooltip.isEmpty()) ? this : null;
    }

    final boolean contains(float pointX, float pointY) {
        return pointX >= x && pointX < x + width && pointY >= y && pointY < y + height;
    }

    final void insert(int index, Element child) {
        touch();
        if (child.parent != null || child.screen != null || isWithin(child)) {
            throw new IllegalArgumentException(
                    "A widget can be in one place only: remove this %s from its panel first, or make another"
                            .formatted(child.getClass().getSimpleName()));
        }
        children.add(index, child);
        child.parent = this;
        countScrollers(child.scrollers);
        if (screen != null) {
            child.attach(screen);
            if (flowsChildren()) {
                YGNodeInsertChild(node, child.node, index);
            }
            needsLayout();
        }
    }

    final void append(Element child) {
        insert(children.size(), child);
    }

    final void removeAt(int index) {
        touch();
        Element child = children.remove(index);
        if (screen != null) {
            if (flowsChildren()) {
                YGNodeRemoveChild(node, child.node);
            }
            child.detach();
            needsLayout();
        }
        child.parent = null;
        countScrollers(-child.scrollers);
    }

    final void attach(Screen owner) {
        screen = owner;
        node = ui().nodes.create(this);
        style.forgetNode();
        restyle();
        owner.focusWished |= wantsFocus;
        for (int i = 0; i < children.size(); i++) {
            children.get(i).attach(owner);
            if (flowsChildren()) {
                YGNodeInsertChild(node, children.get(i).node, i);
            }
        }
    }

    final void detach() {
        // Freed first, a node lets go of its children at once, and not by a search for each.
        ui().nodes.free(node);
        node = 0;
        screen = null;
        children.forEach(Element::detach);
    }

    final void restyle() {
        if (screen != null) {
            boolean inRow =
                    parent != null
                            && parent.style.get(FlexProperty.DIRECTION) == YGFlexDirectionRow;
            boolean gives =
                    inRow ? shrinksInRow() && !style.isChosen(FlexProperty.WIDTH) : scrollers > 0;
            style.setDefault(FlexProperty.SHRINK, gives ? 1 : 0);
            if (parent == screen.root) {
                style.setDefault(FlexProperty.MAX_WIDTH, -100);
            }
            applyTheme(theme());
            style.applyTo(node);
            needsLayout();
        }
    }

    final void needsLayout() {
        if (screen != null) {
            screen.stale = true;
        }
    }

    /** Begins any change: it checks the thread, and has the UI painted anew. */
    final void touch() {
        if (screen != null) {
            ui().requireThread();
            ui().painter.invalidate();
        }
    }

    /** Returns the UI that its screen is open in. */
    final Ui ui() {
        return Objects.requireNonNull(screen).ui();
    }

    final Theme theme() {
        return ui().painter.theme;
    }

    final boolean isWithin(Element outer) {
        return equals(outer) || (parent != null && parent.isWithin(outer));
    }

    final boolean isShown() {
        return screen != null && visible && (parent == null || parent.isShown());
    }

    final boolean isUsable() {
        return screen != null && visible && enabled && (parent == null || parent.isUsable());
    }

    final boolean isFocused() {
        return screen != null && equals(ui().focus.current());
    }

    private void countScrollers(int more) {
        for (Element outer = this; outer != null && more != 0; outer = outer.parent) {
            outer.scrollers += more;
            outer.restyle();
        }
    }
}
