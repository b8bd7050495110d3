package org.ragnavoxel.examples.village;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.RigidBody;

/** Tips over what comes loose above a cut, where it might else rest on its stump. */
public final class Felling {
    private record Cut(Vector3dc stump, Vector3dc spin, double second) {}

    private record Piece(Entity entity, double second) {}

    private static final double FALL_RADIANS_A_SECOND = 0.6;
    private static final double TALL_METRES = 1;
    private static final double PATIENCE_SECONDS = 5;

    /** The word of a guest's cut may come this much later than its piece. */
    private static final double LATE_SECONDS = 1;

    private final World world;
    private final List<Cut> cuts = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private double now;

    public Felling(Engine engine) {
        world = engine.world();
        var _ = world.onAdd(Debris.class, (piece, _) -> pieces.add(new Piece(piece, now)));
        engine.fixedSystems().add("felling", Stage.UPDATE, (_, seconds) -> step(seconds));
    }

    /** Has what stands over a point fall along a level direction. */
    public void fell(Vector3dc stump, Vector3dc way) {
        Vector3d spin = new Vector3d(0, FALL_RADIANS_A_SECOND, 0).cross(way);
        cuts.add(new Cut(stump, spin, now));
    }

    private void step(float seconds) {
        now += seconds;
        cuts.removeIf(cut -> now - cut.second > PATIENCE_SECONDS);
        pieces.removeIf(piece -> now - piece.second > LATE_SECONDS || tipOver(piece.entity));
    }

    private boolean tipOver(Entity piece) {
        for (Cut cut : cuts.reversed()) {
            if (world.alive(piece) && world.has(piece, RigidBody.class)) {
                Vector3d arm = world.get(piece, Transform.class).position().sub(cut.stump);
                if (arm.y > TALL_METRES && arm.y > Math.hypot(arm.x, arm.z)) {
                    world.get(piece, RigidBody.class)
                            .setSpin(cut.spin)
                            .setVelocity(cut.spin.cross(arm, new Vector3d()));
                    return true;
                }
            }
        }
        return false;
    }
}
