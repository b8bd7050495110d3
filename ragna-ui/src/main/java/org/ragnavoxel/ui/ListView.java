package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGDirectionLTR;
import static org.lwjgl.util.yoga.Yoga.YGNodeCalculateLayout;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.ragnavoxel.ui.Theme.Role;

/**
 * A scrolling list of equally high rows, of which the player selects one. Only the rows in view
 * exist, so its length costs nothing. Unless sized, it is as high as its first eight rows.
 *
 * <p>A row may hold controls, which the right key leads to.
 */
public final class ListView extends Scrollable<ListView> {
    private static final int DEFAULT_ROWS = 8;
    private static final float BORDER = 4;

    private final IntFunction<? extends Widget<?>> rows;
    private final float fixedRowHeight;
    private IntConsumer onSelect = _ -> {};
    private IntConsumer onActivate = _ -> {};
    private int count;
    private int selected = -1;

    /** The index of the first child. */
    private int first;

    private boolean revealDue;

    /** Whether the game is being asked for rows. */
    private boolean asking;

    /** Whether it is a drop-down's, which has no box of its own and is activated by one click. */
    private boolean menu;

    /** Makes a list of lines of text, which it asks for by index as they come into view. */
    public ListView(int count, IntFunction<String> text) {
        rows = index -> new Label(text.apply(index)).singleLine();
        fixedRowHeight = 0;
        setCount(count);
    }

    /** Makes a list of widgets, which it asks for by index as they come into view. */
    public ListView(int count, float rowHeight, IntFunction<? extends Widget<?>> rows) {
        if (FlexStyle.size(rowHeight) < 1) {
            throw new IllegalArgumentException(
                    "A row must be at least 1 pixel high, not " + rowHeight);
        }
        this.rows = Objects.requireNonNull(rows, "rows");
        fixedRowHeight = rowHeight;
        setCount(count);
    }

