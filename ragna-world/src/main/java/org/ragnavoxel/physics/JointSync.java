package org.ragnavoxel.physics;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.PieceExchange;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.EntityState;
import org.ragnavoxel.ecs.Query2;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.physics.JointEnd.Presence;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.Simulation;
import org.ragnavoxel.physics.internal.body.SimulationFeature;
import org.ragnavoxel.physics.internal.body.StepParameters;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.saving.internal.SavedWorld;

/** Keeps a simulation's joints and a world's {@link Joint} entities in step, both ways. */
final class JointSync implements SimulationFeature {
    private static final System.Logger LOG = System.getLogger("org.ragnavoxel.physics");

    final Listeners<Consumer<? super JointBreak>> listeners = new Listeners<>();

    private final World world;
    private final Simulation simulation;
    private final Query2<Joint, @Nullable JointMotor> joints;
    private final Map<Entity, LiveJoint> live = new LinkedHashMap<>();
    private final Map<Body, Set<LiveJoint>> byBody = new HashMap<>();
    private final List<JointBreak> breaks = new ArrayList<>();
    private final AnchorVoxels voxels;
    private final JointSaving saving;
    private final JointHistory history;
    private final List<Subscription> subscriptions;
    private long steps;

    JointSync(World world, Simulation simulation) {
        this.world = world;
        this.simulation = simulation;
        joints =
                world.query(Joint.class)
                        .optional(JointMotor.class)
                        .readOnly(Joint.class, JointMotor.class);

        saving = new JointSaving(world);
        history = new JointHistory(world, this::start);
        voxels = new AnchorVoxels(world, live.values(), history);
        subscriptions =
                List.of(
                        PieceExchange.listenersOf(world).add(this::follow),
                        SavedEntities.of(world).beforeSave(this::beforeSave),
                        SavedWorld.of(world).latecomers.add(this::unenrolled));
    }

    List<Entity> attachedTo(Entity entity) {
        List<Entity> found = new ArrayList<>();
        joints.forEach(
                (each, joint, _) -> {
                    if (joint.body().entity().equals(entity)
                            || joint.base().entity().equals(entity)) {
                        found.add(each);
                    }
                });
        return found;
    }

    @Override
    public void beforeExchange() {
        voxels.unanchored.restore();
    }

    @Override
    public void exchange() {
        // Those that a listener's failure has left over are found again.
        breaks.clear();
        takeIn();
        history.step();
        for (var all = live.values().iterator(); all.hasNext(); ) {
            LiveJoint each = all.next();
            if (each.seenInStep != steps) {
                each.release();
                all.remove();
                if (world.alive(each.entity)) {
                    world.remove(each.entity, JointState.class);
                }
            }
        }
        voxels.follow(simulation.terrain);
        for (LiveJoint each : live.values()) {
            JointBreak.Why failure = update(each);
            if (failure != null) {
                each.connect(simulation, false);
                var point = new Vector3d(each.base.pose.position);
                breaks.add(new JointBreak(each.entity, each.joint, failure, point));
            }
        }
        saving.holdBodiesThatAwaitJoints();
    }

    @Override
    public void beforeStep(StepParameters step) {
        for (LiveJoint each : live.values()) {
            Joint before = each.joint;
            each.prepare(step);
            if (!each.joint.equals(before)) {
                world.set(each.entity, each.joint);
            }
        }
    }

    @Override
    public void leaving(Body body) {
        if (body.jointed) {
            byBody.getOrDefault(body, Set.of()).forEach(LiveJoint::closeRig);
        }
    }

    @Override
    public void tell() {
        while (!breaks.isEmpty()) {
            JointBreak broken = breaks.removeFirst();
            try {
                listeners.tell(listener -> listener.accept(broken));
            } finally {
                remove(broken);
            }
        }
    }

    @Override
    public void close() {
        live.values().forEach(LiveJoint::release);
        live.clear();
        voxels.follow(null);
        if (!world.isClosed()) {
            subscriptions.forEach(Subscription::close);
            // The terrain may save after the physics has closed.
            beforeSave();
        }
    }

    /** Reads the components, which may be done while a step runs. */
    private void takeIn() {
        steps++;
        joints.forEach(
                (entity, joint, motor) -> {
                    LiveJoint known = live.get(entity);
                    LiveJoint each = known == null ? start(entity) : known;
                    each.seenInStep = steps;
                    // A state that differs from its own has been loaded with the joint.
                    if (each.isReplacedBy(joint)
                            && world.has(entity, JointState.class)
                            && world.get(entity, JointState.class).equals(each.state)) {
                        each.startAnew(joint);
                        world.set(entity, each.state);
                    }
                    each.set(joint, motor);
                });
    }

    private LiveJoint start(Entity entity) {
        Joint joint = world.get(entity, Joint.class);
        var each = new LiveJoint(entity, joint, JointState.of(world, entity), byBody);
        live.put(entity, each);
        return each;
    }

