package org.ragnavoxel.physics.internal.body;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps many characters on several threads. Those who may touch each other or the same body are an
 * island, which one thread takes in their order. So the result is the same on any number of
 * threads.
 */
final class CharacterIslands {
    /** With fewer, waking the helpers takes longer than the steps. */
    private static final int FEWEST = 16;

    private static final int CHARACTERS_A_LANE = 4;
    private static final int LANES_A_THREAD = 4;

    private record Batch(CharacterLane lane, List<CharacterBody> characters) {}

    private final Simulation simulation;
    private final CharacterLane firstLane;
    private final List<Batch> batches = new ArrayList<>();

    /** For each character an earlier one of its island, or itself if it is the first. */
    private int[] parents = new int[0];

    private long steps;

    CharacterIslands(Simulation simulation) {
        this.simulation = simulation;
        firstLane = new CharacterLane(simulation);
        batches.add(new Batch(firstLane, new ArrayList<>()));
    }

    /** Returns a lane for the game's thread, between steps. */
    CharacterLane firstLane() {
        return firstLane;
    }

    /** Steps some characters, whose neighbours are known. */
    void step(List<CharacterBody> characters, StepParameters step) {
        int size = characters.size();
        if (size < FEWEST) {
            characters.forEach(character -> firstLane.step(character, step));
            return;
        }
        findIslands(characters);
        int count =
                Math.min(
                        size / CHARACTERS_A_LANE,
                        LANES_A_THREAD * (simulation.helpers.count() + 1));
        while (batches.size() < count) {
            batches.add(new Batch(new CharacterLane(simulation), new ArrayList<>()));
        }
        for (int i = 0; i < size; i++) {
            // A character mostly keeps its lane, which remembers the models near it.
            batches.get(firstOf(i) * count / size).characters.add(characters.get(i));
        }
        try {
            simulation.helpers.start(count, i -> step(batches.get(i), step)).finish();
        } finally {
            batches.forEach(batch -> batch.characters.clear());
        }
    }

    /** Forgets the models that nobody has been near since the last call. */
    void trim() {
        batches.forEach(batch -> batch.lane.trim());
    }

    private static void step(Batch batch, StepParameters step) {
        batch.characters.forEach(character -> batch.lane.step(character, step));
    }

    private void findIslands(List<CharacterBody> characters) {
        steps++;
        if (parents.length < characters.size()) {
            parents = new int[2 * characters.size()];
        }
        for (int i = 0; i < characters.size(); i++) {
            CharacterBody character = characters.get(i);
            parents[i] = i;
            reach(i, character);
            reach(i, character.platform);
            reach(i, firstLane.platformOf(character, character.motion().platform));
            for (SimulationMember member : character.near) {
                reach(i, member);
            }
        }
    }

    private void reach(int character, @Nullable SimulationMember member) {
        if (member != null && member.reachedIn == steps) {
            int own = firstOf(character);
            int other = firstOf(member.reachedBy);
            parents[Math.max(own, other)] = Math.min(own, other);
        } else if (member != null) {
            member.reachedIn = steps;
            member.reachedBy = character;
        }
    }

    private int firstOf(int character) {
        int first = character;
        while (parents[first] != first) {
            parents[first] = parents[parents[first]];
            first = parents[first];
        }
        return first;
    }
}
