package org.ragnavoxel.animation;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;

/**
 * What a {@link Rig} says of one bone.
 *
 * @param name unique in the rig, and not empty
 * @param parent the name of an earlier bone, or {@link Rig#ROOT}
 * @param rest where it is within its parent while no clip moves it
 * @param model the rigid part, whose pivot lies at the bone; null for an attachment point
 */
public record RigBone(
        String name, String parent, LocalTransform rest, @Nullable ObjectModel model) {
    /** Checks the values. */
    public RigBone {
        Objects.requireNonNull(parent, "parent");
        Objects.requireNonNull(rest, "rest");
        if (name.isEmpty()) {
            throw new IllegalArgumentException("A bone needs a name");
        }
    }
}
