package org.ragnavoxel.physics;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.physics.internal.body.TriggerZones;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.shape.ShapeCast;

/** Keeps a zone for each {@link Trigger}, and tells a game who crosses them. */
final class TriggerSync implements SimulationFeature {
    private record Known(TriggerZones.Zone zone, Trigger trigger, Transform place) {}

    final Listeners<Consumer<? super TriggerEvent>> ofEntries = new Listeners<>();
    final Listeners<Consumer<? super TriggerEvent>> ofExits = new Listeners<>();

    private final World world;
    private final Simulation simulation;
    private final Query2<Transform, Trigger> triggers;
    private final TriggerZones zones;
    private final Map<Entity, Known> known = new LinkedHashMap<>();

    /** Entries that were not told, and whose exits are not either. */
    private final Set<TriggerEvent> untold = new HashSet<>();

    private int seen;
    private double stepSeconds;

    TriggerSync(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        triggers = world.query(Transform.class, Trigger.class).readOnly(Trigger.class);
        zones = new TriggerZones(simulation);
    }

    List<Entity> inside(Entity trigger) {
        Known found = known.get(trigger);
        return found == null
                ? List.of()
                : found.zone.inside().stream().filter(world::alive).toList();
    }

    @Override
    public void beforeStep(StepParameters step) {
        stepSeconds = step.seconds();
    }

    /** It needs no PhysX, so it works while that does, and sees the transforms of this step. */
    @Override
    public void tell() {
        seen = 0;
        triggers.forEach(this::read);
        if (seen < known.size()) {
            known.entrySet().removeIf(each -> dropIfGone(each.getKey(), each.getValue()));
        }
        zones.sense();
        while (!zones.crossings.isEmpty()) {
            TriggerZones.Crossing crossing = zones.crossings.remove();
            var event = new TriggerEvent(crossing.zone(), crossing.member());
            if (!crossing.enters()) {
                if (!untold.remove(event)) {
                    ofExits.tell(listener -> listener.accept(event));
                }
            } else if (world.alive(event.trigger()) && world.alive(event.entity())) {
                ofEntries.tell(listener -> listener.accept(event));
            } else {
                untold.add(event);
            }
        }
    }

    private void read(Entity entity, Transform place, Trigger trigger) {
        Known was = known.get(entity);
        if (was == null || !was.place.equals(place) || !was.trigger.equals(trigger)) {
            if (!BodyPose.canBe(place)) {
                return;
            }
            var shape = new ShapeCast(trigger.collider().at(place));
            Vector3d back =
                    was == null ? new Vector3d() : was.place.position().sub(place.position());
            // As for a kinematic body, a longer move is a jump.
            if (back.length() > Actor.MAX_SPEED * stepSeconds) {
                back.zero();
            }
            was =
                    new Known(
                            was == null ? new TriggerZones.Zone(entity, shape) : was.zone,
                            trigger,
                            place);
            known.put(entity, was);
            zones.put(was.zone, shape, back);
        }
        seen++;
        CollisionLayer layer =
                world.has(entity, CollisionLayer.class)
                        ? world.get(entity, CollisionLayer.class)
                        : CollisionLayer.DEFAULT;
        zones.setMask(was.zone, simulation.maskOf(layer.index()));
    }

    private boolean dropIfGone(Entity entity, Known trigger) {
        boolean gone =
                !world.alive(entity)
                        || !world.has(entity, Trigger.class)
                        || !world.has(entity, Transform.class)
                        || !BodyPose.canBe(world.get(entity, Transform.class));
        if (gone) {
            zones.remove(trigger.zone);
        }
        return gone;
    }
}
