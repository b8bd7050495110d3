package org.ragnavoxel.objects.internal;

import java.util.ArrayList;
import java.util.List;
import org.joml.RoundingMode;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.render.internal.ActorSink.Pose;
import org.ragnavoxel.render.internal.RenderBackend;
import org.ragnavoxel.voxel.Units;

/**
 * Tells the renderer where objects appear and vanish, so that bounced light catches up there as
 * after an edit. One that is teleported or gets another model does both.
 */
final class Appearances {
    /** Each report makes the light noisier for a moment, which a bullet or a chip is not worth. */
    private static final float LEAST_METRES = 0.25f;

    private static final float DIAGONAL = (float) Math.sqrt(3);

    private final RenderBackend backend;
    private final Vector3d corner = new Vector3d();
    private final Vector3i low = new Vector3i();
    private final Vector3i high = new Vector3i();

    // The objects that matter to the light, in the last frame and in this one.
    private List<Track> before = new ArrayList<>();
    private List<Track> now = new ArrayList<>();

    /** How many of the last frame's have been seen again. */
    private int seenAgain;

    Appearances(RenderBackend backend) {
        this.backend = backend;
    }

    /**
     * Notes an object while its track still holds the last frame's pose.
     *
     * @param traced whether rays can meet it in this frame
     * @param continued whether it comes from the last frame with the same model and no jump
     */
    void note(Track track, ResidentModel model, Pose pose, boolean traced, boolean continued) {
        float edge = model.metres * pose.scale;
        float metres = traced && (edge >= LEAST_METRES || model.emits) ? DIAGONAL * edge : 0;
        if (!continued) {
            report(track.drawn, track.lightMetres);
            report(pose, metres);
        }
        seenAgain += track.lightMetres > 0 ? 1 : 0;
        track.lightMetres = metres;
        if (metres > 0) {
            now.add(track);
        }
    }

    /** Reports the objects that a frame has left out. */
    void endFrame(long frame) {
        for (int i = 0; seenAgain < before.size() && i < before.size(); i++) {
            Track track = before.get(i);
            if (track.frameDrawn != frame) {
                report(track.drawn, track.lightMetres);
                track.lightMetres = 0;
            }
        }
        seenAgain = 0;
        List<Track> spare = before;
        before = now;
        now = spare;
        now.clear();
    }

    private void report(Pose pose, float metres) {
        if (metres > 0) {
            backend.sections().markEdited(voxelAt(pose, -metres, low), voxelAt(pose, metres, high));
        }
    }

    private Vector3i voxelAt(Pose pose, float offsetMetres, Vector3i voxel) {
        corner.set(offsetMetres).add(pose.x, pose.y, pose.z).mul(Units.VOXELS_PER_METRE);
        return voxel.set(corner, RoundingMode.FLOOR);
    }
}
