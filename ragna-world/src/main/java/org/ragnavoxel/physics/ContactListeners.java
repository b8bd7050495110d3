package org.ragnavoxel.physics;

import java.util.IdentityHashMap;
import java.util.Queue;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.physics.internal.body.ContactTracker;
import org.ragnavoxel.physics.internal.body.Impact;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.query.VoxelHit;

/** Tells a game what has met and parted. */
final class ContactListeners implements SimulationFeature {
    /** A collider follows the voxels to within this distance. */
    private static final double SEARCH_METRES = 0.07;

    final Listeners<Consumer<? super Contact>> ofImpacts = new Listeners<>();
    final Listeners<Consumer<? super Contact>> ofBeginnings = new Listeners<>();
    final Listeners<Consumer<? super Contact>> ofEnds = new Listeners<>();

    private final World world;
    private final Simulation simulation;
    private final IdentityHashMap<Impact, Contact> lasting = new IdentityHashMap<>();

    ContactListeners(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
    }

    @Override
    public void exchange() {
        boolean pairs = !ofBeginnings.isEmpty() || !ofEnds.isEmpty();
        boolean any = pairs || !ofImpacts.isEmpty();
        simulation.trackContacts(
                pairs
                        ? Filter.Reports.ALL
                        : any || simulation.contacts.hardHits != null
                                ? Filter.Reports.MEETINGS
                                : Filter.Reports.NONE,
                any ? ContactTracker.LEAST_IMPACT_SPEED : ContactTracker.HardHits.LEAST_SPEED);
        if (!pairs && !lasting.isEmpty()) {
            lasting.clear();
        }
    }

    /** Of a meeting it tells only if earlier listeners have left both entities alive. */
    @Override
    public void tell() {
        ContactTracker contacts = simulation.contacts;
        drain(
                contacts.begun,
                impact -> {
                    if (isAlive(impact) && !(ofBeginnings.isEmpty() && ofEnds.isEmpty())) {
                        var contact = new Contact(impact, groundAt(impact, simulation.terrain));
                        lasting.put(impact, contact);
                        ofBeginnings.tell(listener -> listener.accept(contact));
                    }
                });
        drain(
                contacts.impacts,
                impact -> {
                    if (isAlive(impact) && !ofImpacts.isEmpty()) {
                        var contact = new Contact(impact, groundAt(impact, simulation.terrain));
                        ofImpacts.tell(listener -> listener.accept(contact));
                    }
                });
        drain(
                contacts.ended,
                impact -> {
                    Contact contact = lasting.remove(impact);
                    if (contact != null) {
                        ofEnds.tell(listener -> listener.accept(contact));
                    }
                });
    }

    /** If a listener throws, the rest is told after the next step. */
    private static void drain(Queue<Impact> impacts, Consumer<Impact> action) {
        while (!impacts.isEmpty()) {
            action.accept(impacts.remove());
        }
    }

    private boolean isAlive(Impact impact) {
        return world.alive(impact.entity())
                && (impact.other() == null || world.alive(impact.other()));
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
