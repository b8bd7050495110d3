package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.PhysicsJobs;
import org.ragnavoxel.physics.internal.StepHelpers;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.ground.TileLease;
import org.ragnavoxel.physics.internal.physx.Actor;
import org.ragnavoxel.physics.internal.physx.Filter;
import org.ragnavoxel.physics.internal.physx.Natives;
import org.ragnavoxel.physics.internal.physx.PhysxScene;
import org.ragnavoxel.physics.internal.physx.StepThread;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.work.ThreadGuard;

/** The bodies and characters, and the order in which a step moves them once PhysX has loaded. */
public final class Simulation {
    private static final int STEPS_BETWEEN_LULLS = 15;
    private static final int MANY_FOCI = 32;
    private static final int FOCI_A_WORKER = 2;
    private static final int ACTORS_A_JOB = 16;

    public final List<Body> bodies = new ArrayList<>();
    public final List<CharacterBody> characters = new ArrayList<>();
    public final List<SimulationFeature> features = new ArrayList<>();
    public final MemberIndex index = new MemberIndex();
    public final ContactTracker contacts = new ContactTracker(this::memberOf);
    public final PhysicsJobs jobs;
    final StepHelpers helpers;
    public final CharacterStepper stepper = new CharacterStepper(this);
    public @Nullable AttachedTerrain terrain;

    /** Whether bodies get no actors while all are kinematic, since nothing could meet those. */
    public boolean sparesActors;

    private final ThreadGuard guard = new ThreadGuard();
    private final SceneMap scenes = new SceneMap(this::openScene, this::leave, this::clear);
    private final Map<Long, SimulationMember> byActor = new HashMap<>();
    private final List<Body> unbuilt = new ArrayList<>();
    private final Filter[] filters = new Filter[Integer.SIZE];
    private final Convoys convoys = new Convoys(index);
    private final HeapFreezer freezer = new HeapFreezer();
    private final StepThread thread;
    private boolean loaded;
    private boolean failed;
    private boolean stepping;
    private boolean contactsUnread;
    private boolean anyNew;
    private boolean scattered;

    /** Whether no body needs an actor, as found since the last step and the last new body. */
    private boolean allSpared;

    /** Whether the last step had to be waited for, or took longer than it lasts. */
    private boolean behind;

    private long steps;
    private double leastReportedSpeed;

    public Simulation(PhysicsJobs jobs) {
        this.jobs = jobs;
        helpers = new StepHelpers(Math.ceilDiv(jobs.system().workers(), 2));
        thread = new StepThread(helpers);
        for (int layer = 0; layer < filters.length; layer++) {
            filters[layer] = new Filter(1 << layer, -1, Filter.Reports.NONE);
        }
        jobs.run(true, Natives::load, _ -> loaded = true, () -> failed = true);
    }

    /**
     * Takes in a body whose pose is set. A worker makes its actor, and then it waits for ground.
     */
    public void add(Body body) {
        body.owner = guard;
        body.index = index;
        body.measure();
        body.placed();
        bodies.add(body);
        unbuilt.add(body);
        anyNew = true;
        allSpared = false;
        body.awaitsActor = true;
        if (terrain != null && !body.kinematic && body.isInWorld()) {
            BodyGround.aim(body, new StepParameters(0, 0, false));
            BodyGround.hold(terrain.ground, body, 0);
        }
    }

    /** Takes in a character whose pose is set. */
    public void add(CharacterBody character) {
        character.owner = guard;
        character.index = index;
        character.boundsChanged();
        characters.add(character);
    }

    /** Ties two bodies together until the tie is closed or either is freed. */
    public Tie tie(Body one, Body other) {
        var tie = new Tie(one, other);
        one.ties.add(tie);
        other.ties.add(tie);
        if (one.scene == null || !one.scene.equals(other.scene)) {
            scenes.doubt(one);
        }
        return tie;
    }

    /** Returns null for the ground. */
    public @Nullable SimulationMember memberOf(long actor) {
        return byActor.get(actor);
    }

    /** Sets from the next step on which layers a layer meets. */
    public void setMask(int layer, int mask) {
        filters[layer] = new Filter(1 << layer, mask, filters[layer].reports());
    }

    public int maskOf(int layer) {
        return filters[layer].mask();
    }

    /**
     * Sets from the next step on which {@link #contacts} are tracked.
     *
     * @param leastSpeed slower meetings may be left out, unless all contacts are wanted
     */
    public void trackContacts(Filter.Reports wanted, double leastSpeed) {
        leastReportedSpeed = wanted == Filter.Reports.ALL ? 0 : leastSpeed;
        contacts.followsPairs = wanted == Filter.Reports.ALL;
        if (filters[0].reports() != wanted) {
            contacts.clear();
            for (int layer = 0; layer < filters.length; layer++) {
                filters[layer] = new Filter(1 << layer, filters[layer].mask(), wanted);
            }
        }
    }

