package org.ragnavoxel.ecs.internal.bulk;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class BulkPathTest {
    @Test
    void takesTheVectorPathExactlyWhenItCan() {
        assertEquals(
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent(),
                Bulk.usesVectors());
    }
}
