package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGFlexDirectionRow;
import static org.lwjgl.util.yoga.Yoga.YGWrapWrap;

import java.util.List;
import org.ragnavoxel.ui.Theme.Role;

/** A row or a column of widgets, 8 pixels apart: a flexbox container. */
public final class Panel extends Widget<Panel> {
    private static final float GAP = 8;
    private static final float CARD_PADDING = 20;

    private boolean card;
    private int background;

    private Panel(Widget<?>[] children) {
        add(children);
    }

    /** Returns a panel of widgets below each other, each as wide as the panel. */
    public static Panel column(Widget<?>... children) {
        return new Panel(children);
    }

    /** Returns a panel of widgets from left to right, each halfway down it. */
    public static Panel row(Widget<?>... children) {
        return new Panel(children)
                .choose(FlexProperty.DIRECTION, YGFlexDirectionRow)
                .align(Alignment.CENTRE);
    }

    /** Returns a padded column on a raised surface. */
    public static Panel card(Widget<?>... children) {
        Panel panel = new Panel(children);
        panel.card = true;
        return panel;
    }

    /** Returns a row of a form, with a name at the left and a control at the right. */
    public static Panel labelled(String name, Widget<?> control) {
        return row(new Label(name).basis(0).grow(2), control.basis(0).grow(3)).gap(12);
    }

    /** Returns an empty widget that takes the spare room, and so pushes its neighbours apart. */
    public static Panel spacer() {
        return column().grow();
    }

    /** Adds widgets at the end. */
    public Panel add(Widget<?>... widgets) {
        for (Widget<?> widget : widgets) {
            append(widget);
        }
        return this;
    }

    /** Adds a widget before the one at an index. */
    public Panel add(int index, Widget<?> widget) {
        insert(index, widget);
        return this;
    }

    /** Removes a child, if it is one. It can then be added elsewhere. */
    public Panel remove(Widget<?> widget) {
        int index = children.indexOf(widget);
        if (index >= 0) {
            removeAt(index);
        }
        return this;
    }

    /** Removes all children. */
    public Panel clear() {
        while (!children.isEmpty()) {
            removeAt(children.size() - 1);
        }
        return this;
    }

    /** Returns a copy of the list of children. */
    public List<Widget<?>> children() {
        return children.stream().<Widget<?>>map(child -> (Widget<?>) child).toList();
    }

    /** Sets the room between children. */
    public Panel gap(float pixels) {
        return choose(FlexProperty.GAP, FlexStyle.size(pixels));
    }

    /** Sets the room between the panel's edges and its children. */
    public Panel padding(float pixels) {
        return padding(pixels, pixels);
    }

    /** Sets that room at the left and the right, and at the top and the bottom. */
    public Panel padding(float horizontal, float vertical) {
        return choose(FlexProperty.PADDING_X, FlexStyle.size(horizontal))
                .choose(FlexProperty.PADDING_Y, FlexStyle.size(vertical));
    }

    /** Sets where children lie across the panel's direction. */
    public Panel align(Alignment alignment) {
        return choose(FlexProperty.ALIGN_ITEMS, alignment.yoga);
    }

    /** Sets where children lie along the panel's direction. */
    public Panel justify(Justify justify) {
        return choose(FlexProperty.JUSTIFY, justify.yoga);
    }

    /** Lets children that have no room go on in a further row or column. */
    public Panel wrap() {
        return choose(FlexProperty.WRAP, YGWrapWrap);
    }

    /** Fills it with a colour that is given as 0xAARRGGBB. */
    public Panel background(int argb) {
        touch();
        background = argb;
        return this;
    }

    @Override
    void applyTheme(Theme theme) {
        style.setDefault(FlexProperty.GAP, theme.size(GAP));
        if (card) {
            style.setDefault(FlexProperty.PADDING_X, theme.size(CARD_PADDING));
            style.setDefault(FlexProperty.PADDING_Y, theme.size(CARD_PADDING));
        }
    }

    @Override
    boolean isSolid() {
        return card || background != 0;
    }

    @Override
    void paint(Painter painter) {
        if (card) {
            float radius = painter.theme.cornerRadius();
            radius += Math.min(radius, style.get(FlexProperty.PADDING_X));
            painter.card(
                    x,
                    y,
                    width,
                    height,
                    radius,
                    background != 0 ? background : painter.theme.colour(Role.SURFACE));
        } else if (background != 0) {
            painter.fill(this, background);
        }
        paintChildren(painter);
    }
}
