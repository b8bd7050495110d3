package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.objects.Transform;

/** Triggers, layers, and the beginnings and ends of contacts. */
class TriggerTest {
    private static final CollisionLayer GHOSTS = new CollisionLayer(31);

    private final List<String> heard = new ArrayList<>();
    @AutoClose private final Lab lab = new Lab();

    @Test
    void aTriggerTellsOnceOfWhoEntersAndLeavesAndStopsNothing() {
        Entity zone = listenTo(Transform.at(10, 3, 10), Collider.box(2, 2, 2));
        Entity crate = lab.crate(10, 6, 10);
        lab.rest();
        assertEquals(2.25, lab.position(crate).y, 0.01);
        assertHeard("in " + crate);

        var legs = CharacterController.person().move(at(3, 0, 0));
        Entity person = lab.world.create(Transform.at(7, 2, 10.8), legs);
        lab.run(1);
        assertEquals(List.of(crate, person), lab.physics.inside(zone));
        lab.run(1);
        assertHeard("in " + person, "out " + person);

        lab.world.set(zone, Transform.at(20, 3, 20));
        lab.step();
        assertHeard("out " + crate);
        lab.world.set(zone, Transform.at(20, 3, 10).withScale(11));
        lab.world.destroy(person);
        lab.step();
        assertHeard("in " + crate);
        lab.world.destroy(crate);
        lab.step();
        assertHeard("out " + crate);
        Entity last = lab.crate(20, 3, 10);
        lab.step();
        lab.world.destroy(zone);
        lab.step();
        assertHeard("in " + last, "out " + last);
    }

    @Test
    void whatFliesThroughAThinTriggerIsNoticedAndWhatIsTeleportedPastIsNot() {
        listenTo(Transform.at(16, 10, 16), Collider.box(0.01, 4, 4));
        Entity jumper = lab.crate(14, 11, 17);
        Entity bullet =
                lab.world.create(
                        Transform.at(2, 10, 16),
                        RigidBody.of(Collider.sphere(0.01)).setVelocity(at(200, 0, 0)));
        lab.run(0.05);
        lab.world.set(jumper, Transform.at(18, 11, 17));
        lab.run(0.1);
        assertHeard("in " + bullet, "out " + bullet);
    }

    @Test
    void aFastTriggerNoticesWhatItPassesButNotWhatItJumpsOver() {
        Entity crate = lab.crate(10, 2.25, 10);
        Entity blade = listenTo(Transform.at(8.5, 2.25, 10), Collider.box(0.01, 1, 1));
        lab.run(0.1);
        lab.world.set(blade, Transform.at(11.5, 2.25, 10));
        lab.run(0.1);
        assertHeard("in " + crate, "out " + crate);
        lab.world.set(blade, Transform.at(2, 2.25, 10));
        lab.run(0.1);
        assertHeard();
    }

    @Test
    void layersThatDoNotMeetPassThroughEachOtherAndThroughTriggers() {
        PhysicsConfig haunted =
                lab.physics.config().withCollision(GHOSTS, CollisionLayer.DEFAULT, false);
        assertFalse(haunted.collides(CollisionLayer.DEFAULT, GHOSTS));
        assertEquals(
                lab.physics.config(), haunted.withCollision(CollisionLayer.DEFAULT, GHOSTS, true));
        lab.physics.configure(haunted);
        Entity crate = lab.crate(10, 2.25, 10);
        Entity ghost = lab.crate(10, 4, 10);
        Entity upper = lab.crate(10, 5, 10);
        lab.world.add(ghost, GHOSTS);
        lab.world.add(upper, GHOSTS);
        listenTo(Transform.at(10, 3, 10), Collider.sphere(2));
        lab.rest();
        assertEquals(2.25, lab.position(ghost).y, 0.01);
        assertEquals(2.75, lab.position(upper).y, 0.02);
        assertHeard("in " + crate);

        // Both changes reach bodies that are asleep.
        lab.world.remove(upper, CollisionLayer.class);
        lab.physics.configure(haunted.withCollision(GHOSTS, CollisionLayer.TERRAIN, false));
        lab.run(1);
        assertTrue(lab.position(ghost).y < 0);
        assertEquals(2.75, lab.position(upper).y, 0.02);
        assertHeard("in " + upper);
        assertThrows(IllegalArgumentException.class, () -> new CollisionLayer(32));
    }

