package org.ragnavoxel.ui;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.TextLayout;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.ui.Theme.Role;

/** Sets a number within a range, by dragging or by left and right, and shows it at its right. */
public final class Slider extends Leaf<Slider> {
    private static final float THUMB = 18;
    private static final float HALO = 4;
    private static final int DEFAULT_STEPS = 100;
    private static final int STEPS_A_PAGE = 10;

    private final double min;
    private final double max;
    private final Caption caption = new Caption("", false);
    private double step;
    private double value;
    private DoubleFunction<String> format = Slider::plain;
    private DoubleConsumer listener = _ -> {};

    /** The room for the number, or NaN if it must be worked out again. */
    private float numberWidth = Float.NaN;

    /** Makes a slider of 100 steps. A value beyond the range is moved into it. */
    public Slider(double min, double max, double value) {
        if (!(min < max && Double.isFinite(max - min))) {
            throw new IllegalArgumentException(
                    "A slider needs a finite range from less to more, not %s to %s"
                            .formatted(min, max));
        }
        this.min = min;
        this.max = max;
        step = (max - min) / DEFAULT_STEPS;
        setValue(value);
    }

    /** Sets the distance between the values that the player can choose, from the least on. */
    public Slider step(double step) {
        touch();
        if (!(step > 0 && step <= max - min)) {
            throw new IllegalArgumentException(
                    "A slider's step must be above 0 and within its range, not " + step);
        }
        this.step = step;
        numberWidth = Float.NaN;
        return this;
    }

    /** Sets how the value is written. With an empty string, none is shown. */
    public Slider format(DoubleFunction<String> format) {
        touch();
        this.format = Objects.requireNonNull(format, "format");
        caption.set(format.apply(value));
        numberWidth = Float.NaN;
        return this;
    }

    /** Writes the value as a percentage, so 1 as 100%. */
    public Slider percent() {
        return format(share -> Math.round(100 * share) + "%");
    }

    /** Sets what is told of each value that the player moves it to. */
    public Slider onChange(DoubleConsumer listener) {
        touch();
        this.listener = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /** Returns the value. */
    public double value() {
        return value;
    }

    /** Sets the value, within the range, and tells no listener. */
    public Slider setValue(double value) {
        touch();
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("A slider's value must be a number");
        }
        double within = Math.clamp(value, min, max);
        if (within != this.value || Float.isNaN(numberWidth)) {
            this.value = within;
            caption.set(format.apply(within));
        }
        return this;
    }

    @Override
    void applyTheme(Theme theme) {
        numberWidth = Float.NaN;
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
    float widthWithin(float room) {
        return theme().size(220);
    }

    @Override
    void pressed(float pointerX, float pointerY, int clicks) {
        dragged(pointerX, pointerY);
    }

    @Override
    void dragged(float pointerX, float pointerY) {
        moveTo(min + (max - min) * (pointerX - trackLeft()) / trackWidth());
    }

    @Override
    boolean obey(Command command) {
        switch (command) {
            case LEFT -> moveTo(value - step);
            case RIGHT -> moveTo(value + step);
            case PAGE_UP -> moveTo(value - STEPS_A_PAGE * step);
            case PAGE_DOWN -> moveTo(value + STEPS_A_PAGE * step);
            case FIRST -> moveTo(min);
            case LAST -> moveTo(max);
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    void paint(Painter painter) {
        Theme theme = painter.theme;
        Overlay overlay = painter.overlay;
        float radius = theme.size(THUMB) / 2;
        float track = theme.size(6);
        float left = trackLeft();
        float middle = y + height / 2;
        float filled = (float) (trackWidth() * (value - min) / (max - min));
        overlay.roundedRectangle(
                left - radius,
                middle - track / 2,
                trackWidth() + 2 * radius,
                track,
                track,
                theme.colour(Role.BORDER));
        overlay.roundedRectangle(
                left - radius,
                middle - track / 2,
                filled + radius,
                track,
                track,
                theme.colour(Role.ACCENT));
        float thumb = left + filled - radius;
        overlay.roundedRectangle(
                thumb,
                middle - radius,
                2 * radius,
                2 * radius,
                radius,
                painter.reacting(this, Role.ON_ACCENT));
        overlay.outline(
                thumb,
                middle - radius,
                2 * radius,
                2 * radius,
                radius,
                theme.size(painter.isHovered(this) ? 2 : 3),
                theme.colour(Role.ACCENT));
        if (painter.showsFocus(this)) {
            float outer = radius + theme.size(HALO);
            overlay.outline(
                    left + filled - outer,
                    middle - outer,
                    2 * outer,
                    2 * outer,
                    outer,
                    2,
                    theme.colour(Role.FOCUS));
        }
        TextLayout number = caption.within(theme.body, Float.POSITIVE_INFINITY);
        painter.text(
                number,
                Caption.anchor(number, x + width - number.width(), number.width()),
                this,
                Role.MUTED);
    }

    private void moveTo(double wanted) {
        // In decimals, so that three steps of 0.1 are 0.3.
        BigDecimal steps =
                BigDecimal.valueOf(Math.rint((Math.clamp(wanted, min, max) - min) / step));
        double before = value;
        setValue(
                wanted >= max
                        ? max
                        : BigDecimal.valueOf(step)
                                .multiply(steps)
                                .add(BigDecimal.valueOf(min))
                                .doubleValue());
        if (value != before) {
            listener.accept(value);
        }
    }

    private float trackLeft() {
        return x + theme().size(THUMB) / 2 + theme().size(HALO);
    }

    private float trackWidth() {
        if (Float.isNaN(numberWidth)) {
            TextStyle text = theme().body;
            float widest = 0;
            for (double sample : new double[] {min, min + step, max - step, max}) {
                widest = Math.max(widest, text.width(format.apply(sample)));
            }
            // The least room keeps the tracks of a form equally long.
            numberWidth = widest == 0 ? 0 : Math.max(widest, theme().size(44)) + theme().size(6);
        }
        return Math.max(1, width - numberWidth - 2 * (trackLeft() - x));
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }
}
