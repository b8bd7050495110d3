package org.ragnavoxel.ui;

import static org.lwjgl.util.yoga.Yoga.YGFlexDirectionRow;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.ui.Theme.Role;

/**
 * Pages of which one is shown, under a row of their titles. Ctrl+Tab and the gamepad's shoulder
 * buttons turn them from anywhere on the screen.
 */
public final class Tabs extends Widget<Tabs> {
    private final Titles titles = new Titles();
    private final List<Widget<?>> pages = new ArrayList<>();
    private IntConsumer listener = _ -> {};
    private int selected;

    /** Makes tabs with no pages. */
    public Tabs() {
        append(titles);
    }

    /** Adds a page, which scrolls if it is too high. */
    public Tabs add(String title, Widget<?>... column) {
        Widget<?> page =
                column.length == 1 && column[0] instanceof Scrollable<?>
                        ? column[0]
                        : new ScrollView(column);
        titles.append(new Label(title).singleLine().align(TextStyle.Align.CENTRE).margin(12, 0));
        append(page.grow());
        pages.add(page);
        return setSelected(selected);
    }

    /** Sets what is told the index when the player turns to another page. */
    public Tabs onChange(IntConsumer listener) {
        touch();
        this.listener = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Returns the number of pages. */
    public int count() {
        return pages.size();
    }

    /** Returns the index of the page that is shown. */
    public int selected() {
        return selected;
    }

    /** Shows a page, and tells no listener. */
    public Tabs setSelected(int index) {
        touch();
        selected = Objects.checkIndex(index, pages.size());
        for (int i = 0; i < pages.size(); i++) {
            pages.get(i).setVisible(i == index);
            ((Label) titles.children.get(i)).colour(i == index ? Role.TEXT : Role.MUTED);
        }
        return this;
    }

    @Override
    void applyTheme(Theme theme) {
        style.setDefault(FlexProperty.GAP, theme.size(12));
    }

    @Override
    boolean obey(Command command) {
        return switch (command) {
            case NEXT_TAB -> turnTo(selected + 1);
            case PREVIOUS_TAB -> turnTo(selected - 1);
            default -> false;
        };
    }

    private boolean turnTo(int index) {
        if (pages.size() > 1 && index != selected) {
            ui().focus.moveTo(titles);
            setSelected(Math.floorMod(index, pages.size()));
            listener.accept(selected);
        }
        return !pages.isEmpty();
    }

    /** The row of titles, which is one control. */
    private final class Titles extends Element {
        @Override
        void applyTheme(Theme theme) {
            style.setDefault(FlexProperty.DIRECTION, YGFlexDirectionRow);
            style.setDefault(FlexProperty.HEIGHT, theme.controlHeight() + 2);
        }

        @Override
        boolean isControl() {
            return true;
        }

        @Override
        boolean takesSideways() {
            return true;
        }

        @Override
        void pressed(float pointerX, float pointerY, int clicks) {
            for (int i = 0; i < children.size(); i++) {
                Element title = children.get(i);
                if (pointerX < title.x + title.width + marginOf(title)) {
                    turnTo(i);
                    return;
                }
            }
        }

        @Override
        boolean obey(Command command) {
            return switch (command) {
                case LEFT -> turnTo(selected - 1);
                case RIGHT -> turnTo(selected + 1);
                default -> false;
            };
        }

        @Override
        void paint(Painter painter) {
            painter.overlay.rectangle(
                    x, y + height - 1, width, 1, painter.theme.colour(Role.BORDER));
            if (!children.isEmpty()) {
                Element title = children.get(selected);
                float left = title.x - marginOf(title);
                float across = title.width + 2 * marginOf(title);
                painter.overlay.roundedRectangle(
                        left, y + height - 3, across, 3, 1.5f, painter.theme.colour(Role.ACCENT));
                painter.focusRing(this, left, y + 3, across, Math.max(0, height - 7));
            }
            paintChildren(painter);
        }

        private static float marginOf(Element title) {
            return title.style.get(FlexProperty.MARGIN_X);
        }
    }
}
