package org.ragnavoxel.ecs.data;

import java.util.ArrayList;
import java.util.List;

/** Describes the compact form of a type. One that contains itself refers back by its depth. */
@SuppressWarnings("CanIgnoreReturnValueSuggester")
final class Schema {
    private final StringBuilder text = new StringBuilder();
    private final List<ValueCodec> open = new ArrayList<>();

    Schema add(String words) {
        text.append(words);
        return this;
    }

    Schema add(ValueCodec codec) {
        if (open.contains(codec)) {
            return add("^" + open.indexOf(codec));
        }
        open.add(codec);
        codec.describe(this);
        open.removeLast();
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
