package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.character.CharacterSettings;
import org.ragnavoxel.physics.internal.character.Intent;
import org.ragnavoxel.physics.internal.character.Motion;
import org.ragnavoxel.physics.internal.character.OpenSpace;
import org.ragnavoxel.physics.internal.character.PlacedLadder;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;

/** Steps a simulation's characters, each among the bodies, characters and ladders near it. */
public final class CharacterStepper {
    private static final int STEPS_BETWEEN_TRIMS = 300;
    private static final double LAG_SECONDS = 0.1;
    private static final double LEAST_LAG_METRES = 1e-4;

    private static final Vector3dc STILL = new Vector3d();

    /** As of the start of the step. */
    public final List<PlacedLadder> ladders = new ArrayList<>();

    private final Simulation simulation;
    private final CharacterGrid grid = new CharacterGrid();

    /** Those in the grid. A remote one takes no step, so it needs no neighbours of its own. */
    private final List<CharacterBody> stepping = new ArrayList<>();

    private final CharacterIslands islands;
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private double gravity;
    private long steps;

    CharacterStepper(Simulation simulation) {
        this.simulation = simulation;
        islands = new CharacterIslands(simulation);
    }

    /** Writes a box around all that a character can touch or probe in a step. */
    static void reachOf(
            CharacterSettings settings, Motion motion, double seconds, Vector3d min, Vector3d max) {
        // It may gain speed in the step, by a jump or a blow.
        double way = (2 * motion.momentum.length() + 10) * seconds;
        double across = 2.5 * settings.radius() + way;
        double along = settings.step() + settings.radius() + way;
        motion.feet.sub(across, along, across, min);
        motion.feet.add(across, settings.height() + along, across, max);
    }

    @Nullable AttachedTerrain terrain() {
        return simulation.terrain;
    }

    void step(StepParameters step) {
        gravity = step.gravity();
        if (++steps % STEPS_BETWEEN_TRIMS == 0) {
            islands.trim();
        }
        if (!simulation.characters.isEmpty()) {
            findNeighbours(step.seconds());
            stepping.forEach(character -> holdGround(character, step));
            islands.step(stepping, step);
            simulation.characters.forEach(character -> finish(character, step));
        }
    }

    /** Returns the motion a step after another, in the world as it is now, and changes nothing. */
    @Nullable Motion predict(CharacterBody character, Motion from, Intent intent, double seconds) {
        Motion next = new Motion().set(from);
        reachOf(character.settings, next, seconds, low, high);
        List<SimulationMember> near = new ArrayList<>();
        simulation.index.forEachIn(low, high, near::add);
        near.removeIf(member -> !character.meets(member));
        return islands.firstLane().predict(character, next, near, ladders, intent, gravity, seconds)
                ? next
                : null;
    }

    private void findNeighbours(double seconds) {
        stepping.clear();
        for (CharacterBody character : simulation.characters) {
            if (!character.remote) {
                stepping.add(character);
            }
        }
        if (stepping.isEmpty()) {
            return;
        }
        grid.fill(stepping, seconds);
        for (Body body : simulation.bodies) {
            if ((body.isMoving() || !grid.isBeyond(body))
                    && body.isInWorld()
                    && (body.entity != null || body.lingers)) {
                Vector3dc speed = body.isMoving() ? body.nextVelocity() : STILL;
                double swing =
                        body.isMoving()
                                ? Math.min(1, body.spin.length() * seconds) * body.radius()
                                : 0;
                speed.min(STILL, low).mul(seconds).add(body.min).sub(swing, swing, swing);
                speed.max(STILL, high).mul(seconds).add(body.max).add(swing, swing, swing);
                announce(body, low, high);
            }
        }
        simulation.characters.forEach(
                character -> announce(character, character.min, character.max));
        for (PlacedLadder ladder : ladders) {
            double reach = ladder.reach();
            ladder.middle()
                    .sub(reach, reach, reach, low)
                    .add(2 * reach, 2 * reach, 2 * reach, high);
            grid.forEachIn(low, high, character -> character.ladders.add(ladder));
        }
    }

    private void announce(SimulationMember member, Vector3dc min, Vector3dc max) {
        grid.forEachIn(
                min,
                max,
                character -> {
                    if (character.meets(member)) {
                        character.near.add(member);
                    }
                });
    }

    /** Holds the tiles for its first step. Any further ones go as far as there are tiles. */
    private void holdGround(CharacterBody character, StepParameters step) {
        // The index then has nothing to note while other threads move it.
        character.boundsChanged();
        boolean paced = character.pacedSeconds > 0;
        if (character.isInWorld() && !(paced && character.paced.isEmpty())) {
            AttachedTerrain terrain = simulation.terrain;
            character.hasGround =
                    terrain == null
                            || character.holdGround(
                                    terrain.ground,
                                    character.motion().momentum,
                                    paced ? character.pacedSeconds : step.seconds(),
                                    character.extraMetres);
        }
    }

    /** Does the part of its step that only the game's thread may. */
    private void finish(CharacterBody character, StepParameters step) {
        character.stepper = this;
        character.waiting &= !character.remote;
        for (CharacterPushes.Meeting meeting : character.meetings) {
            simulation.contacts.touched(meeting.body(), character, meeting.impact());
        }
        if (character.buried && simulation.terrain != null) {
            digOut(character, simulation.terrain);
        }
        double lag = character.lag.length();
        character.lag.mul(lag < LEAST_LAG_METRES ? 0 : Math.exp(-step.seconds() / LAG_SECONDS));
        character.buried = false;
        character.meetings.clear();
        character.near.clear();
        character.ladders.clear();
    }

    private void digOut(CharacterBody character, AttachedTerrain terrain) {
        Vector3dc feet = character.motion().feet;
        // After a place that has proved too small it goes only up, and so cannot go round in
        // circles.
        double lowest = character.dugOut ? feet.y() + character.height() : Double.NEGATIVE_INFINITY;
        character.place(
                new OpenSpace(terrain, character.settings.radius(), character.height(), lowest)
                        .nearestTo(feet));
        character.launch(STILL);
        character.needGround(terrain.voxels.version());
        character.extraMetres = 0;
        character.dugOut = true;
    }
}