    @Test
    void aContactLastsOverTilesEditsAndSleepAndEndsWhenTheyPart() {
        List<Contact> begun = new ArrayList<>();
        List<Contact> ended = new ArrayList<>();
        lab.physics.onContactBegin(begun::add);
        lab.physics.onContactEnd(ended::add);
        Entity crate = lab.crate(6, 2.251, 6);
        lab.rest();
        for (int step = 0; step < 120; step++) {
            lab.body(crate).setVelocity(at(2, 0, 0));
            lab.step();
        }
        lab.rest();
        lab.fill(11, 2, 7, 11.5, 2.5, 7.5, Lab.ROCK);
        lab.rest();
        assertEquals(1, begun.size());
        assertEquals(List.of(), ended);

        Vector3d place = lab.position(crate);
        Entity rider = lab.crate(place.x, 2.76, place.z);
        lab.rest();
        assertEquals(Optional.of(rider), begun.getLast().other());
        lab.world.destroy(rider);
        lab.run(0.1);
        assertEquals(List.of(begun.getLast()), ended);
        lab.body(crate).setVelocity(at(0, 5, 0));
        lab.run(0.3);
        assertSame(begun.getFirst(), ended.getLast());
        assertEquals(2, begun.size());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 3, 40})
    void anImpactHasTheImpulseThatStopsTheBody(double speed) {
        lab.physics.configure(lab.physics.config().withGravity(0));
        List<Contact> contacts = new ArrayList<>();
        lab.physics.onContact(contacts::add);
        RigidBody.Builder crate =
                RigidBody.builder(Collider.box(0.5, 0.5, 0.5)).massKg(20).bounce(0);
        lab.world.create(Transform.at(9, 2.5, 10), crate.build().setVelocity(at(0, -speed, 0)));
        lab.run(1);
        assertEquals(20 * speed, contacts.getFirst().impulse(), 2 * speed);

        contacts.clear();
        lab.world.create(Transform.at(20, 9, 20), crate.build());
        lab.world.create(Transform.at(20.8, 9, 20), crate.build().setVelocity(at(-speed, 0, 0)));
        lab.run(1);
        assertEquals(10 * speed, contacts.getFirst().impulse(), speed);
    }

    @Test
    void layersTriggersAndCompoundsAreData() {
        Collider pair =
                Collider.compound()
                        .add(Collider.sphere(0.5), Transform.at(1, 0, 0))
                        .add(Collider.box(1, 2, 1), Transform.at(-1, 0, 0).withYaw(1))
                        .build();
        Entity entity =
                lab.world.create(
                        Transform.at(9, 9, 9), GHOSTS, new Trigger(pair), RigidBody.of(pair));
        byte[] bytes = EntityFormat.encode(new EntityIds(lab.world).export(List.of(entity)));
        try (var there = new World();
                var physics = new Physics(there)) {
            Entity copy = new EntityIds(there).load(EntityFormat.decode(bytes)).getFirst();
            assertEquals(GHOSTS, there.get(copy, CollisionLayer.class));
            assertTrue(
                    lab.body(entity)
                            .inertia()
                            .equals(there.get(copy, RigidBody.class).inertia(), 1e-2));
            // The body would push the visitor out of the trigger.
            there.remove(copy, RigidBody.class);
            Entity visitor = there.create(Transform.at(10, 9, 9), CharacterController.person());
            physics.step(Lab.STEP);
            assertEquals(List.of(visitor), physics.inside(copy));
        }
    }

    private Entity listenTo(Transform place, Collider volume) {
        Entity zone = lab.world.create(place, new Trigger(volume));
        lab.physics.onTriggerEnter(event -> heard.add("in " + event.entity()));
        lab.physics.onTriggerExit(event -> heard.add("out " + event.entity()));
        return zone;
    }

    private void assertHeard(String... expected) {
        assertEquals(List.of(expected), heard);
        heard.clear();
    }
}
