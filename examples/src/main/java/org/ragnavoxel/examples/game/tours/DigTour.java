package org.ragnavoxel.examples.game.tours;

import java.io.PrintStream;
import org.joml.Vector3ic;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.game.tours.DigSites.Site;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Palette;

/**
 * Counts the holes that earlier runs dug, and goes on along their row, digging with the mouse. With
 * a save it prints each hole's number once that is durable.
 */
final class DigTour implements Tour {
    static final int HOLES = 20;

    // The steps of one hole, counted from 0: aim, click, watch, face the next site and fly there.
    private static final int CLICK = 6;
    private static final int TURN = 18;
    private static final int FLY = 22;
    private static final int STEPS_PER_HOLE = 30;

    private final Sandbox game;
    private final PrintStream out;
    private final Pilot pilot;
    private final DigSites sites;
    private int loaded;

    /** Puts the camera over the first site. */
    DigTour(Sandbox game, PrintStream out) {
        this.game = game;
        this.out = out;
        pilot = new Pilot(game.camera(), game.player().fly(), game.input().sink());
        sites = new DigSites(game.terrain(), game.camera().position());
        standAt(sites.get(0));
    }

    @Override
    public boolean begin() {
        for (loaded = 0; ; loaded++) {
            Site site = sites.get(loaded);
            standAt(site);
            if (!site.probes().stream().allMatch(this::isKnown) && !game.awaitSettled()) {
                return false;
            }
            if (!site.probes().stream().allMatch(this::isAir)) {
                break;
            }
        }
        out.println("loaded " + loaded);
        // Finding sites generates terrain, which must not count towards a step.
        sites.get(loaded + HOLES - 1);
        return game.awaitSettled();
    }

    /** The tour ends as it watches its last hole. */
    @Override
    public int steps() {
        return (HOLES - 1) * STEPS_PER_HOLE + TURN;
    }

    @Override
    public boolean readsTerrain(int step) {
        return (step - 1) % STEPS_PER_HOLE == CLICK;
    }

    @Override
    public void steer(int step) {
        int hole = loaded + (step - 1) / STEPS_PER_HOLE;
        int phase = (step - 1) % STEPS_PER_HOLE;
        if (phase < CLICK) {
            pilot.stop();
            pilot.turnTo(sites.get(hole).ground(), CLICK - phase);
        } else if (phase == CLICK) {
            game.input().sink().click(MouseButton.LEFT);
        } else if (phase == CLICK + 1 && game.saves()) {
            var _ =
                    game.streamer()
                            .saver()
                            .save()
                            .thenRun(() -> out.println("saved " + (hole + 1)));
        } else if (phase >= FLY) {
            pilot.flyTo(sites.get(hole + 1).eye(), STEPS_PER_HOLE - phase);
        } else if (phase >= TURN) {
            pilot.turnTo(sites.get(hole + 1).eye(), FLY - phase);
        }
    }

    private void standAt(Site site) {
        game.camera().setPosition(site.eye()).lookAt(site.ground());
    }

    private boolean isKnown(Vector3ic voxel) {
        return sample(voxel).accuracy() == VoxelSample.Accuracy.EXACT;
    }

    private boolean isAir(Vector3ic voxel) {
        return isKnown(voxel) && sample(voxel).id() == Palette.AIR;
    }

    private VoxelSample sample(Vector3ic voxel) {
        return game.streamer().sample(voxel.x(), voxel.y(), voxel.z());
    }
}
