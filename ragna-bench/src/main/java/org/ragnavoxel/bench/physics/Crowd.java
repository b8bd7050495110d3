package org.ragnavoxel.bench.physics;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;

/** People 2.5 m apart, who each walk in a small circle of their own. */
final class Crowd implements AutoCloseable {
    private static final double SPEED = 1.5;

    final List<CharacterController> people = new ArrayList<>();

    private final Yard yard = new Yard();
    private final Vector3d wish = new Vector3d();
    private int steps;

    Crowd(int count) {
        int side = (int) Math.ceil(Math.sqrt(count));
        for (int i = 0; i < count; i++) {
            people.add(CharacterController.person());
            Transform place =
                    Transform.at(
                            10 + 2.5 * (i % side),
                            Yard.FLOOR_METRES,
                            10 + 2.5 * Math.floorDiv(i, side));
            yard.world.create(place, people.getLast());
        }
        walk(30);
    }

    void walk(int count) {
        for (int step = 0; step < count; step++) {
            double turned = 2 * Yard.STEP_SECONDS * steps++;
            for (int i = 0; i < people.size(); i++) {
                people.get(i).move(wish.set(SPEED, 0, 0).rotateY(turned + i));
            }
            yard.step();
        }
    }

    @Override
    public void close() {
        yard.close();
    }
}
