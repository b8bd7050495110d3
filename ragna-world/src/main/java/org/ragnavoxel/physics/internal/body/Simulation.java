package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.CapsuleController;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.ThreadGuard;

/** The bodies and characters, and the PhysX scene that moves them once it has loaded. */
public final class Simulation {
    private static final int STEPS_BETWEEN_LULLS = 15;

    /** Slower meetings are the trembling of things at rest, and are not reported. */
    private static final double LEAST_CONTACT_SPEED = 0.3;

    public final List<Body> bodies = new ArrayList<>();
    public final List<CharacterBody> characters = new ArrayList<>();
    public final List<Impact> impacts = new ArrayList<>();
    public @Nullable AttachedTerrain terrain;

    private final ThreadGuard guard = new ThreadGuard();
    private final PhysicsJobs jobs;
    private final Map<Long, SimulationMember> byActor = new HashMap<>();
    private final List<Body> unbuilt = new ArrayList<>();
    private @Nullable PhysxScene scene;
    private boolean failed;
    private long steps;

    public Simulation(PhysicsJobs jobs) {
        this.jobs = jobs;
        jobs.run(true, PhysxScene::open, opened -> scene = opened, () -> failed = true);
    }

    /**
     * Takes in a body whose pose is set. A worker makes its actor, and then it waits for ground.
     */
    public void add(Body body) {
        body.owner = guard;
        body.measure();
        bodies.add(body);
        unbuilt.add(body);
        body.awaitsActor = true;
        if (terrain != null && !body.kinematic && body.isInWorld()) {
            body.holdGround(terrain.ground, 0);
        }
    }

    /** Takes in a character whose pose is set. */
    public void add(CharacterBody character) {
        character.owner = guard;
        characters.add(character);
    }

    /** Hands workers the actors and the tiles that are wanted. */
    public void startJobs() {
        if (failed) {
            throw new IllegalStateException("PhysX did not load, so nothing can be simulated");
        }
        if (scene == null) {
            return;
        }
        // A paused game takes no step, and may still undo and redo pieces without end.
        bodies.removeIf(body -> body.closed && !body.isInScene() && free(body));
        if (!unbuilt.isEmpty()) {
            buildActors();
        }
        if (terrain != null) {
            terrain.ground.trim();
            terrain.ground.startBuilding();
        }
    }

    public boolean isSettled() {
        return unbuilt.isEmpty() && (terrain == null || terrain.ground.isSettled());
    }

    /** Waits for the step under way, if there is one, and takes its results. */
    public void finishStep() {
        if (scene != null && scene.finish()) {
            scene.touches().forEach(this::report);
            for (Body body : bodies) {
                body.read(scene);
            }
        }
    }

    /** Takes in new tiles, and wakes the bodies on them. No step may be under way. */
    public void swapTiles() {
        if (terrain != null) {
            terrain.ground.swap(this::wakeAround);
        }
    }

    /** Takes in new tiles, frees what has closed and lines up what is new, between steps. */
    public void tidy() {
        swapTiles();
        boolean anyNew = false;
        for (Body body : bodies) {
            anyNew |= body.arriveIn(steps);
        }
        if (anyNew) {
            bodies.sort(Body.ORDER);
        }
        bodies.removeIf(body -> body.closed && !mustLinger(body) && free(body));
        characters.removeIf(character -> character.closed && free(character));
    }

    /** Moves the characters and starts a step of the bodies, if PhysX has loaded. */
    public void startStep(
            double seconds, double gravity, double focusRadiusMetres, boolean reportContacts) {
        PhysxScene now = scene;
        if (now == null) {
            return;
        }
        List<Vector3dc> foci = terrain == null ? List.of() : terrain.voxels.foci();
        GroundColliders ground = terrain == null ? null : terrain.ground;
        if (ground != null) {
            ground.place(now);
        }
        SimulationOrigin.follow(now, foci, this);
        var step = new StepParameters(seconds, gravity, ++steps % STEPS_BETWEEN_LULLS == 0);
        for (CharacterBody character : characters) {
            if (SimulationOrigin.isInRange(now, character)) {
                character.step(
                        controllerOf(character, now), terrain, gravity, seconds, byActor::get);
            } else {
                character.waiting = true;
            }
        }
        for (Body body : bodies) {
            body.prepare(now, ground, SimulationOrigin.isInRange(now, body), step);
        }
        if (terrain != null) {
            terrain.followFoci(foci, focusRadiusMetres);
            terrain.ground.sweep();
        }
        now.start((float) seconds, gravity, reportContacts);
    }

    public void attach(AttachedTerrain ground) {
        terrain = ground;
        bodies.forEach(Body::disturb);
    }

    /** Lets go of the terrain, between steps and with no job under way. */
    public void detach() {
        if (terrain != null) {
            terrain.ground.clear();
            terrain = null;
        }
        for (SimulationMember member : members()) {
            member.lease = new GroundColliders.Lease();
            member.groundVersion = 0;
        }
        bodies.forEach(Body::disturb);
    }

    /** Frees everything, between steps and with no job under way. */
    public void close() {
        members().forEach(member -> member.closed = true);
        detach();
        tidy();
        if (scene != null) {
            scene.close();
            scene = null;
        }
    }

    List<SimulationMember> members() {
        List<SimulationMember> all = new ArrayList<>(characters);
        all.addAll(bodies);
        return all;
    }

    private void buildActors() {
        unbuilt.stream().filter(body -> body.closed).forEach(body -> body.awaitsActor = false);
        unbuilt.removeIf(body -> body.closed);
        for (int from = 0; from < unbuilt.size(); from += 16) {
            build(List.copyOf(unbuilt.subList(from, Math.min(from + 16, unbuilt.size()))));
        }
        unbuilt.clear();
    }

    private void build(List<Body> batch) {
        List<Actor.Settings> settings = batch.stream().map(Body::scaledSettings).toList();
        List<Actor> made = new ArrayList<>();
        jobs.run(
                true,
                () -> {
                    settings.forEach(each -> made.add(new Actor(each)));
                    return made;
                },
                _ -> install(batch, made),
                () -> install(batch, made));
    }

    private void install(List<Body> batch, List<Actor> made) {
        batch.forEach(body -> body.awaitsActor = false);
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

    private CapsuleController controllerOf(CharacterBody character, PhysxScene in) {
        if (character.controller == null) {
            character.controller =
                    new CapsuleController(
                            in, character.settings.radius(), character.settings.height());
            character.teleported = true;
            byActor.put(character.controller.id(), character);
        }
        return character.controller;
    }

    private void report(PhysxScene.Touch touch) {
        SimulationMember first = byActor.get(touch.first());
        SimulationMember second = byActor.get(touch.second());
        if (!(first instanceof Body)) {
            SimulationMember ground = first;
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
            Entity other = second == null ? null : second.entity;
            impacts.add(new Impact(first.entity, other, touch.point(), touch.normal(), speed));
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

    private boolean mustLinger(Body body) {
        return body.lingers
                && terrain != null
                && body.needed != null
                && !body.waiting
                && !terrain.ground.isReady(body.lease, body.needed, body.groundVersion);
    }

    private boolean free(SimulationMember member) {
        if (terrain != null) {
            terrain.ground.release(member.lease);
        }
        if (member instanceof Body body && body.actor != null) {
            byActor.remove(body.actor.id());
            body.actor.close();
            body.actor = null;
        } else if (member instanceof CharacterBody character && character.controller != null) {
            byActor.remove(character.controller.id());
            character.controller.close();
            character.controller = null;
        }
        return true;
    }
}