    /** Hands workers the actors and the tiles that are wanted. */
    public void startJobs() {
        if (failed) {
            throw new IllegalStateException("PhysX did not load, so nothing can be simulated");
        }
        if (!loaded) {
            return;
        }
        if (!unbuilt.isEmpty() && !(sparesActors && allSpared)) {
            // A paused game takes no step, and may still undo and redo pieces without end.
            bodies.removeIf(body -> body.closed && body.scene == null && free(body));
            buildActors();
        }
        if (terrain != null) {
            terrain.ground.trim();
            terrain.ground.builds.start(stepping && behind);
        }
    }

    public boolean isSettled() {
        return (unbuilt.isEmpty() || !needsActors())
                && (terrain == null || terrain.ground.builds.isSettled());
    }

    /** Returns whether {@link #finishStep} would have to wait. */
    public boolean isBusy() {
        return thread.isBusy();
    }

    /** Waits for the step under way, if there is one, and takes its results. */
    public void finishStep() {
        if (!stepping) {
            return;
        }
        stepping = false;
        behind = thread.finish();
        readContacts();
        GroundColliders ground = ground();
        for (Body body : bodies) {
            ActorSync.read(body, ground);
        }
    }

    /** Takes the contacts of a step that has ended, unless that is done. Nothing else changes. */
    public void readContacts() {
        if (contactsUnread && !thread.isBusy()) {
            contactsUnread = false;
            scenes.scenes().forEach(contacts::read);
            contacts.endStep();
        }
    }

    /** Takes in new tiles, and wakes the bodies on them. No step may be under way. */
    public void swapTiles() {
        if (terrain != null) {
            Set<SectionKey> changed = new HashSet<>();
            terrain.ground.builds.swap(changed::add);
            if (!changed.isEmpty()) {
                wakeAround(changed);
            }
        }
    }

    /** Takes in new tiles, frees what has closed and lines up what is new, between steps. */
    public void tidy() {
        allSpared = false;
        swapTiles();
        if (anyNew) {
            anyNew = false;
            bodies.forEach(body -> body.arriveIn(steps));
            bodies.sort(Body.ORDER);
        }
        bodies.removeIf(body -> body.closed && !mustLinger(body) && free(body));
        characters.removeIf(character -> character.closed && free(character));
    }

    /**
     * Moves the characters and starts a step of the bodies, if PhysX has loaded.
     *
     * @param keepsForces whether the forces on the bodies go on in the step after
     */
    public void startStep(
            double seconds, double gravity, double focusRadiusMetres, boolean keepsForces) {
        var step = new StepParameters(seconds, gravity, (steps + 1) % STEPS_BETWEEN_LULLS == 0);
        if (!loaded) {
            bodies.forEach(body -> ActorSync.drive(body, step, false));
            return;
        }
        steps++;
        freezer.step(bodies, step, ground());
        findScenes(step);
        findGround(step);
        for (Body body : bodies) {
            ActorSync.enterStep(body, seconds);
        }
        stepper.step(step);
        features.forEach(feature -> feature.beforeStep(step));
        for (Body body : bodies) {
            ActorSync.drive(body, step, keepsForces);
        }
        if (terrain != null) {
            terrain.followFoci(focusRadiusMetres);
            terrain.ground.sweep();
        }
        stepping = true;
        contactsUnread = true;
        thread.start(scenes.scenes(), (float) seconds, gravity, leastReportedSpeed);
    }

    /** Throws, once, if bodies have begun to wait because there are too many scenes. */
    public void throwIfScattered() {
        boolean was = scattered;
        scattered = scenes.isShort();
        if (scattered && !was) {
            throw new IllegalStateException(
                    "The bodies of a process can be in at most %d places that are over 16 km apart. Those in further places wait until one is left empty."
                            .formatted(PhysxScene.MOST));
        }
    }

    /** Returns how many PhysX scenes there are. */
    public int sceneCount() {
        return scenes.scenes().size();
    }

    /** Notes a change of the terrain, other than the merging of pieces. */
    public void terrainChanged() {
        freezer.undermine();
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
        forEachMember(
                member -> {
                    member.lease = new TileLease();
                    member.groundVersion = 0;
                });
        bodies.forEach(Body::disturb);
    }

    /** Frees everything, between steps and with no job under way. */
    public void close() {
        forEachMember(member -> member.closed = true);
        detach();
        tidy();
        features.forEach(SimulationFeature::close);
        scenes.close();
        thread.close();
        helpers.close();
        loaded = false;
    }

