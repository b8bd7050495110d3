package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGNodeMarkDirty;

/**
 * A widget with no children, which takes its size from what it shows.
 *
 * @param <W> the widget's own class
 */
public abstract class Leaf<W extends Leaf<W>> extends Widget<W> {
    Leaf() {}

    /** Returns the width that it would like, given that it can have {@code room} at most. */
    abstract float widthWithin(float room);

    float heightAt(float width) {
        return theme().controlHeight();
    }

    /** Has it measured again before the next frame. */
    final void resized() {
        if (node != 0) {
            touch();
            YGNodeMarkDirty(node);
            needsLayout();
        }
    }
}
