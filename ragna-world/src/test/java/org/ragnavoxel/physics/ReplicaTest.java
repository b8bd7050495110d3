package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.world.Cause;

final class ReplicaTest {
    @Test
    void breaksNothingAndHandsDamageOver() {
        try (var lab = new Lab()) {
            lab.fill(4, 2, 4, 4.25, 4, 4.25, Lab.WOOD);
            lab.fill(6, 2, 4, 6.25, 4, 4.25, Lab.WOOD);
            List<Cause> asked = new ArrayList<>();
            Replica replica = Replica.of(lab.world);
            Subscription following = replica.begin((_, cause) -> asked.add(cause));
            assertThrows(IllegalStateException.class, () -> replica.begin((_, _) -> {}));

            lab.fill(4, 2.5, 4, 4.25, 2.75, 4.25, 0);
            lab.physics.blast(at(8, 2, 8), 0.5);
            lab.run(0.1);
            assertEquals(List.of(DestructionCauses.BLAST), asked);
            assertEquals(List.of(), lab.debris());
            assertEquals(0, lab.physics.stats().destroyedVoxels());

            following.close();
            assertFalse(replica.isActive());
            lab.fill(6, 2.5, 4, 6.25, 2.75, 4.25, 0);
            lab.run(0.1);
            assertEquals(1, lab.debris().size());

            var _ = replica.begin((_, _) -> {});
            lab.physics.configure(lab.physics.config().withMaxDebris(0));
            lab.run(0.5);
            lab.physics.flushDebris();
            assertEquals(1, lab.debris().size());
        }
    }

    @Test
    void aRemoteBodyFollowsItsTransformAndCarriesLocalOnes() {
        try (var lab = new Lab()) {
            Entity remote = lab.crate(8, 5, 8);
            lab.world.add(remote, new Remote());
            Entity local = lab.crate(8, 6.5, 8);
            lab.run(1);
            assertEquals(5, lab.position(remote).y);
            assertTrue(lab.position(local).y > 5.2 && lab.position(local).y < 6.2);
            assertEquals(
                    remote,
                    lab.physics
                            .raycast(at(6, 5, 8), at(1, 0, 0), 5)
                            .flatMap(RayHit::entity)
                            .orElseThrow());

            lab.world.remove(remote, Remote.class);
            lab.run(0.3);
            assertTrue(lab.position(remote).y < 4.8);

            lab.world.add(remote, new Remote());
            lab.world.set(remote, Transform.at(12, 7, 8));
            lab.run(0.3);
            assertEquals(at(12, 7, 8), lab.position(remote));
        }
    }

    @Test
    void remoteBodiesNeedNoSceneUntilALocalOneComes() {
        try (var lab = new Lab()) {
            var _ = Replica.of(lab.world).begin((_, _) -> {});
            Entity remote = lab.crate(8, 5, 8);
            lab.world.add(remote, new Remote());
            for (int step = 1; step <= 5; step++) {
                lab.world.set(remote, Transform.at(8 + step * Lab.STEP, 5, 8));
                lab.step();
            }
            assertEquals(1, lab.body(remote).velocity().x, 1e-4);
            assertFalse(lab.body(remote).isWaiting());
            assertEquals(0, lab.physics.stats().scenes());

            Entity local = lab.crate(8, 6.5, 8);
            lab.run(1);
            assertEquals(0, lab.body(remote).velocity().x);
            assertTrue(lab.position(local).y > 5.2 && lab.position(local).y < 6.2);
        }
    }

    @Test
    void aRemoteJointOutlastsItsVoxelsAndItsBody() {
        try (var lab = new Lab()) {
            Entity crate = lab.crate(8, 5, 8);
            lab.world.add(crate, new Remote());
            Joint joint = Joint.toTerrain(lab.world, crate).ball(at(8, 6, 8));
            Entity tie = lab.world.create(joint, new Remote());
            lab.run(0.1);
            lab.world.destroy(crate);
            lab.run(0.1);
            assertEquals(joint, lab.world.get(tie, Joint.class));
        }
    }
}