    void forEachMember(Consumer<SimulationMember> action) {
        characters.forEach(action);
        bodies.forEach(action);
    }

    /**
     * PhysX's threads would spend more on passing the tasks of many small scenes than on doing
     * them. They also run below the workers, whom a few players each keep busy, so on a small
     * server the tick would wait for them.
     */
    private @Nullable PhysxScene openScene(Vector3dc origin) {
        int foci = terrain == null ? 0 : terrain.voxels.foci().size();
        boolean undrawn = terrain != null && terrain.voxels.view().isEmpty();
        return PhysxScene.open(
                origin,
                foci >= MANY_FOCI || (undrawn && foci >= FOCI_A_WORKER * jobs.system().workers()));
    }

    private @Nullable GroundColliders ground() {
        return terrain == null ? null : terrain.ground;
    }

    private void findScenes(StepParameters step) {
        for (CharacterBody character : characters) {
            character.filter = filters[character.layer()];
        }
        for (Body body : bodies) {
            Filter filter = filters[body.layer()];
            if (!filter.equals(body.filter) && body.isInScene()) {
                freezer.thawAround(body, 0);
            }
            body.filter = filter;
            if (!body.isDormant() && !isSpared(body) && body.entity != null && body.isInWorld()) {
                scenes.claim(body, BodyGround.aim(body, step));
            }
        }
        scenes.assign();
    }

    private void findGround(StepParameters step) {
        GroundColliders ground = ground();
        if (ground != null) {
            ground.builds.place();
        }
        for (Body body : bodies) {
            if (isSpared(body)) {
                KinematicMoves.followAlone(body, step.seconds());
            } else if (body.isDormant()) {
                body.waiting = false;
            } else {
                BodyGround.find(ground, body, step, body.hasTurn(steps));
            }
            if (body.waiting) {
                convoys.add(body);
            }
        }
        convoys.hold(bodies, step.seconds());
    }

    private boolean needsActors() {
        return !sparesActors || bodies.stream().anyMatch(body -> !body.kinematic);
    }

    private boolean isSpared(Body body) {
        return sparesActors && body.kinematic && body.actor == null;
    }

    private void buildActors() {
        // The shards of a blast wait for their tiles, which wait for the picture.
        if (unbuilt.size() >= ACTORS_A_JOB
                && terrain != null
                && terrain.ground.builds.isYielding()) {
            return;
        }
        unbuilt.stream().filter(body -> body.closed).forEach(body -> body.awaitsActor = false);
        unbuilt.removeIf(body -> body.closed);
        allSpared = !needsActors();
        if (allSpared) {
            return;
        }
        for (int from = 0; from < unbuilt.size(); from += ACTORS_A_JOB) {
            int to = Math.min(from + ACTORS_A_JOB, unbuilt.size());
            build(List.copyOf(unbuilt.subList(from, to)));
        }
        unbuilt.clear();
    }

    private void build(List<Body> batch) {
        List<Actor.Settings> settings = batch.stream().map(Body::scaledSettings).toList();
        List<Filter> likely = batch.stream().map(body -> filters[body.layer()]).toList();
        List<Actor> made = new ArrayList<>();
        jobs.run(
                true,
                () -> {
                    for (int i = 0; i < settings.size(); i++) {
                        made.add(new Actor(settings.get(i)));
                        made.getLast().setFilter(likely.get(i));
                    }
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

    private void wakeAround(Set<SectionKey> tiles) {
        for (Body body : bodies) {
            if (!HeapFreezer.takesNewTiles(body, tiles)
                    && body.asleep
                    && body.lease.needsAny(tiles)) {
                body.disturb();
            }
        }
    }

    private boolean mustLinger(Body body) {
        return body.lingers
                && terrain != null
                && !body.waiting
                && !terrain.ground.isReady(body.lease, body.groundVersion);
    }

    private void leave(Body body) {
        features.forEach(feature -> feature.leaving(body));
        contacts.left(body);
        ActorSync.leaveScene(body);
    }

    private void clear(PhysxScene scene) {
        if (terrain != null) {
            terrain.ground.leave(scene);
        }
    }

    private boolean free(SimulationMember member) {
        if (member instanceof Body body) {
            freezer.remove(body);
            scenes.remove(body);
            List.copyOf(body.ties).forEach(Tie::close);
        }
        index.remove(member);
        member.index = null;
        if (terrain != null) {
            terrain.ground.release(member.lease);
        }
        if (member instanceof Body body && body.actor != null) {
            byActor.remove(body.actor.id());
            body.actor.close();
            body.actor = null;
        }
        return true;
    }
}
