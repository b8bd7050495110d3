package org.ragnavoxel.net.internal.terrain;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.world.ChangeSet;

/** Offers a smaller form of the changes that it has caused. */
@FunctionalInterface
public interface ChangeEncoder {
    /** Is asked as each change is heard, and returns null to leave it to others. */
    @Nullable ChangeRecipe encode(ChangeSet changes);
}
