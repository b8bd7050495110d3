package org.ragnavoxel.examples.game.tours;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.ChangeSet;

/**
 * Builds a {@link House} in the nearest clearing, cuts its lower walls away until one post is left,
 * and watches it come down.
 */
final class CollapseTour implements Tour {
    private static final int STEPS = 900;
    private static final int FIRST_CUT_STEP = 90;
    private static final int STEPS_A_CUT = 20;

    /** The last cut comes this much later, to show that the house stands without it. */
    private static final int PAUSE_STEPS = 40;

    private static final double EYE_METRES = 4;
    private static final double AIM_METRES = 3;

    private final Sandbox game;
    private final PhysicsTally tally;
    private final VoxelLedger ledger;
    private final House house;
    private final List<PrimitiveSet> cuts;
    private int cutsMade;
    private long lastCutAt;
    private double cutToFailMs = Double.NaN;
    private int earlyFailures;

    CollapseTour(Sandbox game) {
        this.game = game;
        tally = new PhysicsTally(game);
        ledger = new VoxelLedger(game.world(), game.streamer(), game.physics());
        Clearing site = Clearing.near(game.terrain(), game.camera().position());
        Vector3dc foot = site.open().mul(2, new Vector3d()).round().div(2);
        house = new House(foot, game.streamer().palette());
        cuts = house.cuts();
        game.player().fly();
        game.player()
                .teleport(new Vector3d(site.stand().x(), foot.y() + EYE_METRES, site.stand().z()));
        game.camera().lookAt(foot.x(), foot.y() + AIM_METRES, foot.z());
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public boolean begin() {
        if (!Sites.build(game, house.build())) {
            return false;
        }
        var _ = game.streamer().subscribe(this::changed);
        return true;
    }

    @Override
    public boolean readsTerrain(int step) {
        return true;
    }

    @Override
    public void steer(int step) {
        int pause = cutsMade == cuts.size() - 1 ? PAUSE_STEPS : 0;
        if (cutsMade < cuts.size() && step == FIRST_CUT_STEP + cutsMade * STEPS_A_CUT + pause) {
            lastCutAt = System.nanoTime();
            var _ = game.streamer().stamp(cuts.get(cutsMade++));
        }
    }

    @Override
    public void observe(int step) {
        tally.observe(step);
    }

    @Override
    public void addTo(Report report) {
        tally.addTo(report);
        ledger.addTo(report);
        report.put("cutToFailMs", cutToFailMs).put("earlyFailures", earlyFailures);
    }

    private void changed(ChangeSet changes) {
        if (!changes.cause().equals(DestructionCauses.COLLAPSE)) {
            return;
        }
        if (cutsMade < cuts.size()) {
            earlyFailures++;
        } else if (Double.isNaN(cutToFailMs)) {
            cutToFailMs = (System.nanoTime() - lastCutAt) * 1e-6;
        }
    }
}
