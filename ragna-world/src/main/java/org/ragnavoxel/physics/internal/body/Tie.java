package org.ragnavoxel.physics.internal.body;

/** Keeps two members in one scene, and makes each body of them wait while the other does. */
public final class Tie implements AutoCloseable {
    private final SimulationMember first;
    private final SimulationMember second;

    Tie(SimulationMember first, SimulationMember second) {
        this.first = first;
        this.second = second;
    }

    SimulationMember other(SimulationMember one) {
        return one.equals(first) ? second : first;
    }

    /** Lets them go, as freeing either does. Closing twice is harmless. */
    @Override
    public void close() {
        first.ties.remove(this);
        second.ties.remove(this);
    }
}