    /** Sets what is told the index when the player selects a row. */
    public ListView onSelect(IntConsumer listener) {
        touch();
        onSelect = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Sets what is told the index on a double click, Enter or the gamepad's south button. */
    public ListView onActivate(IntConsumer listener) {
        touch();
        onActivate = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Returns the number of rows. */
    public int count() {
        return count;
    }

    /**
     * Sets the number of rows, and asks again for those in view. Call it when their data changes.
     * What makes the rows may call it too, to add more near the end, and then those in view stay.
     */
    public ListView setCount(int count) {
        touch();
        if (count < 0) {
            throw new IllegalArgumentException("A list cannot have " + count + " rows");
        }
        this.count = count;
        selected = Math.min(selected, count - 1);
        while (!asking && !children.isEmpty()) {
            removeAt(children.size() - 1);
        }
        restyle();
        return this;
    }

    /** Returns the index of the selected row, or -1. */
    public int selected() {
        return selected;
    }

    /** Selects a row and scrolls to it, or none for -1. It tells no listener. */
    public ListView setSelected(int index) {
        touch();
        selected = index == -1 ? -1 : Objects.checkIndex(index, count);
        revealDue = index >= 0;
        needsLayout();
        return this;
    }

    ListView asMenu() {
        menu = true;
        return this;
    }

    @Override
    void applyTheme(Theme theme) {
        style.setDefault(
                FlexProperty.HEIGHT, Math.clamp(count, 1, DEFAULT_ROWS) * rowHeight() + 2 * BORDER);
        style.setDefault(FlexProperty.MIN_WIDTH, menu ? 0 : theme.size(120));
    }

    @Override
    boolean flowsChildren() {
        return false;
    }

    @Override
    double contentHeight() {
        return (double) count * rowHeight() + 2 * BORDER;
    }

    @Override
    void arrangeChildren() {
        double step = rowHeight();
        if (revealDue && selected >= 0) {
            offset =
                    Math.min(
                            Math.max(offset, (selected + 1.0) * step + 2 * BORDER - height),
                            selected * step);
        }
        revealDue = false;
        clampOffset();
        double scrolled = shownOffset() - BORDER;
        int from = Math.clamp((long) (scrolled / step), 0, count);
        int to = Math.clamp((long) Math.ceil((scrolled + height) / step), from, count);
        asking = true;
        try {
            keepRows(from, to);
        } finally {
            asking = false;
        }
        float inset = BORDER + theme().size(8);
        float room = Math.max(0, width - inset - Math.max(inset, gutter() + inset - BORDER));
        for (int i = 0; i < children.size(); i++) {
            Element row = children.get(i);
            YGNodeCalculateLayout(row.node, room, (float) step, YGDirectionLTR);
            row.arrange(x + inset, (float) (y + (first + i) * step - scrolled));
        }
    }

    @Override
    boolean isControl() {
        return true;
    }

    @Override
    void pressedContent(float pointerY, int clicks) {
        int index = rowAt(pointerY);
        boolean again = index == selected && clicks == 2;
        if (index >= 0) {
            select(index);
            if (again && !menu) {
                onActivate.accept(index);
            }
        }
    }

    @Override
    void clicked(float pointerX, float pointerY) {
        if (menu && !isBarHeld() && rowAt(pointerY) >= 0) {
            onActivate.accept(rowAt(pointerY));
        }
    }

    @Override
    boolean obey(Command command) {
        int page = Math.max(1, (int) (height / rowHeight()) - 1);
        return switch (command) {
            case UP -> moveTo(selected - 1L) || menu;
            case DOWN -> moveTo(selected + 1L) || menu;
            case PAGE_UP -> moveTo((long) selected - page);
            case PAGE_DOWN -> moveTo((long) selected + page);
            case FIRST -> moveTo(0);
            case LAST -> moveTo(count);
            case RIGHT -> isFocused() && enterRow();
            case LEFT -> !isFocused() && leaveRow();
            case ACCEPT -> {
                if (selected >= 0) {
                    onActivate.accept(selected);
                } else {
                    moveTo(0);
                }
                yield true;
            }
            default -> super.obey(command);
        };
    }

    @Override
    void paint(Painter painter) {
        Theme theme = painter.theme;
        if (!menu) {
            painter.field(this);
        }
        painter.clipTo(x, y + 1, width, height - 2);
        if (painter.isHovered(this) && rowAt(painter.pointerY()) != selected) {
            highlight(
                    painter,
                    rowAt(painter.pointerY()),
                    Painter.faded(theme.colour(Role.TEXT), 0.07f));
        }
        highlight(painter, selected, Painter.faded(theme.colour(Role.ACCENT), 0.4f));
        paintChildren(painter);
        painter.unclip();
        paintBar(painter);
        if (!menu) {
            painter.focusRing(this);
        }
    }

    private float rowHeight() {
        return fixedRowHeight > 0 ? fixedRowHeight : theme().size(32);
    }

    /** Drops the rows that have left the view, and makes those that have come into it. */
    private void keepRows(int from, int to) {
        while (!children.isEmpty() && first + children.size() > to) {
            removeAt(children.size() - 1);
        }
        for (; !children.isEmpty() && first < from; first++) {
            removeAt(0);
        }
        if (children.isEmpty()) {
            first = from;
        }
        while (first > from) {
            insert(0, rows.apply(--first));
        }
        while (first + children.size() < Math.min(to, count)) {
            append(rows.apply(first + children.size()));
        }
    }

    private int rowAt(float pointerY) {
        double row = Math.floor((pointerY - y - BORDER + shownOffset()) / rowHeight());
        return row >= 0 && row < count ? (int) row : -1;
    }

    private void highlight(Painter painter, int index, int argb) {
        if (index >= first && index < first + children.size()) {
            painter.overlay.roundedRectangle(
                    x + BORDER,
                    (float) (y + BORDER + (double) index * rowHeight() - shownOffset()),
                    Math.max(0, width - BORDER - Math.max(BORDER, gutter())),
                    rowHeight(),
                    0.7f * painter.theme.cornerRadius(),
                    argb);
        }
    }

    private boolean moveTo(long index) {
        if (count == 0 || Math.clamp(index, 0, count - 1) == selected) {
            return false;
        }
        leaveRow();
        select(Math.clamp(index, 0, count - 1));
        return true;
    }

    private void select(int index) {
        boolean changed = index != selected;
        setSelected(index);
        if (changed) {
            onSelect.accept(index);
        }
    }

    private boolean enterRow() {
        List<Element> controls = new ArrayList<>();
        if (selected >= first && selected < first + children.size()) {
            children.get(selected - first).collectControls(controls);
        }
        if (!controls.isEmpty()) {
            ui().focus.moveTo(controls.getFirst());
        }
        return !controls.isEmpty();
    }

    private boolean leaveRow() {
        ui().focus.moveTo(this);
        return true;
    }
}
