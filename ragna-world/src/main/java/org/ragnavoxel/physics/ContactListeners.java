package org.ragnavoxel.physics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.physics.internal.body.Impact;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.query.VoxelHit;

/** Tells a game what has met. */
final class ContactListeners {
    /** A collider follows the voxels to within this distance. */
    private static final double SEARCH_METRES = 0.07;

    private final World world;
    private final Listeners<Consumer<? super Contact>> listeners = new Listeners<>();

    ContactListeners(World world) {
        this.world = world;
    }

    Subscription add(Consumer<? super Contact> listener) {
        return listeners.add(listener);
    }

    boolean any() {
        return !listeners.isEmpty();
    }

    /**
     * Empties a list, and tells of each impact whose entities earlier listeners have left alive.
     */
    void tell(List<Impact> impacts, @Nullable AttachedTerrain terrain) {
        if (impacts.isEmpty()) {
            return;
        }
        // PhysX tells of each tile of the ground, and of each hull of a model.
        Map<Set<Entity>, Impact> hardest = new LinkedHashMap<>();
        for (Impact impact : impacts) {
            Entity other = impact.other();
            hardest.merge(
                    other == null ? Set.of(impact.entity()) : Set.of(impact.entity(), other),
                    impact,
                    (one, next) -> next.speed() > one.speed() ? next : one);
        }
        List<Contact> contacts =
                hardest.values().stream()
                        .map(impact -> new Contact(impact, groundAt(impact, terrain)))
                        .toList();
        impacts.clear();
        for (Contact contact : contacts) {
            if (world.alive(contact.entity()) && contact.other().map(world::alive).orElse(true)) {
                listeners.tell(listener -> listener.accept(contact));
            }
        }
    }

    private static int groundAt(Impact impact, @Nullable AttachedTerrain terrain) {
        if (terrain == null || impact.other() != null) {
            return Palette.AIR;
        }
        Vector3d above = impact.point().fma(SEARCH_METRES, impact.normal(), new Vector3d());
        return terrain.voxels
                .raycast(above, impact.normal().negate(new Vector3d()), 3 * SEARCH_METRES)
                .map(VoxelHit::id)
                .orElse(Palette.AIR);
    }
}
