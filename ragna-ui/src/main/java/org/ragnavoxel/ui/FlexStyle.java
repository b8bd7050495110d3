package org.ragnavoxel.ui;

import java.util.Arrays;

/** A widget's flexbox properties: those that the game has set, over the widget's own defaults. */
@SuppressWarnings("EnumOrdinal") // The tables are never stored.
final class FlexStyle {
    private static final FlexProperty[] ALL = FlexProperty.values();
    private static final float MAX_PIXELS = 1e6f;

    private final float[] chosen = new float[ALL.length];
    private final float[] defaults = new float[ALL.length];
    private final float[] applied = new float[ALL.length];

    FlexStyle() {
        Arrays.fill(chosen, Float.NaN);
        reset(defaults);
    }

    /** Returns a length or a share that is 0 or more, or throws. */
    static float size(float value) {
        if (!(value >= 0 && value <= MAX_PIXELS)) {
            throw new IllegalArgumentException(
                    "A widget's sizes must be from 0 to a million, not " + value);
        }
        return value;
    }

    /** Returns a length that may be negative, or throws. */
    static float offset(float value) {
        size(Math.abs(value));
        return value;
    }

    void choose(FlexProperty property, float value) {
        chosen[property.ordinal()] = value;
    }

    boolean isChosen(FlexProperty property) {
        return !Float.isNaN(chosen[property.ordinal()]);
    }

    void setDefault(FlexProperty property, float value) {
        defaults[property.ordinal()] = value;
    }

    float get(FlexProperty property) {
        return (isChosen(property) ? chosen : defaults)[property.ordinal()];
    }

    /** Notes that the next {@link #applyTo} is for a new node. */
    void forgetNode() {
        reset(applied);
    }

    void applyTo(long node) {
        for (FlexProperty property : ALL) {
            float value = get(property);
            if (Float.compare(value, applied[property.ordinal()]) != 0) {
                applied[property.ordinal()] = value;
                property.setter.set(node, value);
            }
        }
    }

    private static void reset(float[] values) {
        for (FlexProperty property : ALL) {
            values[property.ordinal()] = property.initial;
        }
    }
}
