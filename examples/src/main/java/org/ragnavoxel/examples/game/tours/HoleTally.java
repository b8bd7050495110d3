package org.ragnavoxel.examples.game.tours;

import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.streaming.VoxelSample;

/** Sums up what the renderer finds when it counts holes, over the frames of a settled world. */
final class HoleTally {
    private final Sandbox game;
    private final Series holePixels = new Series();
    private final Series coarseShare = new Series();

    HoleTally(Sandbox game) {
        this.game = game;
    }

    /** Call it right after a frame is drawn. It waits for the GPU, so that it misses no frame. */
    void drawn() {
        if (game.renderer().config().holeCounting() && !isCameraBuried()) {
            game.renderer().flush();
            RenderStats stats = game.renderer().stats();
            holePixels.add(stats.holePixels());
            coarseShare.add(stats.coarseShare());
        }
    }

    Report addTo(Report report) {
        return game.renderer().config().holeCounting()
                ? report.put("holePixels", holePixels.percentile(100))
                        .put("coarseShare", coarseShare)
                : report;
    }

    /** A camera inside the ground sees the inside by right. */
    private boolean isCameraBuried() {
        VoxelSample voxel = VillagePlugin.sampleAt(game.world(), game.camera().position());
        return voxel.accuracy() == VoxelSample.Accuracy.EXACT
                && game.streamer().palette().isOpaque(voxel.id());
    }
}
