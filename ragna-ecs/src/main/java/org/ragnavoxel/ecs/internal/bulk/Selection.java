package org.ragnavoxel.ecs.internal.bulk;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.component.Member;
import org.ragnavoxel.ecs.internal.component.PrimitiveType;

/** Some fields of one split component, all of one type. */
public final class Selection {
    public final Class<?> owner;
    public final PrimitiveType primitive;
    public final int first;
    final int[] fields;
    final int count;

    /** Whether the fields are neighbours, in order. */
    final boolean consecutive;

    private final List<String> names;

    /** No names means all of the component's fields. */
    public Selection(Class<?> owner, PrimitiveType primitive, String... wanted) {
        ComponentType component = ComponentType.of(owner);
        if (component.members.isEmpty()) {
            throw new IllegalArgumentException(
                    owner.getName()
                            + (component.split()
                                    ? " is a tag and has no fields"
                                    : " is not split into fields: use ChunkView.column(Class)"));
        }
        List<String> all = component.members.stream().map(Member::name).toList();
        this.owner = owner;
        this.primitive = primitive;
        names = wanted.length == 0 ? all : List.of(wanted);
        fields =
                wanted.length == 0
                        ? IntStream.range(0, all.size()).toArray()
                        : names.stream().mapToInt(all::lastIndexOf).toArray();
        for (int i = 0; i < fields.length; i++) {
            if (fields[i] < 0) {
                throw new IllegalArgumentException(
                        "%s has no field %s; it has %s"
                                .formatted(owner.getName(), names.get(i), all));
            }
            PrimitiveType actual = component.members.get(fields[i]).primitive();
            if (actual != primitive) {
                throw new IllegalArgumentException(
                        "%s.%s has the type %s, not %s"
                                .formatted(
                                        owner.getName(),
                                        names.get(i),
                                        actual.type,
                                        primitive.type));
            }
        }
        if (Arrays.stream(fields).distinct().count() != fields.length) {
            throw new IllegalArgumentException("A field is named twice in " + names);
        }
        first = fields[0];
        count = fields.length;
        consecutive =
                Arrays.equals(
                        fields, IntStream.range(fields[0], fields[0] + fields.length).toArray());
    }

    @Override
    public String toString() {
        return owner.getSimpleName() + names;
    }
}