    private JointBreak.@Nullable Why update(LiveJoint each) {
        Joint joint = each.joint;
        Presence body = each.body.find(world, joint.body(), true);
        Presence base = each.base.find(world, joint.base(), joint.type() != JointType.GRAB);
        if (world.has(each.entity, Remote.class)) {
            boolean here = body == Presence.HERE && base == Presence.HERE;
            each.connect(simulation, here);
            if (here && each.measure()) {
                world.add(each.entity, each.state);
            }
            if (each.active) {
                each.stir();
            }
            return null;
        }
        if (each.lostVoxels || body == Presence.GONE || base == Presence.GONE) {
            return each.lostVoxels ? JointBreak.Why.VOXELS_GONE : JointBreak.Why.ENTITY_GONE;
        }
        if (body == Presence.AWAITED || base == Presence.AWAITED) {
            each.connect(simulation, false);
            return saving.awaitEnd(each) ? null : JointBreak.Why.ENTITY_GONE;
        }
        boolean isNew = !world.has(each.entity, JointState.class);
        if (!voxels.hold(each)) {
            if (isNew) {
                LOG.log(
                        Level.WARNING,
                        "The joint {0} finds no hard voxel within 0.2 m of it, and breaks. Joint.toPoint needs none.",
                        each.entity);
            }
            return JointBreak.Why.VOXELS_GONE;
        }
        boolean wasActive = each.active;
        if (!each.keepsItsBodies()) {
            // A quick-load brings an earlier state back under the same entity.
            each.state = JointState.of(world, each.entity);
        }
        each.connect(simulation, true);
        if (each.measure() || isNew) {
            world.add(each.entity, each.state);
            saving.place(each.entity, joint);
        }
        if (each.active && !wasActive) {
            saving.enrol(each.entity, joint);
        }
        JointBreak.Why failure = liftsItsHolder(joint) ? JointBreak.Why.SLIPPED : each.failure();
        if (failure == null && each.active) {
            each.stir();
        }
        return failure;
    }

    /** A hand feels no force, so a character that stood on what it holds could fly. */
    private boolean liftsItsHolder(Joint joint) {
        Entity holder =
                joint.type() == JointType.GRAB && !joint.base().isInWorld()
                        ? joint.base().entity()
                        : null;
        while (holder != null && !world.has(holder, CharacterController.class)) {
            holder = world.parent(holder).orElse(null);
        }
        CharacterController character =
                holder == null ? null : world.get(holder, CharacterController.class);
        return character != null
                && !character.isClosed()
                && character.platform().filter(joint.body().entity()::equals).isPresent();
    }

    private void follow(PieceExchange exchange) {
        takeIn();
        List<LiveJoint> present =
                live.values().stream()
                        .filter(
                                each ->
                                        each.seenInStep == steps
                                                && !world.has(each.entity, Remote.class))
                        .toList();
        history.follow(exchange, present);
        if (!present.isEmpty()) {
            new AnchorTransfer(world, present, voxels, exchange).apply();
        }
    }

    /** A save that starts inside a query takes the {@link #unenrolled} joints instead. */
    private void beforeSave() {
        if (world.isIterating()) {
            return;
        }
        for (Entity entity : joints.entities()) {
            Joint joint = world.get(entity, Joint.class);
            saving.place(entity, joint);
            saving.enrol(entity, joint);
        }
    }

    private List<EntityState> unenrolled() {
        return joints.entities().stream()
                .<EntityState>mapMulti(
                        (entity, out) ->
                                Optional.ofNullable(saving.asEnrolled(entity)).ifPresent(out))
                .toList();
    }

    /** A listener may have destroyed it, or given it a new joint. */
    private void remove(JointBreak broken) {
        Entity entity = broken.entity();
        LiveJoint gone = live.remove(entity);
        if (gone != null) {
            gone.release();
        }
        if (!world.alive(entity)) {
            return;
        }
        boolean unchanged =
                world.has(entity, Joint.class)
                        && world.get(entity, Joint.class).equals(broken.joint());
        boolean ownsEntity = JointSaving.isOwnEntity(world, entity, broken.joint());
        if (unchanged
                && gone != null
                && (broken.why() == JointBreak.Why.VOXELS_GONE
                        || broken.why() == JointBreak.Why.ENTITY_GONE)) {
            history.broke(gone, ownsEntity);
            if (broken.why() == JointBreak.Why.VOXELS_GONE && world.has(entity, JointState.class)) {
                voxels.unanchored.broke(gone);
            }
        }
        world.remove(entity, JointState.class);
        if (!unchanged) {
            return;
        }
        if (ownsEntity) {
            world.destroy(entity);
        } else {
            world.remove(entity, Joint.class);
            world.remove(entity, JointMotor.class);
        }
    }
}
