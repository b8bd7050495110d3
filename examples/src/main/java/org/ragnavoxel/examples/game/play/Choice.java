package org.ragnavoxel.examples.game.play;

import java.util.List;

/** One of a list of options, which keys step through. */
final class Choice<T> {
    final List<T> options;
    private int index;

    Choice(List<T> options, T first) {
        this.options = options;
        choose(first);
    }

    T get() {
        return options.get(index);
    }

    int index() {
        return index;
    }

    void choose(T option) {
        index = options.indexOf(option);
    }

    /** Moves on, and round from one end to the other. */
    void cycle(int steps) {
        index = Math.floorMod(index + steps, options.size());
    }

    /** Moves on as far as an end. */
    void slide(int steps) {
        index = Math.clamp((long) index + steps, 0, options.size() - 1);
    }
}
