package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGNodeLayoutGetHeight;
import static org.lwjgl.util.yoga.Yoga.YGOverflowScroll;

import java.util.List;

/**
 * A column that scrolls when its children are taller than the room that it gets. It follows the
 * focus. For many rows, a {@link ListView} costs less.
 */
public final class ScrollView extends Scrollable<ScrollView> {
    private final Panel content;

    /** Makes a view of a column of widgets. */
    public ScrollView(Widget<?>... children) {
        content = Panel.column(children).shrink(0);
        append(content);
        style.setDefault(FlexProperty.OVERFLOW, YGOverflowScroll);
    }

    /** Returns the column, to add widgets to. */
    public Panel content() {
        return content;
    }

    @Override
    double contentHeight() {
        return YGNodeLayoutGetHeight(content.node);
    }

    @Override
    void arrangeChildren() {
        if (style.get(FlexProperty.GUTTER) != gutter()) {
            style.setDefault(FlexProperty.GUTTER, gutter());
            restyle();
        }
        clampOffset();
        content.arrange(x, (float) (y - shownOffset()));
    }

    /** Text alone would leave the keys nothing to scroll by, so then it takes the focus itself. */
    @Override
    void collectControls(List<Element> controls) {
        int before = controls.size();
        super.collectControls(controls);
        if (controls.size() == before && visible && enabled && overflows()) {
            controls.add(this);
        }
    }

    @Override
    boolean obey(Command command) {
        return switch (command) {
            case UP -> isFocused() && scrollNotches(0.5);
            case DOWN -> isFocused() && scrollNotches(-0.5);
            case PAGE_UP -> scrollBy(-0.9 * height);
            case PAGE_DOWN -> scrollBy(0.9 * height);
            case FIRST -> scrollBy(-contentHeight());
            case LAST -> scrollBy(contentHeight());
            default -> super.obey(command);
        };
    }

    @Override
    void paint(Painter painter) {
        painter.clipTo(x, y, width, height);
        paintChildren(painter);
        painter.unclip();
        paintBar(painter);
        painter.focusRing(this, x + width - gutter(), y, gutter(), height);
    }
}
