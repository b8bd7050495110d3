package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.PhysicsOutlines.Subject;
import org.ragnavoxel.physics.internal.shape.HullEdges;

/** The debug view. */
class PhysicsOutlinesTest {
    @Test
    void eachSubjectIsOutlinedWhereItIsAndOnlyNearThePoint() {
        try (var lab = new Lab()) {
            Entity crate = lab.crate(16, 4, 16);
            lab.crate(2, 2.25, 2);
            lab.world.create(Joint.toPoint(lab.world, crate).rope(at(16, 4.25, 16), at(16, 6, 16)));
            lab.world.create(Transform.at(18, 2, 16), CharacterController.person());
            lab.world.create(Transform.at(14, 3, 16), new Trigger(Collider.sphere(0.7)));
            lab.run(0.2);

            List<Vector3d> box = ends(lab, Subject.BODIES);
            assertEquals(24, box.size());
            box.forEach(end -> assertEquals(0.25 * Math.sqrt(3), end.distance(16, 4, 16), 0.01));
            ends(lab, Subject.GROUND).forEach(end -> assertEquals(2, end.y, 0.1));
            ends(lab, Subject.TRIGGERS)
                    .forEach(end -> assertEquals(0.7, end.distance(14, 3, 16), 1e-6));
            var heights =
                    ends(lab, Subject.CHARACTERS).stream()
                            .mapToDouble(end -> end.y)
                            .summaryStatistics();
            assertEquals(2, heights.getMin(), 0.05);
            assertEquals(3.8, heights.getMax(), 0.05);
            assertTrue(ends(lab, Subject.JOINTS).contains(at(16, 6, 16)));

            // A trigger, unlike a body, may be scaled past 100 m.
            lab.world.create(
                    Transform.at(16, 4, 16).withScale(200), new Trigger(Collider.box(1, 1, 1)));
            assertTrue(ends(lab, Subject.TRIGGERS).contains(at(116, 104, 116)));
        }
    }

    @Test
    void theHullOfACubeHasTwelveEdgesWhateverLiesInside() {
        float[] points = new float[3 * 10];
        for (int i = 0; i < 3 * 8; i++) {
            points[i] = (((i / 3) >> (i % 3)) & 1) - 0.5f;
        }
        assertEquals(2 * 12, HullEdges.of(points).size());
    }

    private static List<Vector3d> ends(Lab lab, Subject only) {
        List<Vector3d> ends = new ArrayList<>();
        PhysicsOutlines.of(lab.physics)
                .without(EnumSet.complementOf(EnumSet.of(only)).toArray(Subject[]::new))
                .draw(
                        at(16, 4, 16),
                        3.5,
                        (from, to, _) ->
                                ends.addAll(List.of(new Vector3d(from), new Vector3d(to))));
        assertFalse(ends.isEmpty(), only.name());
        return ends;
    }
}
