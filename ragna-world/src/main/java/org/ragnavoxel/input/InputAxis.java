package org.ragnavoxel.input;

/** Two actions that pull in opposite directions. A player binds each by itself. */
public record InputAxis(String name, InputAction negative, InputAction positive) {
    /** Returns the positive value less the negative: from -1 to 1, unless the mouse moves it. */
    public double value() {
        return positive.value() - negative.value();
    }
}
