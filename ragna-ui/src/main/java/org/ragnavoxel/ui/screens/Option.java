package org.ragnavoxel.ui.screens;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A setting of the engine's that the player may change, and that a file keeps as text. */
final class Option<T> {
    final String key;
    private final Function<String, T> parse;
    private final Supplier<T> getter;
    private final Consumer<T> setter;
    private final T initial;

    /**
     * Takes the setting's present value as its default.
     *
     * @param parse reads what {@code toString} writes, or throws an {@code
     *     IllegalArgumentException}
     */
    Option(String key, Function<String, T> parse, Supplier<T> getter, Consumer<T> setter) {
        this.key = key;
        this.parse = parse;
        this.getter = getter;
        this.setter = setter;
        initial = getter.get();
    }

    static Option<Boolean> flag(String key, Supplier<Boolean> getter, Consumer<Boolean> setter) {
        return new Option<>(key, Option::parseFlag, getter, setter);
    }

    static Option<Double> number(
            String key, double min, double max, Supplier<Double> getter, Consumer<Double> setter) {
        Function<String, Double> parse =
                text -> {
                    double value = Double.parseDouble(text.replace(',', '.'));
                    if (!(value >= min && value <= max)) {
                        throw new IllegalArgumentException("it must be from " + min + " to " + max);
                    }
                    return value;
                };
        return new Option<>(key, parse, getter, setter);
    }

    T get() {
        return getter.get();
    }

    void set(T value) {
        setter.accept(value);
    }

    void read(String text) {
        set(parse.apply(text));
    }

    void reset() {
        set(initial);
    }

    private static Boolean parseFlag(String text) {
        if (!text.matches("(?i)true|false")) {
            throw new IllegalArgumentException("it must be true or false");
        }
        return Boolean.valueOf(text);
    }
}
