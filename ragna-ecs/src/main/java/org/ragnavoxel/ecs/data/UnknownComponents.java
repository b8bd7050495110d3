package org.ragnavoxel.ecs.data;

import java.util.List;

/**
 * The component that keeps what was stored for an entity but could not be read, so that it is
 * written back as it was. Remove it to drop that data. Immutable.
 *
 * @param components the components as they were stored
 * @param reasons why each was not read, such as that its name is not registered
 */
public record UnknownComponents(List<ComponentData> components, List<String> reasons) {
    /** Copies the lists. */
    public UnknownComponents {
        components = List.copyOf(components);
        reasons = List.copyOf(reasons);
    }
}
