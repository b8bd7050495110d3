package org.ragnavoxel.examples.soak;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.ActiveTerrain;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.physics.Debris;

/** Holds a party's world to the ledgers: after each step, at quiet moments, and in the save. */
final class Audit {
    /** A difference is a fault once it has lasted for so many steps and so long. */
    private static final int PATIENT_STEPS = 1800;

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int STEPS_BETWEEN_LOOKS = 20;

    final Ledger chunks;
    final PropLedger props;
    final SolidLedger solids;
    final WaterLedger water;
    final GroundCheck ground;

    private final Party party;
    private final Land land;
    private final Faults faults;
    private final Tally tally;
    private int steps;

    Audit(Party party, Land land, Faults faults, Tally tally) {
        this.party = party;
        this.land = land;
        this.faults = faults;
        this.tally = tally;
        World world = party.host.world();
        chunks = new Ledger(land.source(), faults);
        props = new PropLedger(world);
        solids = new SolidLedger(world, party.host.physics(), faults);
        water = new WaterLedger(world.resource(LiquidFlow.class), land.water());
        ground = new GroundCheck(party.host, land);
        var _ =
                world.resource(ActiveTerrain.class)
                        .subscribe(
                                terrain ->
                                        List.of(chunks, solids, water).forEach(terrain::subscribe));
        party.afterEachStep(this::stepped);
    }

    List<Rewindable> ledgers() {
        return List.of(chunks, props, solids, water);
    }

    /** Checks the water, moving or not. No player's edit may be under way. */
    void balanceWater() {
        if (water.isComparable()) {
            tally.add(Tally.Count.WATER_BALANCES);
        }
        eventually(water::differences);
        if (!water.differences().isEmpty()) {
            water.excuse();
        }
        if (party.host.world().resource(LiquidFlow.class).isStill()) {
            water.resume();
        }
    }

    /** Checks that all water comes to rest within so many of its own steps. Nobody may edit. */
    void checkWaterRests(int mostSteps) {
        LiquidFlow flow = party.host.world().resource(LiquidFlow.class);
        for (int i = 0; i < mostSteps && !flow.isStill(); i++) {
            // Liquid runs slower when its workers fall behind, which this wait prevents.
            if (!party.isRunning() || !party.host.awaitSettled()) {
                return;
            }
            party.steps(1);
        }
        if (!flow.isStill()) {
            faults.add("The water does not come to rest, in " + flow.activeTiles() + " tiles");
        }
    }

    /** Checks the host and each guest, who are all at a place and do nothing. */
    void checkAt(Vector3dc place) {
        eventually(() -> differencesOfProps(place));
        eventually(ground::buried);
        for (Guest guest : party.guests) {
            eventually(() -> replicaOf(guest).entities());
            eventually(
                    () -> {
                        party.stepUntil("sending the terrain", party::isInStep);
                        return replicaOf(guest).voxels(tally);
                    });
        }
        balanceWater();
    }

    List<String> differencesOfProps(Vector3dc place) {
        return props.differences(
                party.host.world(), at -> at.distance(place) < ReplicaCheck.METRES);
    }

    ReplicaCheck replicaOf(Guest guest) {
        return new ReplicaCheck(
                party.host.world(), guest.world(), party.playerOf(guest).orElseThrow());
    }

    /** Checks the save once the party has closed, and sums up. */
    String compareWithSave(Path save) {
        String voxels = chunks.compareWithSave(save);
        try (var reopened = new ReopenedSave(land, save)) {
            reopened.start();
            if (!reopened.step(Party.STEP_SECONDS) || !reopened.awaitSettled()) {
                return voxels;
            }
            List<String> wrong = reopened.differences(props, solids.unloaded());
            wrong.forEach(faults::add);
            return "%s%nIts entities %s: %d props and %d pieces."
                    .formatted(
                            voxels,
                            wrong.isEmpty() ? "are as they were left" : "differ",
                            props.size(),
                            reopened.world().query(Debris.class).count());
        }
    }

    private void stepped() {
        solids.check();
        if (++steps % STEPS_BETWEEN_LOOKS == 0) {
            ground.fallen().forEach(faults::add);
        }
    }

    /** Steps until there is no difference, since messages and workers take their time. */
    private void eventually(Supplier<List<String>> differences) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        int first = steps;
        List<String> left = differences.get();
        while (!left.isEmpty() && party.isRunning()) {
            if (steps - first >= PATIENT_STEPS && System.nanoTime() - deadline > 0) {
                left.forEach(faults::add);
                return;
            }
            party.steps(STEPS_BETWEEN_LOOKS + (steps - first) / 4);
            left = differences.get();
        }
    }
}
