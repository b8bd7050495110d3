package org.ragnavoxel.ui;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.ui.Theme.Role;

/**
 * Shows one of several choices, and opens a list of them all.
 *
 * @param <T> what is chosen
 */
public final class DropDown<T> extends Leaf<DropDown<T>> {
    private static final float ARROW = 10;
    private static final float MARGIN = 4;
    private static final int MEASURED_CHOICES = 100;

    private final List<T> choices;
    private final Caption caption = new Caption("", false);
    private Function<? super T, String> names = DropDown::nameOf;
    private Consumer<? super T> listener = _ -> {};
    private int index;
    private float widest;

    /**
     * Makes a drop-down. A choice is shown by its {@code toString}, and an enum constant such as
     * {@code VERY_HIGH} as "Very high".
     *
     * @throws IllegalArgumentException if the value is not among the choices
     */
    public DropDown(List<? extends T> choices, T value) {
        this.choices = List.copyOf(choices);
        setValue(value);
    }

    /** Sets how choices are written. */
    public DropDown<T> names(Function<? super T, String> names) {
        touch();
        this.names = Objects.requireNonNull(names, "names");
        restyle();
        resized();
        return show(index);
    }

    /** Sets what is told when the player makes another choice. */
    public DropDown<T> onChange(Consumer<? super T> listener) {
        touch();
        this.listener = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Returns the choice. */
    public T value() {
        return choices.get(index);
    }

    /** Makes one of the choices, and tells no listener. */
    public DropDown<T> setValue(T value) {
        touch();
        int found = choices.indexOf(value);
        if (found < 0) {
            throw new IllegalArgumentException(
                    "'" + value + "' is not among the drop-down's choices");
        }
        return found == index && !caption.text().isEmpty() ? this : show(found);
    }

    private DropDown<T> show(int choice) {
        index = choice;
        caption.set(names.apply(value()));
        return this;
    }

    /** The game's function runs here, since nothing may be thrown from within Yoga's call. */
    @Override
    void applyTheme(Theme theme) {
        widest = 0;
        for (T choice : choices.subList(0, Math.min(choices.size(), MEASURED_CHOICES))) {
            widest = Math.max(widest, theme.body.width(names.apply(choice)));
        }
    }

    @Override
    boolean isControl() {
        return true;
    }

    @Override
    float widthWithin(float room) {
        return widest + 3 * theme().inset() + theme().size(ARROW);
    }

    @Override
    void clicked(float pointerX, float pointerY) {
        obey(Command.ACCEPT);
    }

    @Override
    boolean obey(Command command) {
        if (command == Command.ACCEPT) {
            openList();
        }
        return command == Command.ACCEPT;
    }

    @Override
    void paint(Painter painter) {
        Theme theme = painter.theme;
        float arrow = theme.size(ARROW);
        painter.fill(this, painter.reacting(this, Role.CONTROL));
        TextLayout text = caption.within(theme.body, width - 3 * theme.inset() - arrow);
        painter.text(text, Caption.anchor(text, x + theme.inset(), text.width()), this, Role.TEXT);
        float half = arrow / 2;
        painter.angle(
                x + width - theme.inset() - half,
                y + height / 2 + half / 2,
                -half,
                -half,
                half,
                -half,
                theme.colour(Role.MUTED));
        painter.focusRing(this);
    }

    private void openList() {
        var list =
                new ListView(choices.size(), row -> names.apply(choices.get(row)))
                        .asMenu()
                        .setSelected(index);
        Panel card = Panel.card(list).padding(0).left(x).width(width);
        card.background(
                Painter.mix(theme().colour(Role.SURFACE), theme().colour(Role.CONTROL), 0.5f));
        Screen popup = Screen.popup(this, card);
        list.onActivate(
                row -> {
                    popup.close();
                    if (row != index) {
                        show(row);
                        listener.accept(value());
                    }
                });
        ui().open(popup);
        float below = ui().height - y - height - 2 * MARGIN;
        float above = y - 2 * MARGIN;
        if (list.style.get(FlexProperty.HEIGHT) <= below || below >= above) {
            card.top(y + height + MARGIN).maxHeight(Math.max(below, height));
        } else {
            card.bottom(ui().height - y + MARGIN).maxHeight(Math.max(above, height));
        }
    }

    private static String nameOf(Object choice) {
        String name = choice.toString();
        return choice instanceof Enum<?> constant && name.equals(constant.name())
                ? name.charAt(0) + name.substring(1).replace('_', ' ').toLowerCase(Locale.ROOT)
                : name;
    }
}
