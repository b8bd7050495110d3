package org.ragnavoxel.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the control that the focus goes to from another. */
final class FocusSearch {
    /** How much more a step aside counts than one ahead. */
    private static final float ASIDE = 3;

    private FocusSearch() {}

    static List<Element> controlsOf(Element outer) {
        List<Element> controls = new ArrayList<>();
        outer.collectControls(controls);
        return controls;
    }

    /** Returns the next or the last in reading order, and goes round at the ends. */
    static Element inOrder(Element from, boolean forwards) {
        List<Element> controls = controlsOf(Objects.requireNonNull(from.screen).root);
        int index = 0;
        while (index < controls.size() && !from.isWithin(controls.get(index))) {
            index++;
        }
        return controls.isEmpty()
                ? from
                : controls.get(Math.floorMod(index + (forwards ? 1 : -1), controls.size()));
    }

    /** Returns the control in the direction of an arrow. Up and down go round at the ends. */
    static Element towards(Element from, Command direction) {
        boolean forwards = direction == Command.DOWN || direction == Command.RIGHT;
        boolean vertical = direction == Command.DOWN || direction == Command.UP;
        Element found = null;
        if (vertical && from.takesSideways() && from.parent != null) {
            found = nearest(from, from.parent, false, forwards);
        }
        // Those of the same panel come first, even if they are scrolled out of view.
        for (Element outer = from.parent; outer != null && found == null; outer = outer.parent) {
            found = nearest(from, outer, vertical, forwards);
        }
        if (found != null) {
            return found;
        }
        if (!vertical) {
            // Up and down leave a list only at its ends, and so would lose its selection.
            return from instanceof ListView ? inOrder(from, forwards) : from;
        }
        List<Element> all = controlsOf(Objects.requireNonNull(from.screen).root);
        return all.isEmpty() ? from : forwards ? all.getFirst() : all.getLast();
    }

    /**
     * Returns the best control within a widget that lies wholly beyond another, if there is one.
     */
    static @Nullable Element nearest(
            Element from, Element outer, boolean vertical, boolean forwards) {
        Element best = null;
        float bestScore = Float.POSITIVE_INFINITY;
        float[] here = edges(from, outer, vertical);
        for (Element control : controlsOf(outer)) {
            float[] there = edges(control, outer, vertical);
            float ahead = forwards ? there[0] - here[1] : here[0] - there[1];
            float aside = Math.max(0, Math.max(there[2] - here[3], here[2] - there[3]) + 1);
            float offCentre = Math.abs(there[2] + there[3] - here[2] - here[3]);
            // Up and down must not skip a row, and left and right should stay in theirs.
            float score = vertical ? ASIDE * ASIDE * ahead + aside : ahead + ASIDE * aside;
            score += offCentre / 100 + (there[1] > there[0] ? 0 : 1e5f);
            if (ahead > -1 && score < bestScore && !from.isWithin(control)) {
                best = control;
                bestScore = score;
            }
        }
        return best;
    }

    /**
     * Returns a widget's start and end along a direction, and then across it. What is scrolled out
     * of a view within {@code outer} is cut off.
     */
    private static float[] edges(Element widget, Element outer, boolean vertical) {
        float top = widget.y;
        float bottom = top + widget.height;
        for (Element view = widget.parent;
                view != null && !view.equals(outer);
                view = view.parent) {
            if (view instanceof Scrollable) {
                top = Math.clamp(top, view.y, view.y + view.height);
                bottom = Math.clamp(bottom, view.y, view.y + view.height);
            }
        }
        float right = widget.x + widget.width;
        return vertical
                ? new float[] {top, bottom, widget.x, right}
                : new float[] {widget.x, right, top, bottom};
    }
}
