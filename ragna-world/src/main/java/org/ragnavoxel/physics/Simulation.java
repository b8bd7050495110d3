package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.Jobs;
import org.ragnavoxel.physics.internal.ground.Ground;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.Mover;
import org.ragnavoxel.physics.internal.physx.Scene;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;

/** The bodies and characters, and the PhysX scene that moves them once it has loaded. */
final class Simulation {
    private static final double REBASE_METRES = 512;

    /** Further from the origin, a float's steps pass 2 mm, and things wait for it to come back. */
    private static final double RANGE_METRES = 16_000;

    /** Slower meetings are the trembling of things at rest, and are not reported. */
    private static final double LEAST_CONTACT_SPEED = 0.3;

    final List<Body> bodies = new ArrayList<>();
    final List<Walker> walkers = new ArrayList<>();
    final List<Contact> contacts = new ArrayList<>();
    @Nullable Terrain terrain;

    private final Jobs jobs;
    private final Map<Long, Member> byActor = new HashMap<>();
    private final List<Body> unbuilt = new ArrayList<>();
    private @Nullable Scene scene;
    private boolean failed;

    Simulation(Jobs jobs) {
        this.jobs = jobs;
        jobs.run(true, Scene::open, opened -> scene = opened, () -> failed = true);
    }

    /**
     * Takes in a body whose pose is set. A worker makes its actor, and then it waits for ground.
     */
    void add(Body body) {
        body.owner = Thread.currentThread();
        body.measure();
        bodies.add(body);
        unbuilt.add(body);
        if (terrain != null && !body.kinematic && isInRangeOfWorld(body)) {
            body.holdGround(terrain.ground, 0);
        }
    }

    /** Hands workers the actors and the tiles that are wanted. */
    void startJobs() {
        if (failed) {
            throw new IllegalStateException("PhysX did not load, so nothing can be simulated");
        }
        if (scene == null) {
            return;
        }
        for (int from = 0; from < unbuilt.size(); from += 16) {
            build(List.copyOf(unbuilt.subList(from, Math.min(from + 16, unbuilt.size()))));
        }
        unbuilt.clear();
        if (terrain != null) {
            terrain.ground.startBuilding();
        }
    }

    void push(Blast blast) {
        for (Body body : bodies) {
            Shove.push(body, blast, new Vector3d());
        }
    }

    boolean isSettled() {
        return unbuilt.isEmpty() && (terrain == null || terrain.ground.isSettled());
    }

    /** Waits for the step under way, if there is one, and takes its results. */
    void finishStep() {
        if (scene != null && scene.finish()) {
            scene.touches().forEach(this::report);
            for (Body body : bodies) {
                body.read(scene);
            }
        }
    }

    /** Puts new tiles in place and frees what has closed. No step may be under way. */
    void tidy() {
        if (scene != null && terrain != null) {
            terrain.ground.swap(scene, this::wakeAround);
        }
        bodies.removeIf(body -> body.closed && !mustLinger(body) && free(body));
        walkers.removeIf(walker -> walker.closed && free(walker));
    }

    /** Moves the characters and starts a step of the bodies, if PhysX has loaded. */
    void startStep(double seconds, PhysicsConfig config, boolean reportContacts) {
        Scene now = scene;
        if (now == null) {
            return;
        }
        List<Vector3dc> foci = terrain == null ? List.of() : terrain.cells.foci();
        followWithOrigin(now, foci);
        Ground ground = terrain == null ? null : terrain.ground;
        for (Walker walker : walkers) {
            if (isInRange(now, walker)) {
                walker.step(moverOf(walker, now), terrain, config.gravity(), seconds, byActor::get);
            } else {
                walker.waiting = true;
            }
        }
        for (Body body : bodies) {
            body.prepare(now, ground, isInRange(now, body), seconds);
        }
        if (terrain != null) {
            terrain.followFoci(foci, config.focusRadiusMetres());
            terrain.ground.sweep();
        }
        now.start((float) seconds, config.gravity(), reportContacts);
    }

    /** Lets go of the terrain, between steps and with no job under way. */
    void detach() {
        if (terrain != null) {
            terrain.ground.clear();
            terrain = null;
        }
        for (Member member : members()) {
            member.lease = new Ground.Lease();
            member.groundVersion = 0;
        }
        bodies.forEach(Body::disturb);
    }

