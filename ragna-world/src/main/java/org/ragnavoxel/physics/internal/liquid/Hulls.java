package org.ragnavoxel.physics.internal.liquid;

import java.util.LinkedHashSet;
import java.util.Set;

/** The resource that lists the hollow bodies that are, or have been, in a liquid. */
public final class Hulls {
    public final Set<Floater> all = new LinkedHashSet<>();
}
