package org.ragnavoxel.ui.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.data.Struct;

/** The way from a component's data to one value in it: names of fields and indices of lists. */
record FieldPath(List<Object> steps) {
    static final FieldPath ROOT = new FieldPath(List.of());

    FieldPath then(Object step) {
        return new FieldPath(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    /** Returns a copy of some data with another value at this place. */
    Object replace(@Nullable Object data, Object value) {
        if (steps.isEmpty()) {
            return value;
        }
        var rest = new FieldPath(steps.subList(1, steps.size()));
        if (steps.getFirst() instanceof String name && data instanceof Struct struct) {
            return struct.with(name, rest.replace(struct.get(name), value));
        }
        if (steps.getFirst() instanceof Integer index
                && data instanceof List<?> list
                && index < list.size()) {
            List<@Nullable Object> copy = new ArrayList<>(list);
            copy.set(index, rest.replace(list.get(index), value));
            return copy;
        }
        throw new IllegalArgumentException("The component no longer has that value");
    }

    @Override
    public String toString() {
        return steps.stream()
                .map(step -> step instanceof Integer ? "[" + step + "]" : "." + step)
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
    }
}