    /** Frees everything, between steps and with no job under way. */
    void close() {
        members().forEach(member -> member.closed = true);
        detach();
        tidy();
        if (scene != null) {
            scene.close();
            scene = null;
        }
    }

    List<Member> members() {
        List<Member> all = new ArrayList<>(walkers);
        all.addAll(bodies);
        return all;
    }

    private void build(List<Body> batch) {
        List<Actor.Recipe> recipes = batch.stream().map(Body::recipe).toList();
        List<Actor> made = new ArrayList<>();
        jobs.run(
                true,
                () -> {
                    recipes.forEach(recipe -> made.add(new Actor(recipe)));
                    return made;
                },
                _ -> install(batch, made),
                () -> install(batch, made));
    }

    private void install(List<Body> batch, List<Actor> made) {
        for (int i = 0; i < made.size(); i++) {
            Body body = batch.get(i);
            if (body.closed) {
                made.get(i).close();
            } else {
                body.actor = made.get(i);
                byActor.put(made.get(i).id(), body);
            }
        }
    }

    private Mover moverOf(Walker walker, Scene in) {
        if (walker.mover == null) {
            walker.mover = new Mover(in, walker.build.radius(), walker.build.height());
            walker.teleported = true;
            byActor.put(walker.mover.id(), walker);
        }
        return walker.mover;
    }

    private void report(Scene.Touch touch) {
        Member first = byActor.get(touch.first());
        Member second = byActor.get(touch.second());
        if (!(first instanceof Body)) {
            Member ground = first;
            first = second;
            second = ground;
            touch.normal().negate();
        }
        if (!(first instanceof Body)
                || first.entity == null
                || (second != null && second.entity == null)) {
            return;
        }
        Vector3d closing = second == null ? new Vector3d() : second.velocityAt(touch.point());
        double speed = closing.sub(first.velocityAt(touch.point())).dot(touch.normal());
        if (speed >= LEAST_CONTACT_SPEED) {
            Optional<Entity> other = Optional.ofNullable(second == null ? null : second.entity);
            contacts.add(new Contact(first.entity, other, touch.point(), touch.normal(), speed));
        }
    }

    private void wakeAround(SectionKey tile) {
        for (Body body : bodies) {
            if (body.asleep
                    && body.needed != null
                    && body.needed.contains(tile.x(), tile.y(), tile.z())) {
                body.disturb();
            }
        }
    }

    /**
     * Follows the camera or else the first focus, the first character, or whichever body is left.
     */
    private void followWithOrigin(Scene in, List<Vector3dc> foci) {
        Vector3dc lead =
                !foci.isEmpty()
                        ? foci.getFirst()
                        : walkers.isEmpty() ? null : walkers.getFirst().pose.position;
        if (lead == null
                && !bodies.isEmpty()
                && bodies.stream().allMatch(body -> isFar(in, body.pose.position))) {
            lead = bodies.getFirst().pose.position;
        }
        if (lead != null && isFar(in, lead)) {
            in.moveOrigin(lead);
            // What was far away has lost digits in PhysX, and none here.
            if (terrain != null) {
                terrain.ground.originMoved(in);
            }
            bodies.forEach(body -> body.replace(in));
            walkers.forEach(walker -> walker.teleported = true);
        }
    }

    private static boolean isFar(Scene in, Vector3dc point) {
        return point.distance(in.origin()) >= REBASE_METRES;
    }

    private static boolean isInRange(Scene in, Member member) {
        return member.pose.position.distance(in.origin()) < RANGE_METRES
                && isInRangeOfWorld(member);
    }

    private static boolean isInRangeOfWorld(Member member) {
        return Checks.isInWorld(member.min) && Checks.isInWorld(member.max);
    }

    private boolean mustLinger(Body body) {
        return body.lingers
                && terrain != null
                && body.needed != null
                && !body.waiting
                && !terrain.ground.isReady(body.lease, body.needed, body.groundVersion);
    }

    private boolean free(Member member) {
        if (terrain != null) {
            terrain.ground.hold(member.lease, null, false);
        }
        if (member instanceof Body body && body.actor != null) {
            byActor.remove(body.actor.id());
            body.actor.close();
            body.actor = null;
        } else if (member instanceof Walker walker && walker.mover != null) {
            byActor.remove(walker.mover.id());
            walker.mover.close();
            walker.mover = null;
        }
        return true;
    }
}
