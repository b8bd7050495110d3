package org.ragnavoxel.examples.soak;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.nav.NavAgent;
import org.ragnavoxel.nav.NavProfile;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.Joints;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Makes, changes and destroys the host's saved entities at random, and keeps their ledger. */
final class Props {
    private static final int KINDS = 4;
    private static final double CRATE_METRES = 0.5;

    private final World world;
    private final PropLedger ledger;
    private final RandomGenerator random;
    private final Tally tally;
    private final ObjectModel crate;
    private int lastId;
    private int made;

    Props(Application host, Land land, PropLedger ledger, RandomGenerator random, Tally tally) {
        world = host.world();
        this.ledger = ledger;
        this.random = random;
        this.tally = tally;
        Primitive box = Primitive.box(new Vector3d(), new Vector3d(CRATE_METRES), land.stone());
        crate = ObjectModel.of(land.source().palette(), PrimitiveSet.of(box));
        var _ =
                Joints.of(host.physics())
                        .onBreak(
                                broken ->
                                        ledger.remove(world.get(broken.entity(), Prop.class).id()));
        var _ = SavedEntities.of(world).onUnload(_ -> tally.add(Tally.Count.TREES_UNLOADED));
        var _ = SavedEntities.of(world).onLoad(_ -> tally.add(Tally.Count.TREES_LOADED));
    }

    /** Makes a lamp, a crate, two crates on a rope or an agent, by turns. */
    void make(Vector3dc ground) {
        Vector3d above = ground.add(0, 1, 0, new Vector3d());
        switch (made++ % KINDS) {
            case 0 -> {
                Entity lamp = create(Transform.at(ground), VoxelObject.of(crate));
                addLight(addLight(lamp));
                ledger.record(lamp);
            }
            case 1 -> addCrate(above);
            case 2 -> {
                Vector3d beside = above.add(1, 0, 0, new Vector3d());
                Joint rope =
                        Joint.between(world, addCrate(above), addCrate(beside)).rope(above, beside);
                ledger.record(create(Transform.at(beside), rope));
            }
            default ->
                    ledger.record(
                            create(
                                    Transform.at(above),
                                    CharacterController.person(),
                                    NavAgent.of(NavProfile.person()).withGoal(around(ground))));
        }
    }

    /** Raises the revision of a loaded prop, and moves it or sends it off. */
    void change() {
        pick(entry -> world.alive(entry.handle()))
                .ifPresent(
                        entry -> {
                            Entity root = entry.handle();
                            List<Entity> tree = world.subtree(root);
                            Entity member = tree.get(random.nextInt(tree.size()));
                            Prop old = world.get(member, Prop.class);
                            world.set(
                                    member,
                                    new Prop(
                                            old.id(),
                                            old.revision() + 1,
                                            old.link(),
                                            old.linkId()));
                            move(root);
                            ledger.record(root);
                            tally.add(Tally.Count.ENTITIES_CHANGED);
                        });
    }

    /** Destroys a tree, be it loaded or not. A rope that has lost an end then breaks. */
    void destroy() {
        pick(_ -> true)
                .filter(entry -> SavedEntities.of(world).destroy(entry.handle()))
                .ifPresent(
                        entry -> {
                            ledger.remove(entry.rootId());
                            tally.add(Tally.Count.ENTITIES_DESTROYED);
                        });
    }

    private void move(Entity root) {
        Transform at = world.get(root, Transform.class);
        if (world.has(root, RigidBody.class)) {
            world.get(root, RigidBody.class).setVelocity(around(new Vector3d(0, 4, 0)));
        } else if (world.has(root, NavAgent.class)) {
            world.set(root, world.get(root, NavAgent.class).withGoal(around(at.position())));
        } else if (!world.has(root, Joint.class)) {
            world.set(root, at.withPosition(around(at.position())));
        }
    }

    private Optional<PropLedger.Entry> pick(Predicate<PropLedger.Entry> test) {
        ledger.locateAll();
        List<PropLedger.Entry> roots = ledger.roots().stream().filter(test).toList();
        return roots.isEmpty()
                ? Optional.empty()
                : Optional.of(roots.get(random.nextInt(roots.size())));
    }

    private Entity addCrate(Vector3dc at) {
        Entity body =
                create(Transform.at(at), VoxelObject.of(crate), RigidBody.of(Collider.of(crate)));
        addLight(body);
        ledger.record(body);
        return body;
    }

    private Entity addLight(Entity parent) {
        Entity light =
                create(
                        world.get(parent, Transform.class),
                        LocalTransform.at(0, CRATE_METRES, 0),
                        new PointLight(0xFFA050, 1, 3));
        world.setParent(light, parent);
        return light;
    }

    private Entity create(Object... components) {
        int id = ++lastId;
        Prop prop =
                pick(entry -> world.alive(entry.handle()) || world.isReserved(entry.handle()))
                        .map(other -> new Prop(id, 0, other.handle(), other.rootId()))
                        .orElse(new Prop(id, 0, Entity.NONE, 0));
        Entity entity = world.create(components);
        world.add(entity, prop);
        tally.add(Tally.Count.ENTITIES_MADE);
        return entity;
    }

    private Vector3d around(Vector3dc point) {
        return new Vector3d(random.nextDouble(-5, 5), 0, random.nextDouble(-5, 5)).add(point);
    }
}
