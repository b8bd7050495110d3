package org.ragnavoxel.ecs.internal.query;

import org.ragnavoxel.ecs.internal.component.ComponentType;

/** An argument of a callback: null if not present, and kept afterwards if it may be mutated. */
record Term(ComponentType component, boolean present, boolean mutated) {
    /** How many arrays the loop is given for it. */
    int arrays() {
        if (!present) {
            return 0;
        }
        return component.split() ? component.members.size() : 1;
    }
}
