package org.ragnavoxel.physics.internal.physx;

import java.util.HashMap;
import java.util.Map;
import physx.physics.PxCombineModeEnum;
import physx.physics.PxMaterial;
import physx.physics.PxPhysics;

/**
 * PhysX's materials, of which a process can have only about 65,000, so that bodies which are alike
 * share one. Any thread may call it.
 */
final class Surfaces {
    record Surface(float friction, float bounce) {}

    private static final class Shared {
        final PxMaterial material;
        int users;

        Shared(PxMaterial material) {
            this.material = material;
        }
    }

    private final PxPhysics physics;
    private final Map<Surface, Shared> inUse = new HashMap<>();

    Surfaces(PxPhysics physics) {
        this.physics = physics;
    }

    /** Returns a surface's material. Each call needs its release. */
    synchronized PxMaterial acquire(Surface surface) {
        Shared shared = inUse.computeIfAbsent(surface, this::create);
        shared.users++;
        return shared.material;
    }

    synchronized void release(Surface surface) {
        Shared shared = inUse.get(surface);
        if (shared != null && --shared.users == 0) {
            inUse.remove(surface);
            shared.material.release();
        }
    }

    private Shared create(Surface surface) {
        PxMaterial material =
                physics.createMaterial(surface.friction, surface.friction, surface.bounce);
        if (material == null) {
            throw new IllegalStateException(
                    "The bodies of a process can have at most 65,000 pairs of friction and bounce");
        }
        material.setRestitutionCombineMode(PxCombineModeEnum.eMAX);
        return new Shared(material);
    }
}
